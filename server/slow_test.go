package server

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"lookhere/schema"
)

func TestStalledClientsHoldUpNobody(t *testing.T) {
	r := start(t)
	large := `{"task": "large", "unknown": "` + strings.Repeat("x", 2*largeBodyBytes) + `"}`
	id := call[schema.Session](r, "POST", "/sessions", `{"task": "first"}`).ID
	stall := func(request string) net.Conn {
		connection := must(new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(r.url, "http://")))
		t.Cleanup(func() { _ = connection.Close() })
		must(connection.Write([]byte(request)))
		return connection
	}
	var uploads []net.Conn
	for range largeBodiesAtOnce + 1 {
		stall("GET /sessions/" + id + "/export HTTP/1.1\r\nHost: localhost\r\n\r\n")
		stall("GET /sess")
		uploads = append(uploads, stall(fmt.Sprintf("POST /sessions HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(large), large[:len(large)-1])))
	}
	call[schema.Session](r, "POST", "/sessions", large)
	// Had that waited for the stalled uploads, the server would have given up on one of them.
	for _, upload := range uploads {
		must(upload.Write([]byte("}")))
		status := make([]byte, len("HTTP/1.1 201"))
		if _, err := upload.Read(status); err != nil || !strings.HasSuffix(string(status), fmt.Sprint(http.StatusCreated)) {
			t.Errorf("a stalled upload ended with %q, %v", status, err)
		}
	}
}
