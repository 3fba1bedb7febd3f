package server

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lookhere/schema"
)

func noisePNG(seed byte) []byte {
	picture := image.NewGray(image.Rect(0, 0, 600, 600))
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(picture.Pix)
	var data bytes.Buffer
	_ = png.Encode(&data, picture)
	return data.Bytes()
}

func TestAnExportThatFailsHalfwayIsAnError(t *testing.T) {
	r := start(t)
	first, second := noisePNG(1), noisePNG(2)
	id := call[schema.Session](r, "POST", "/sessions", encode(map[string]any{
		"task": "two pictures", "images": []map[string]any{{"data_base64": first}, {"data_base64": second}},
	})).ID
	if got := r.do("GET", "/sessions/"+id+"/export", ""); got.status != http.StatusOK || !strings.Contains(got.body, string(second)) {
		t.Fatalf("the sound session exported as %d, in %d bytes", got.status, len(got.body))
	}
	_ = r.stop()

	// A long value is a chain of pages, each of which begins with the number of the next.
	path := filepath.Join(r.folder, "lookhere.db")
	file := must(os.ReadFile(path))
	pageSize, inSecond := int(binary.BigEndian.Uint16(file[16:])), bytes.Index(file, second[100_000:100_016])
	binary.BigEndian.PutUint32(file[inSecond/pageSize*pageSize:], 1<<30)
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}

	got := startIn(t, r.folder).do("GET", "/sessions/"+id+"/export", "")
	if got.status != http.StatusInternalServerError || !strings.Contains(got.body, "the database is damaged") {
		t.Fatalf("the damaged session exported as %d %.100q", got.status, got.body)
	}
}
