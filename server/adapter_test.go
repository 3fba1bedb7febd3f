package server

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"lookhere/schema"
)

type recordedRequest struct {
	Method, Path, Origin string
	Body                 json.RawMessage
}

func TestTheAdaptersRecordedRequestsMakeASession(t *testing.T) {
	for _, version := range []string{"2026-06", "2026-08"} {
		t.Run(version, func(t *testing.T) {
			var requests []recordedRequest
			if err := json.Unmarshal(must(os.ReadFile("testdata/adapter/"+version+".json")), &requests); err != nil {
				t.Fatal(err)
			}
			r := start(t, requests[len(requests)-1].Origin)
			session := call[schema.Session](r, "GET", "/sessions/"+sendRecorded(r, requests), "")
			first, followUp := session.Messages[0], session.Messages[1]
			got := []any{
				session.Source(), first.Content, first.Bundle.Schema, first.Bundle.SourceSchema, len(first.Images), first.Bundle.ConsoleLogs[0].Message,
				first.Bundle.PageErrors[0].Message, first.Bundle.PageErrors[1].Message, first.Bundle.PageErrors[1].Stack, followUp.Content, followUp.Bundle.Schema,
			}
			want := []any{
				"adapter-chrome", "The total shows NaN after I place the order", schema.FullSchema, "a2gent.browser.diagnostic.v1", 1, `no rate for {"code":"X1"}`,
				"TypeError: Cannot read properties of null (reading 'rate')", "Error: late", "    at HTMLButtonElement.onclick (http://127.0.0.1:18400/checkout:1:465)",
				"It also happens with an empty cart", schema.LightSchema,
			}
			if encode(got) != encode(want) {
				t.Errorf("got  %s\nwant %s", encode(got), encode(want))
			}
			if page := r.do("GET", "/chat/"+session.ID, "").body; !strings.Contains(page, "Error: late") || !strings.Contains(page, "adapter-chrome") {
				t.Error("the viewer does not show the error and the source")
			}
			if !r.filesHold("Error: late") || r.filesHold("CANARYHIDDEN") || r.filesHold("CANARYPASS") {
				t.Error("the files lack the error, or hold a secret")
			}
		})
	}
}

func sendRecorded(r *running, requests []recordedRequest) (sessionID string) {
	project := call[schema.Project](r, "POST", "/projects", `{"name": "Shop"}`)
	for _, request := range requests {
		fill := strings.NewReplacer("{project}", project.ID, "{session}", sessionID).Replace
		var headers []string
		if request.Origin != "" {
			headers = []string{"Origin: " + request.Origin}
		}
		if request.Path == "/sessions" {
			sessionID = call[schema.Session](r, request.Method, request.Path, fill(string(request.Body)), headers...).ID
			continue
		}
		got := r.do(request.Method, fill(request.Path), string(request.Body), headers...)
		if got.status != http.StatusOK && request.Path != "/providers" || request.Body != nil && !strings.Contains(got.body, `"type":"done"`) {
			r.t.Fatalf("%s: %d %s", request.Path, got.status, got.body)
		}
	}
	return sessionID
}
