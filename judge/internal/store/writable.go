package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// CheckFolderWritable finds out whether files can be created in a folder, which need not exist yet. It tries to write
// one, because permissions do not tell of a full disk or a quota. It makes no folder that stays.
func CheckFolderWritable(dir string) error {
	nearest, err := nearestExisting(dir)
	if err != nil {
		return cannotWrite(dir, err)
	}
	info, err := os.Stat(nearest)
	if err != nil || !info.IsDir() {
		return diag.Errorf(diag.Pos{File: nearest}, "this is not a directory, and one is needed here").
			WithHint("move it out of the way")
	}
	staging, err := NewStaging(nearest)
	if err != nil {
		return cannotWrite(nearest, err)
	}
	defer staging.Close()
	if err := os.WriteFile(staging.staged("trial"), make([]byte, blockSize), 0o600); err != nil {
		return cannotWrite(nearest, err)
	}
	return nil
}

// nearestExisting returns the path if it exists, and else the nearest one above it that does.
func nearestExisting(path string) (string, error) {
	for {
		_, err := os.Lstat(path)
		isMissing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR)
		if !isMissing || path == filepath.Dir(path) {
			return path, err
		}
		path = filepath.Dir(path)
	}
}

// CheckFileWritable finds out whether a file can be written, in place of any plain file that has its name.
func CheckFileWritable(path string) error {
	if strings.HasSuffix(path, "/") {
		return diag.Errorf(diag.Pos{File: path}, "the name of a folder, where that of a file is wanted")
	}
	if _, err := nearestExisting(path); err != nil {
		return cannotWrite(path, err)
	}
	if _, err := replaceableFile(path); err != nil {
		return cannotWrite(path, err)
	}
	return CheckFolderWritable(filepath.Dir(WithoutLinks(path)))
}

// replaceableFile describes the file at a path, or returns nil if there is none. It fails for a file that the user
// may not write, although a rename could replace it: whoever made it read-only wants it kept.
func replaceableFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a plain file")
	}
	return info, unix.Access(path, unix.W_OK)
}

// WithoutLinks returns the path with its links resolved, or as it is if it leads to nothing.
func WithoutLinks(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return target
}

func cannotWrite(path string, err error) error {
	cause := diag.FileError(path, err).Message
	failure := diag.Errorf(diag.Pos{File: path}, "cannot be written: %s", cause)
	if diag.Path(path) == "." {
		failure = diag.Errorf(diag.Pos{}, "the working folder cannot be written: %s", cause)
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return failure.WithHint("make it writable, or work in a folder of your own")
	case errors.Is(err, unix.EROFS):
		return failure.WithHint("work on a disk that can be written")
	case IsDiskFull(err):
		return failure.WithHint("free some space on its disk")
	}
	return failure
}
