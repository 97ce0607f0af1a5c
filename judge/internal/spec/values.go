package spec

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// formatVersion is the newest version of specs and case sets that can be read.
const formatVersion = 1

// readVersioned parses a spec or a case set. It refuses a file from a newer gavel at once, so that
// the new keys in it are not reported as unknown.
func readVersioned(path string) (yamlnode.Node, error) {
	root, err := yamlnode.ReadFile(path)
	if err != nil || !root.IsMapping() {
		return root, err
	}
	for _, pair := range root.Pairs() {
		if pair.Name != "version" {
			continue
		}
		version := pair.Value.Int()
		if version > formatVersion {
			return root, pair.Value.Errorf("this file has version %d, and this gavel reads up to version %d", version, formatVersion).
				WithHint("upgrade gavel")
		}
		if version < 1 {
			pair.Value.Reject("", "versions start at 1")
		}
	}
	return root, nil
}

// readPath reads the path, relative to dir, of something that exists.
func readPath(n yamlnode.Node, dir string) string {
	written := n.Word()
	path := resolve(dir, written)
	if n.HasTooManyFaults() { // The file is refused anyway, and each hint lists a folder.
		return path
	}
	_, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && strings.Contains(written, `\`):
		n.Reject(`separate folders with "/"`, "%q does not exist", written)
	case errors.Is(err, fs.ErrNotExist):
		n.Reject(cmp.Or(suggestSibling(path), "paths are relative to the folder of the spec"), "%q does not exist", written)
	case err != nil:
		n.Reject("", "%q: %s", written, diag.FileError(path, err).Message)
	}
	return path
}

// readFileName reads the name of a file, with no folder. It returns "" if the key is left out.
func readFileName(n yamlnode.Node) string {
	name := n.Word()
	isPlain := name == filepath.Base(name) && filepath.IsLocal(name) && name != "."
	if n.Present() && !isPlain {
		n.Reject("", "%q is not the plain name of a file", name)
	}
	return name
}

// readArgs reads words with spaces between them, or a list, whose items may hold spaces.
func readArgs(n yamlnode.Node) []string {
	if n.IsList() || !n.Present() {
		var args []string
		for _, item := range n.OneOrList() {
			args = append(args, item.Text()) // An argument may be empty.
		}
		return args
	}
	return strings.Fields(n.Text())
}

// readChoice reads one of a few words, in any letter case. The first of them is the default.
func readChoice[T ~string](n yamlnode.Node, what string, choices []T) T {
	if !n.Present() {
		return choices[0]
	}
	var known []string
	for _, choice := range choices {
		if strings.EqualFold(n.Word(), string(choice)) {
			return choice
		}
		known = append(known, string(choice))
	}
	n.Reject(diag.Suggest(n.Text(), known), "unknown %s %q", what, n.Text())
	return choices[0]
}
