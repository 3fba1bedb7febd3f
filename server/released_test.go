package server

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"lookhere/schema"
)

// released is what a version answered about the files beside it. `just freeze` writes them.
type released struct {
	Exported string
	Answers  map[string]any
	Images   map[string]string
}

func eachRelease(t *testing.T, test func(folder string, then released)) {
	t.Helper()
	folders := must(filepath.Glob("testdata/released/*"))
	if len(folders) == 0 {
		t.Fatal("no release is kept")
	}
	for _, folder := range folders {
		var then released
		if err := json.Unmarshal(must(os.ReadFile(folder+"/expected.json")), &then); err != nil {
			t.Fatal(err)
		}
		test(folder, then)
	}
}

// requireKept lets a later version add fields, and nothing else.
func requireKept(t *testing.T, where string, then, now any, except ...string) {
	t.Helper()
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			if !slices.Contains(except, name) {
				requireKept(t, where+"."+name, value, fields[name], except...)
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(then) {
			t.Fatalf("%s had %d items, and has %d", where, len(then), len(items))
		}
		for i := range then {
			requireKept(t, fmt.Sprintf("%s[%d]", where, i), then[i], items[i], except...)
		}
	default:
		if then != now {
			t.Errorf("%s was %.200v, and is %.200v", where, then, now)
		}
	}
}

func (r *running) hashOf(path string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(r.do("GET", path, "").body)))
}

func TestEveryReleasedDatabaseOpensWhole(t *testing.T) {
	eachRelease(t, func(folder string, then released) {
		data := t.TempDir()
		_ = os.WriteFile(filepath.Join(data, "lookhere.db"), must(os.ReadFile(folder+"/lookhere.db")), 0o600)
		r := startIn(t, data)
		for path, answer := range then.Answers {
			requireKept(t, folder+path, answer, call[any](r, "GET", path, ""))
		}
		for path, hash := range then.Images {
			requireKept(t, folder+path, hash, r.hashOf(path))
		}
	})
}

func TestEveryReleasedZipImportsWhole(t *testing.T) {
	eachRelease(t, func(folder string, then released) {
		r := start(t)
		id := call[schema.Session](r, "POST", "/sessions/import", string(must(os.ReadFile(folder+"/session.zip")))).ID
		exported := then.Answers["/sessions/"+then.Exported]
		requireKept(t, folder, exported, call[any](r, "GET", "/sessions/"+id, ""), "id", "project_id", "url", "thumbnail_url")
		var before schema.Session
		_ = json.Unmarshal([]byte(encode(exported)), &before)
		for i, message := range call[schema.Session](r, "GET", "/sessions/"+id, "").Messages {
			for j, image := range message.Images {
				requireKept(t, folder+image.Name, then.Images[before.Messages[i].Images[j].URL], r.hashOf(image.URL))
			}
		}
	})
}
