package server

import (
	"context"
	"path/filepath"
	"testing"

	"lookhere/sessions"
)

func TestAStopDuringStartUpIsNoError(t *testing.T) {
	store := must(sessions.Open(t.Context(), filepath.Join(t.TempDir(), "lookhere.db")))
	defer store.Close()
	listeners, port, err := Listen(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := New(store, Options{Port: port}).Serve(stopped, listeners); err != nil {
		t.Fatal(err)
	}
}
