package store

import (
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// The repairs in this file report no failure. If one fails, so does the next use of its path, which reports it.

// repairOwnFiles clears the way for the locks and the pins of the cache in dir.
func repairOwnFiles(dir string) {
	repair(filepath.Join(dir, lockName), 0o600)
	repair(filepath.Join(dir, pinLockName), 0o600)
	repair(filepath.Join(dir, pinsName), fs.ModeDir|0o700)
}

// repair removes what is at path if it is another kind of file than want.
// If it is of the right kind, repair adds the permissions of want that it lacks.
func repair(path string, want fs.FileMode) {
	info, err := os.Lstat(path)
	if err != nil {
		return
	}
	mode := info.Mode()
	switch {
	case mode.Type() == want.Type():
		if mode&want != want {
			_ = os.Chmod(path, mode|want)
		}
	case info.IsDir():
		_ = RemoveAll(path)
	default:
		_ = unix.Unlink(path) // Unlike os.Remove, this spares a folder that another process has just made.
	}
}

// makeEntriesFolder makes the folder that holds the entries, in place of a plain file if need be.
// It leaves a link alone, because the user may have made it.
func makeEntriesFolder(dir string) error {
	info, err := os.Lstat(dir)
	if err == nil && info.Mode().IsRegular() {
		_ = unix.Unlink(dir)
	}
	return os.MkdirAll(dir, 0o700)
}
