package store

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// CreateFile writes a new file, and its folders, so that it appears whole or
// not at all. It fails with fs.ErrExist if the name is taken.
func CreateFile(path string, data []byte) error {
	return writeBeside(path, data, func(draft string) error {
		err := os.Link(draft, path)
		if err == nil {
			return nil
		}
		_, statErr := os.Lstat(path)
		if statErr != nil && !errors.Is(err, fs.ErrExist) {
			return os.Rename(draft, path) // FAT and some network shares have no hard links.
		}
		return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	})
}

// ReplaceFile writes a file so that a reader finds the old content or the new,
// never a part. It keeps the file's permissions and writes through a symlink.
func ReplaceFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // A device such as /dev/stdout cannot be replaced.
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return writeBeside(path, data, func(draft string) error {
		if info != nil {
			if err := os.Chmod(draft, info.Mode().Perm()); err != nil {
				return err
			}
		}
		return os.Rename(draft, path)
	})
}

// writeBeside writes data to a hidden file in the folder of path, and calls publish to give it its name.
func writeBeside(path string, data []byte, publish func(draft string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), ".gavel-"+strconv.FormatUint(rand.Uint64(), 36))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return publish(draft)
}

// Save writes the content to a new file of gavel's own, making its folders.
func (b Blob) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = b.WriteTo(file)
	return errors.Join(err, file.Close())
}

// RemoveAll removes a folder even if a program took away the permissions inside it.
func RemoveAll(dir string) error {
	if err := os.RemoveAll(dir); err == nil {
		return nil
	}
	// The second attempt reports a folder whose permissions cannot be restored.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
