package spec

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// extension returns the extension of a file's name in lower case, with its dot.
func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// stem returns a file's name without its extension.
func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

func isYAML(name string) bool { return extension(name) == ".yaml" || extension(name) == ".yml" }

func isInput(name string) bool { return extension(name) == ".in" }

func isAnswer(name string) bool { return extension(name) == ".ans" || extension(name) == ".out" }

// isCaseFile reports whether a file of this name holds cases or a part of one.
func isCaseFile(name string) bool { return isYAML(name) || isInput(name) || isAnswer(name) }

// exists reports whether anything has the path, if only a broken link.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// resolve returns a path that the user wrote, taken from dir unless it is absolute.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// isIgnored reports whether a file is hidden, or was left by an editor, an archiver, a download or a file manager.
func isIgnored(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r":
		return true
	}
	switch extension(name) {
	case ".bak", ".orig", ".rej", ".swp", ".swo", ".tmp", ".dsym":
		return true
	}
	isAutosave := strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	isFromEditor := isAutosave || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~")
	isFromDownload := strings.HasSuffix(name, ":Zone.Identifier")
	return strings.HasPrefix(name, ".") || isFromEditor || isFromDownload
}

// intendedName returns what a file should be called if its name is a slip for that of a case file,
// as "1.in " and s.yaml.txt are. It is "" for any other name.
func intendedName(name string) string {
	base := strings.TrimRight(name, " .")
	if extension(base) == ".txt" && isYAML(stem(base)) {
		base = stem(base)
	}
	switch {
	case extension(base) == ".yam" || extension(base) == ".ymal":
		return stem(base) + ".yaml"
	case extension(base) == ".asn":
		return stem(base) + ".ans"
	case base != name && isCaseFile(base):
		return base
	}
	return ""
}

// suggestSibling gives a hint for a path that does not exist.
func suggestSibling(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path)) // An unreadable folder has nothing to suggest.
	var names []string
	for _, entry := range entries {
		if entry.Name() != filepath.Base(path) {
			names = append(names, entry.Name())
		}
	}
	return diag.DidYouMean(filepath.Base(path), names)
}
