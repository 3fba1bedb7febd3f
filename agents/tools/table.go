// Package tools is the one table of what an agent can do. Every transport serves it.
package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"lookhere/capture"
	"lookhere/schema"
	"lookhere/sessions"
)

// The bounds of every call. Many clients give up after 60 seconds.
const (
	MaxResultChars = 20_000
	MaxCallTime    = 50 * time.Second
)

type tool struct {
	name, description string
	readOnly          bool
	params            []param
	run               func(ctx context.Context, c call) (Result, error)
}

var sessionID = param{name: "session_id", kind: text, required: true}

var table = []tool{
	{
		name: "list_sessions", readOnly: true, run: listSessions,
		description: "List the user's reports, newest first.",
		params:      []param{{name: "project", kind: text, about: "name or id"}, {name: "status", kind: text}, {name: "query", kind: text, about: "words to search for"}},
	},
	{
		name: "get_session", readOnly: true, run: getSession,
		description: "Read a report from the user's browser: their words, errors with source lines, failed requests, steps, conversation and screenshot. Start here.",
		params:      []param{{name: "session_id", kind: text, about: "default: the newest"}},
	},
	{
		name: "get_evidence", readOnly: true, run: getEvidence,
		description: "Read one part of a report in full.",
		params: []param{
			sessionID, {name: "part", kind: text, required: true, oneOf: evidenceParts},
			{name: "message_id", kind: text, about: "default: the newest capture"},
			{name: "query", kind: text, about: "keep only what has this text"}, {name: "offset", kind: integer},
		},
	},
	{
		name: "wait_for_message", readOnly: true, run: waitForMessage,
		description: "Wait up to 45 s for the user's next message, or one with no reply yet. Consumes nothing.",
		params:      []param{{name: "session_id", kind: text}, {name: "project", kind: text}, {name: "after", kind: text, about: "the last message id you saw"}},
	},
	{
		name: "reply", run: reply,
		description: "Answer the user in their page, in Markdown.",
		params:      []param{sessionID, {name: "text", kind: text, required: true}, {name: "resolve", kind: boolean, about: "mark the report as fixed"}},
	},
}

// Box holds what the tools work on.
type Box struct {
	Store *sessions.Store
}

// Caller is who calls, and how far they may reach.
type Caller struct {
	Name string
	// SessionID, unless empty, is the only session within reach.
	SessionID string
	// Projects, unless nil, holds the only projects within reach.
	Projects *[]string
}

type call struct {
	Box
	Caller
	args arguments
}

// Result is what a tool gives: texts, then pictures.
type Result struct {
	Texts    []string
	Pictures []capture.Picture
}

func say(format string, args ...any) Result {
	return Result{Texts: []string{fmt.Sprintf(format, args...)}}
}

// Call runs a tool. It fails with NotFound for an unknown tool, and Invalid for bad arguments.
func (b Box) Call(ctx context.Context, caller Caller, name string, sent json.RawMessage) (Result, error) {
	at := slices.IndexFunc(table, func(t tool) bool { return t.name == name })
	if at < 0 {
		return Result{}, schema.Errorf(schema.NotFound, "there is no tool named %.80q", name)
	}
	args, err := readArguments(table[at].params, sent, caller)
	if err != nil {
		return Result{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, MaxCallTime-time.Second)
	defer cancel()
	return table[at].run(ctx, call{b, caller, args})
}

// ForMCP is a call's outcome in MCP's shape, within the limit on text.
func ForMCP(result Result, err error) *mcp.CallToolResult {
	if err != nil {
		result = say("%v", err)
	}
	const advice = " Ask for less, with query, ref or offset."
	answer, room := &mcp.CallToolResult{IsError: err != nil}, MaxResultChars-len(advice)-len(result.Texts)
	for _, text := range result.Texts {
		if length := utf8.RuneCountInString(text); length <= room {
			room -= length
		} else {
			answer.Content = append(answer.Content, &mcp.TextContent{Text: capture.Cut(text, max(room, 10)) + advice})
			break
		}
		answer.Content = append(answer.Content, &mcp.TextContent{Text: text})
	}
	for _, picture := range result.Pictures {
		answer.Content = append(answer.Content, &mcp.ImageContent{MIMEType: picture.MediaType, Data: picture.Data})
	}
	return answer
}
