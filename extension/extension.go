// Package extension carries the browser extension inside the binary.
package extension

import (
	"bytes"
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Origin follows from the key in manifest.json, so it is the same on every machine.
const Origin = "chrome-extension://fholkedjikpgbnfjcibmpcdnlekfphlo"

const defaultsFile = "defaults.json"

//go:embed manifest.json defaults.json content icons page panel recorder shared worker
var files embed.FS

// Every frame of every page loads the recorder, so it is written out without its comments and indentation.
var forReaders = regexp.MustCompile(`(?m)^ *(?:// .*)?\n|^ */\*\*.*?\*/\n|^ +|/\*\* @[^*]*\*/ `)

// AnswerCSS styles an agent's reply in the panel, and in the viewer too.
//
//go:embed shared/answer.css
var AnswerCSS []byte

// Write makes folder hold this version of the extension, set to call
// serverAddress until the user chooses another. Files that are right already
// are left alone, since a browser may be running from them.
func Write(folder, serverAddress string) error {
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(path, 0o700)
		}
		content, err := files.ReadFile(name)
		if strings.HasPrefix(name, "page/") || strings.HasPrefix(name, "recorder/") {
			content = forReaders.ReplaceAll(content, nil)
		}
		if name == defaultsFile {
			content, err = json.Marshal(map[string]string{"server_address": serverAddress})
		}
		if present, _ := os.ReadFile(path); err != nil || bytes.Equal(present, content) {
			return err
		}
		return os.WriteFile(path, content, 0o600)
	})
	if err != nil {
		return err
	}
	return removeStaleScripts(folder)
}

// removeStaleScripts deletes the scripts that only an earlier version had.
func removeStaleScripts(folder string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		if _, missing := fs.Stat(files, name); err == nil && missing != nil && strings.HasSuffix(name, ".js") {
			return os.Remove(filepath.Join(folder, filepath.FromSlash(name)))
		}
		return err
	})
}
