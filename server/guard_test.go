package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	r := start(t)
	own := fmt.Sprintf("localhost:%d", r.port)
	visit := []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate", "Sec-Fetch-Dest: document"}
	for _, headers := range [][]string{
		{}, {"Host: LOCALHOST"}, {"Host: [::1]:1"}, {"Origin: http://" + own, "Sec-Fetch-Site: same-origin"},
		{"Origin: " + ownExtension, "Sec-Fetch-Site: none"}, visit,
	} {
		if got := r.do("GET", "/health", "", headers...); got.status != http.StatusOK {
			t.Errorf("%v: %d %s", headers, got.status, got.body)
		}
	}
	refused := []struct {
		reason  string
		headers []string
	}{
		{"Host", []string{"Host: rebound.test"}},
		{"Host", []string{"Host: localhost.rebound.test"}},
		{"--allow-origin", []string{"Origin: null"}},
		{"--allow-origin", []string{"Origin: http://localhost:1"}},
		{"--allow-origin", []string{"Origin: https://" + own}},
		{"--allow-origin", []string{"Origin: chrome-extension://" + strings.Repeat("b", 32)}},
		{"Sec-Fetch-Site", []string{"Sec-Fetch-Site: same-site"}},
		{"Sec-Fetch-Site", []string{visit[0], visit[1], "Sec-Fetch-Dest: iframe"}},
		{"tunnel", []string{"Forwarded: for=x"}},
		{"tunnel", []string{"X-Forwarded-For: x"}},
		{"tunnel", []string{"CF-Connecting-IP: x"}},
	}
	for _, route := range []string{"GET /", "GET /sessions", "POST /sessions", "OPTIONS /projects", "GET /internal/changes", "POST /mcp", "GET /static/base.css", "GET /nothing"} {
		method, path, _ := strings.Cut(route, " ")
		for _, c := range refused {
			if got := r.do(method, path, "{}", c.headers...); got.status != http.StatusForbidden || !strings.Contains(got.body, c.reason) {
				t.Errorf("%s %v: %d %s", route, c.headers, got.status, got.body)
			}
		}
	}
	if got := r.do("POST", "/sessions", "{}", visit...); got.status != http.StatusForbidden {
		t.Errorf("a cross-site form post got %d", got.status)
	}
	if got := r.do("GET", "/sessions", ""); got.body != "[]\n" {
		t.Errorf("a refused request stored %s", got.body)
	}
}

func TestPagesCannotBeFramed(t *testing.T) {
	policy := start(t).do("GET", "/", "").header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}
