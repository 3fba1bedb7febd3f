package reports

import (
	"os"
	"path/filepath"
	"strings"
)

// finderIn tells which of a page's paths are files of the project's folder. It only
// looks whether they exist, and never beyond the folder: a page can name any path.
func finderIn(folder string) func(path string) (inFolder string, exists bool) {
	resolved, _ := filepath.EvalSymlinks(folder)
	return func(path string) (string, bool) {
		root, err := os.OpenRoot(folder)
		if err != nil {
			return path, false
		}
		defer root.Close()
		for _, candidate := range candidates(path, folder, resolved) {
			if info, err := root.Stat(filepath.FromSlash(candidate)); err == nil && info.Mode().IsRegular() {
				return candidate, true
			}
		}
		return path, false
	}
}

// candidates also drops leading folders, such as a site's base path or a container's
// mount point. It keeps one folder, since a bare name would match too easily.
func candidates(path string, folders ...string) (all []string) {
	for _, folder := range folders {
		if inside, err := filepath.Rel(folder, filepath.FromSlash(path)); err == nil && filepath.IsLocal(inside) {
			all = append(all, filepath.ToSlash(inside))
		}
	}
	parts := strings.Split(strings.TrimPrefix(path, "/"), "/")
	for skip := 0; skip < min(len(parts), 20) && (skip == 0 || skip < len(parts)-1); skip++ {
		if rest := strings.Join(parts[skip:], "/"); filepath.IsLocal(rest) {
			all = append(all, rest)
		}
		if parts[skip] == "node_modules" {
			break
		}
	}
	return all
}
