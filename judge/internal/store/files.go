package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// Write is a user's file that is to be written.
type Write struct {
	Path string
	Data []byte
	// Replace lets it take the place of a file of that name, whose permissions it keeps. It writes through a symlink.
	Replace bool
}

// CreateFile writes a new file, and its folders, so that it appears whole or
// not at all. It fails with fs.ErrExist if the name is taken.
func CreateFile(path string, data []byte) error {
	_, err := writeAll([]Write{{Path: path, Data: data}})
	return err
}

// ReplaceFile writes a file so that a reader finds the old content or the new,
// never a part. It keeps the file's permissions and writes through a symlink.
func ReplaceFile(path string, data []byte) error {
	_, err := writeAll([]Write{{Path: path, Data: data, Replace: true}})
	return err
}

// WriteAll writes several files as CreateFile and ReplaceFile do. If one cannot be written, the error names it and
// all are as they were before.
func WriteAll(writes ...Write) error {
	failed, err := writeAll(writes)
	if err != nil {
		return cannotWrite(failed, err)
	}
	return nil
}

// writeAll stages every file before it gives the first its name. With an error, it returns the path that failed.
func writeAll(writes []Write) (failed string, err error) {
	stagings := stagingsByFolder{}
	defer stagings.close()
	drafts := make([]draft, len(writes))
	for i, write := range writes {
		drafts[i], err = stagings.stage(write, strconv.Itoa(i))
		if err != nil {
			return write.Path, err
		}
	}
	// Nothing can fail after the last file, so its old content is not needed.
	for i := range len(drafts) - 1 {
		if err := drafts[i].keepOld(); err != nil {
			return writes[i].Path, err
		}
	}
	for i, d := range drafts {
		if err := d.publish(); err != nil {
			for _, earlier := range drafts[:i] {
				earlier.undo()
			}
			return writes[i].Path, err
		}
	}
	return "", nil
}

// stagingsByFolder has one Staging in each folder that is written to.
type stagingsByFolder map[string]*Staging

// stage writes the content of a file, under a name of its own, to the Staging in its folder.
func (all stagingsByFolder) stage(write Write, name string) (d draft, err error) {
	d = draft{path: write.Path, mayReplace: write.Replace}
	if write.Replace {
		d.path = linkTarget(write.Path)
		d.old, err = replaceableFile(d.path)
		if err != nil {
			return d, err
		}
	}
	dir := filepath.Dir(d.path)
	if all[dir] == nil {
		staging, err := NewStaging(dir)
		if err != nil {
			return d, err
		}
		all[dir] = staging
	}
	d.staged = all[dir].staged(name)
	err = writeSynced(d.staged, write.Data)
	if err != nil || d.old == nil {
		return d, err
	}
	return d, os.Chmod(d.staged, d.old.Mode().Perm())
}

func (all stagingsByFolder) close() {
	for _, staging := range all {
		staging.Close()
	}
}

// draft is a file that is staged.
type draft struct {
	staged, path string
	mayReplace   bool
	// old is the file that it replaces, or nil.
	old fs.FileInfo
}

func (d draft) backup() string { return d.staged + ".old" }

// keepOld gives the file that is to be replaced a second name, or copies it where that is not possible.
func (d draft) keepOld() error {
	if d.old == nil {
		return nil
	}
	if err := os.Link(d.path, d.backup()); err == nil {
		return nil
	}
	if err := File(d.path).Save(d.backup()); err != nil {
		return err
	}
	return os.Chmod(d.backup(), d.old.Mode().Perm())
}

func (d draft) publish() error {
	if d.mayReplace {
		return rename(d.staged, d.path)
	}
	return MoveNew(d.staged, d.path)
}

// undo reverses publish. If that fails too, the new file stays, and is whole.
func (d draft) undo() {
	if d.old == nil {
		_ = os.Remove(d.path)
		return
	}
	_ = os.Rename(d.backup(), d.path)
}

// writeSynced writes a new file, and waits until it is on the disk.
func writeSynced(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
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
