package server

import (
	"context"
	"runtime/debug"
	"time"

	"lookhere/sessions"
)

// releaseMemoryWhenIdle hands back what a capture needed once writes pause.
// Left alone, an idle Go program keeps it for minutes.
func releaseMemoryWhenIdle(ctx context.Context, store *sessions.Store) {
	const pause = 2 * time.Second
	release := time.AfterFunc(pause, debug.FreeOSMemory)
	defer release.Stop()
	changes := store.Watch(ctx)
	for {
		if _, err := changes.Next(ctx); err != nil {
			return
		}
		release.Reset(pause)
	}
}
