package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// CheckNew refuses an id that is malformed, or that the workspace at root already uses. It also refuses a
// workspace that cannot be written. The part of a problem that a killed gavel has left is removed, and so uses no id.
func CheckNew(root, id, takenHint string) error {
	if err := checkID(id); err != nil {
		return err
	}
	store.UndoUnfinished(root)
	if err := checkFree(root, id, takenHint); err != nil {
		return err
	}
	for _, folder := range []string{"", "problems", "cases", "reference"} {
		if err := store.CheckFolderWritable(filepath.Join(root, folder)); err != nil {
			return err
		}
	}
	return nil
}

func checkID(id string) error {
	const (
		longest = 64
		first   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	)
	if id == "" || len(id) > longest || !strings.Contains(first, id[:1]) || strings.Trim(id, first+"-_") != "" {
		return diag.Errorf(diag.Pos{}, "%q cannot be the id of a problem", id).
			WithHint(`use up to 64 ASCII letters, digits, "-" and "_", starting with a letter or digit`)
	}
	return nil
}

// checkFree refuses an id that any part of the workspace uses. Letter case is
// ignored, so that the workspace can be checked out on any file system. The places with
// no suffixes hold no ids: they are listed to find out early if one is not a folder.
func checkFree(root, id, hint string) error {
	for _, place := range []struct {
		folder   string
		suffixes []string
	}{
		{"", nil},
		{"problems", []string{".yaml", ".yml", ".md"}},
		{"cases", []string{""}},
		{"reference", []string{""}},
		{".gavel", nil},
	} {
		dir := filepath.Join(root, place.folder)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return diag.FileError(dir, err)
		}
		for _, entry := range entries {
			name := entry.Name()
			if slices.ContainsFunc(place.suffixes, func(suffix string) bool { return strings.EqualFold(name, id+suffix) }) {
				return diag.Errorf(diag.Pos{File: filepath.Join(dir, name)}, "already exists, so nothing was written").WithHint(hint)
			}
		}
	}
	return nil
}
