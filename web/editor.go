package web

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

var editors = map[string]string{
	"vscode":   "vscode://file{path}:{line}:{column}",
	"cursor":   "cursor://file{path}:{line}:{column}",
	"windsurf": "windsurf://file{path}:{line}:{column}",
	"zed":      "zed://file{path}:{line}:{column}",
	"idea":     "idea://open?file={path}&line={line}",
	"webstorm": "webstorm://open?file={path}&line={line}",
	"sublime":  "subl://open?url=file://{path}&line={line}",
}

// EditorLink takes an editor's name, or a link of the user's own with {path}, and gives the link. The default is VS Code's.
func EditorLink(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		typed = "vscode"
	}
	if link := editors[strings.ToLower(typed)]; link != "" {
		return link, nil
	}
	if !strings.Contains(typed, "://") || !strings.Contains(typed, "{path}") {
		return "", fmt.Errorf("editor %q is not known; use one of %s, or a link such as %s", typed, strings.Join(slices.Sorted(maps.Keys(editors)), ", "), editors["zed"])
	}
	return typed, nil
}

type editorKey struct{}

type editor struct{ link, folder string }

// editorURL is empty unless the file was found in the folder of the session being shown.
func editorURL(ctx context.Context, file string, exists bool, line, column int) string {
	e, _ := ctx.Value(editorKey{}).(editor)
	if !exists || e.folder == "" || !filepath.IsLocal(file) {
		return ""
	}
	whole := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.folder, file)), "/")
	escaped := strings.ReplaceAll((&url.URL{Path: whole}).EscapedPath(), "&", "%26")
	return strings.NewReplacer("{path}", escaped, "{line}", strconv.Itoa(max(line, 1)), "{column}", strconv.Itoa(max(column, 1))).Replace(e.link)
}
