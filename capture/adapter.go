package capture

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lookhere/capture/redact"
	"lookhere/schema"
)

// adapterBundle is what the Brute adapter writes. It differs from ours in two lists.
type adapterBundle struct {
	schema.Bundle
	ConsoleLogs []struct {
		schema.ConsoleEntry
		Args []any `json:"args"`
	} `json:"console_logs"`
	PageErrors []adapterError `json:"page_errors"`
}

type adapterError struct {
	schema.PageError
	Error  any    `json:"error"`
	Reason any    `json:"reason"`
	Source string `json:"source"`
	Line   int    `json:"lineno"`
	Column int    `json:"colno"`
}

func fromAdapter(block string) (*schema.Bundle, error) {
	var sent adapterBundle
	if !strings.HasPrefix(block, "{") {
		return nil, errors.New("the block is not a JSON object")
	}
	if err := json.Unmarshal([]byte(block), &sent); err != nil {
		return nil, err
	}
	bundle := &sent.Bundle
	bundle.SourceSchema = bundle.Schema
	for _, entry := range sent.ConsoleLogs {
		if entry.Message == "" {
			words := make([]string, len(entry.Args))
			for i, arg := range entry.Args {
				words[i] = asText(arg)
			}
			entry.Message = strings.Join(words, " ")
		}
		bundle.ConsoleLogs = append(bundle.ConsoleLogs, entry.ConsoleEntry)
	}
	for _, e := range sent.PageErrors {
		bundle.PageErrors = append(bundle.PageErrors, e.convert())
	}
	// The adapter lists a failed call only among its requests.
	for _, request := range bundle.NetworkActivity {
		if request.Failed() {
			bundle.PageErrors = append(bundle.PageErrors, requestError(request))
		}
	}
	return bundle, nil
}

// convert splits "heading, heading again, frames" into a message and a stack.
func (e adapterError) convert() schema.PageError {
	thrown := asText(e.Error) + asText(e.Reason)
	heading, frames, hasFrames := strings.Cut(thrown, "\n    at ")
	lines := strings.Split(heading, "\n")
	if half := len(lines) / 2; half > 0 && slices.Equal(lines[:half], lines[half:]) {
		heading = strings.Join(lines[:half], "\n")
	}
	converted := e.PageError
	converted.Message = cmp.Or(heading, e.Message)
	if hasFrames {
		converted.Stack = "    at " + frames
	} else if e.Source != "" && e.Stack == "" {
		converted.Stack = fmt.Sprintf("    at %s:%d:%d", e.Source, e.Line, e.Column)
	}
	return converted
}

func requestError(r schema.Request) schema.PageError {
	url := redact.NetworkURL(r.URL)
	return schema.PageError{
		CapturedAt: r.CapturedAt, Type: schema.ErrorRequest, Method: r.Method, URL: url, Status: r.Status,
		Message: fmt.Sprintf("%s %s %s", r.Method, url, cmp.Or(r.ErrorMessage, fmt.Sprint(r.Status))),
	}
}

func asText(value any) string {
	switch typed := value.(type) {
	case nil:
		return ""
	case string:
		return typed
	}
	// What was decoded from JSON always encodes.
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
