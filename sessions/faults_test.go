package sessions

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"lookhere/schema"
)

func TestAFullDiskStoresNothingByHalvesAndRecovers(t *testing.T) {
	store, _ := newStore(t)
	id := add(t, store, NewMessage{Content: "before"})
	must(store.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 100"))
	large := NewMessage{Content: "large", Images: []NewImage{{Data: make([]byte, 1<<20)}}}
	if _, err := store.Append(t.Context(), id, large); schema.CodeOf(err) != schema.NoSpace || !strings.Contains(err.Error(), "Free some space") {
		t.Errorf("got %v", err)
	}
	must(store.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 10000"))
	must(store.Append(t.Context(), id, large))
	if got := must(store.Session(t.Context(), id, WithDOM)); len(got.Messages) != 2 || store.Check(t.Context()) != nil {
		t.Errorf("%d messages, %v", len(got.Messages), store.Check(t.Context()))
	}
}

func TestADamagedDatabaseIsNamedAndLeftAsItIs(t *testing.T) {
	store, path := newStore(t)
	for i := range 50 {
		add(t, store, NewMessage{Content: fmt.Sprint(i, strings.Repeat(" words", 200))})
	}
	_ = store.Close()
	sound := must(os.ReadFile(path))
	for name, damaged := range map[string][]byte{
		"another kind of file": bytes.Repeat([]byte("text\n"), 2000),
		"cut short":            sound[:len(sound)/2],
		"overwritten pages":    append(bytes.Clone(sound[:len(sound)-40960]), bytes.Repeat([]byte{0xff}, 40960)...),
	} {
		path := path + name
		_ = os.WriteFile(path, damaged, 0o600)
		store, err := Open(t.Context(), path)
		if err == nil {
			err = store.Check(t.Context())
			_ = store.Close()
		}
		if err == nil || !strings.Contains(err.Error(), "database is damaged") || !bytes.Equal(must(os.ReadFile(path)), damaged) {
			t.Errorf("%s: got %v, or the file changed", name, err)
		}
	}
}

func TestASoundDatabasePassesWhateverItsReadersHaveSeen(t *testing.T) {
	store, _ := newStore(t)
	for i := range 30 {
		id := add(t, store, NewMessage{Content: fmt.Sprint("report ", i)})
		must(store.List(t.Context(), Filter{Query: "report"}))
		must(store.Append(t.Context(), id, NewMessage{Content: "more words"}))
		if err := store.Check(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
}
