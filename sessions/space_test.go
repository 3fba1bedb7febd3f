package sessions

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"lookhere/schema"
)

func TestPruningToASizeRemovesTheOldestAndGivesTheSpaceBack(t *testing.T) {
	for _, imageBytes := range []int{3000, 200_000} {
		store, path := newStore(t)
		var ids []string
		for i := range 40 + 600_000/imageBytes {
			ids = append(ids, add(t, store, NewMessage{Content: fmt.Sprint("report ", i), Images: []NewImage{{Data: make([]byte, imageBytes)}}}))
		}
		limit := must(store.Usage(t.Context())).Bytes / 2
		plan := must(store.PlanPrune(t.Context(), schema.PruneRule{MaxBytes: &limit}))
		if must(store.Usage(t.Context())) != plan.Usage {
			t.Error("planning removed something")
		}
		removed := must(store.Prune(t.Context(), plan.Sessions))
		if err := store.Compact(t.Context()); err != nil || !slices.Equal(removed, ids[:len(removed)]) {
			t.Errorf("%v, or others than the oldest went", err)
		}
		if size := must(os.Stat(path)).Size() + must(os.Stat(path+"-wal")).Size(); size > limit || size < limit*8/10 {
			t.Errorf("%d bytes are left, for a limit of %d", size, limit)
		}
	}
}

func TestPruningSparesWhatIsRecentBusyOrChangedSince(t *testing.T) {
	store, _ := newStore(t)
	old, changed, busy := add(t, store, NewMessage{}), add(t, store, NewMessage{}), add(t, store, NewMessage{})
	must(store.writer.ExecContext(t.Context(), "UPDATE sessions SET updated_at = 1, status = iif(id = ?, 'running', status)", busy))
	add(t, store, NewMessage{Content: "recent"})
	plan := must(store.PlanPrune(t.Context(), schema.PruneRule{Before: time.Now().Add(-time.Hour)}))
	must(store.Append(t.Context(), changed, NewMessage{Content: "still wanted"}))
	if removed := must(store.Prune(t.Context(), plan.Sessions)); len(plan.Sessions) != 2 || !slices.Equal(removed, []string{old}) {
		t.Errorf("planned %v, removed %v", plan.Sessions, removed)
	}
}
