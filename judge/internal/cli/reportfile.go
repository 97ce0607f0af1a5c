package cli

import (
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// checkReportFiles checks the paths that the named flags give. A report that could not be written
// then fails the command before its work, rather than after it.
func (f flagValues) checkReportFiles(names ...string) error {
	flagOf := map[string]string{}
	for _, name := range names {
		path := f.String(name)
		if path == "" {
			continue
		}
		pos := diag.Pos{File: path}
		other, taken := flagOf[filepath.Clean(path)]
		if taken {
			return diag.Errorf(pos, "--%s and --%s name the same file", other, name)
		}
		flagOf[filepath.Clean(path)] = name

		file, err := os.Stat(path)
		if err == nil && !file.Mode().IsRegular() {
			return diag.Errorf(pos, "--%s takes the name of a plain file", name)
		}
		folder, err := os.Stat(filepath.Dir(path))
		if err != nil || !folder.IsDir() {
			return diag.Errorf(pos, "--%s: there is no folder %s", name, filepath.Dir(path))
		}
	}
	return nil
}

// writeReport replaces the file that a flag names with what render returns, if the flag was given.
func (f flagValues) writeReport(name string, render func() ([]byte, error)) error {
	path := f.String(name)
	if path == "" {
		return nil
	}
	content, err := render()
	if err != nil {
		return err
	}
	err = store.ReplaceFile(path, content)
	if err != nil {
		return diag.FileError(path, err)
	}
	return nil
}
