package sources

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"lookhere/schema"
)

const scriptURL = "http://shop.test/assets/app.js"

func resolve(sourceMap string, line, column int) schema.Frame {
	resolver := NewResolver([]schema.SourceMap{{ScriptURL: scriptURL, Map: json.RawMessage(sourceMap)}})
	return resolver.Frames(fmt.Sprintf("Error: x\n    at async n (%s:%d:%d)\n    at <anonymous>", scriptURL, line, column), time.Now())[0]
}

func mapOf(source, mappings string) string {
	return fmt.Sprintf(`{"version": 3, "sources": [%q], "mappings": %q}`, source, mappings)
}

func TestAFrameIsRightOrUnmapped(t *testing.T) {
	// Columns 0 to 9 come from line 1, and 10 to 19 from line 2. From 20 on there is no source. The third line is mapped from column 10.
	plain := mapOf("../src/a.js", "AAAA,UACI,U;;UACA")
	sectioned := fmt.Sprintf(`{"version": 3, "sections": [{"offset": {"line": 0, "column": 0}, "map": %s}, {"offset": {"line": 1, "column": 50}, "map": %s}]}`,
		mapOf("/first.js", "AAAA;AACA"), plain)
	for _, c := range []struct {
		sourceMap    string
		line, column int
		want         string
	}{
		{plain, 1, 10, "src/a.js:1:1"},
		{plain, 1, 11, "src/a.js:2:5"},
		{plain, 1, 21, ""},
		{plain, 2, 1, ""},
		{plain, 3, 10, ""},
		{plain, 3, 99, "src/a.js:3:5"},
		{plain, 9, 1, ""},
		{fmt.Sprintf("%q", ")]}'"+plain), 1, 1, "src/a.js:1:1"},
		{sectioned, 2, 50, "/first.js:2:1"},
		{sectioned, 2, 61, "src/a.js:2:5"},
		{sectioned, 4, 11, "src/a.js:3:5"},
		{mapOf("a.js", "AUAA"), 1, 1, ""},
		{mapOf("a.js", "ADAA"), 1, 1, ""},
		{mapOf("a.js", "AA!A"), 1, 1, ""},
		{`{"version": 3, "sources": ["a.js"], "sourcesContent": ["one line"], "mappings": "AAUA"}`, 1, 1, ""},
		{`{"version": 3, "sections": [{}]}`, 1, 1, ""},
		{`[]`, 1, 1, ""},
		{mapOf("webpack://shop/./src/a.js?1f2e", "AAAA"), 1, 1, "src/a.js:1:1"},
		{mapOf("file:///srv/shop/a.js", "AAAA"), 1, 1, "/srv/shop/a.js:1:1"},
		{mapOf("../../../@fs/srv/lib/a.js", "AAAA"), 1, 1, "/srv/lib/a.js:1:1"},
	} {
		want := c.want
		if want == "" {
			want = fmt.Sprintf("%s:%d:%d", scriptURL, c.line, c.column)
		}
		if got := resolve(c.sourceMap, c.line, c.column); got.Place() != want || got.Mapped != (c.want != "") {
			t.Errorf("%d:%d of %s gave %+v, want %s", c.line, c.column, c.sourceMap, got, want)
		}
	}
}

func TestLibrariesAreMarked(t *testing.T) {
	ignored := `{"version": 3, "sources": ["vendor.js"], "ignoreList": [0], "mappings": "AAAA"}`
	if !resolve(ignored, 1, 1).Library || !resolve(mapOf("../node_modules/react/index.js", "AAAA"), 1, 1).Library || resolve(mapOf("a.js", "AAAA"), 1, 1).Library {
		t.Error("a frame is marked wrongly")
	}
}

func FuzzStacksAndMaps(f *testing.F) {
	f.Add("    at n ("+scriptURL+":1:12)", mapOf("a.js", "AAAA,UACI,U;;UACA"))
	f.Add("at eval (eval at f ("+scriptURL+":0:0), <anonymous>:1:1)\nat "+scriptURL+":999999999:1", mapOf("", "gggggggggB"))
	f.Add("at "+scriptURL+":1:1", `{"version":3,"sources":["a"],"sourcesContent":["x\ny"],"mappings":"AACA"}`)
	f.Add("at "+scriptURL+":1:1", `{"version":3,"sections":[{"offset":{"line":-5,"column":-5},"map":{"mappings":"AAAA"}}]}`)
	f.Fuzz(func(t *testing.T, stack, sourceMap string) {
		resolver := NewResolver([]schema.SourceMap{{ScriptURL: scriptURL, Map: json.RawMessage(sourceMap)}})
		for _, frame := range resolver.Frames(stack, time.Now()) {
			if frame.Mapped && (frame.Line < 1 || frame.Column < 1 || len(frame.Excerpt) > 5) {
				t.Errorf("%+v", frame)
			}
		}
	})
}
