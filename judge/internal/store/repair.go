package store

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// The functions that repair report no failure, because the use of the path that follows does.

// repairOwnFiles clears the way for the locks and the pins of the cache in dir.
func repairOwnFiles(dir string) {
	repair(filepath.Join(dir, lockName), 0o600)
	repair(filepath.Join(dir, pinLockName), 0o600)
	repair(filepath.Join(dir, pinsName), fs.ModeDir|0o700)
}

// repair removes what is at path if it is another kind of file than want, and else gives it the permissions that it lacks.
func repair(path string, want fs.FileMode) {
	info, err := os.Lstat(path)
	switch {
	case err != nil, info.Mode().Type() == want.Type() && info.Mode()&want == want:
	case info.Mode().Type() == want.Type():
		_ = os.Chmod(path, info.Mode()|want)
	case info.IsDir():
		_ = RemoveAll(path)
	default:
		_ = unix.Unlink(path) // Unlike os.Remove, this spares a folder that another process has just made.
	}
}

// makeEntriesFolder makes the folder that holds the entries, in place of a plain file if need be. It may be a link that the user made.
func makeEntriesFolder(dir string) error {
	info, err := os.Lstat(dir)
	if err == nil && info.Mode().IsRegular() {
		_ = unix.Unlink(dir)
	}
	return os.MkdirAll(dir, 0o700)
}

// abandon renames an entry into a draft that no handle owns, and returns the path
// for the caller to remove. So a kill cannot leave half an entry under its key.
func abandon(entry string) (draft string, err error) {
	draft = filepath.Join(filepath.Dir(entry), draftPrefix+rand.Text())
	return draft, os.Rename(entry, draft)
}
