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
	return WriteAll(Write{Path: path, Data: data, Replace: true})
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

// writeAll stages all the files, and only then gives them their names. With an error, it returns the path that failed.
func writeAll(writes []Write) (failed string, err error) {
	stagings := stagingsByFolder{}
	defer stagings.close()
	files := make([]stagedFile, len(writes))
	for i, write := range writes {
		files[i], err = stagings.stage(write, strconv.Itoa(i))
		if err != nil {
			return write.Path, err
		}
	}
	// Nothing can fail after the last file, so its old content is not needed.
	for i := range len(files) - 1 {
		if err := files[i].keepOld(); err != nil {
			return writes[i].Path, err
		}
	}
	for i, f := range files {
		if err := f.publish(); err != nil {
			for _, earlier := range files[:i] {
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
func (all stagingsByFolder) stage(write Write, name string) (f stagedFile, err error) {
	f = stagedFile{path: write.Path, mayReplace: write.Replace}
	if write.Replace {
		f.path = WithoutLinks(write.Path)
		f.old, err = replaceableFile(f.path)
		if err != nil {
			return f, err
		}
	}
	dir := filepath.Dir(f.path)
	if all[dir] == nil {
		staging, err := NewStaging(dir)
		if err != nil {
			return f, err
		}
		all[dir] = staging
	}
	f.staged = all[dir].staged(name)
	err = writeSynced(f.staged, write.Data)
	if err != nil || f.old == nil {
		return f, err
	}
	return f, os.Chmod(f.staged, f.old.Mode().Perm())
}

func (all stagingsByFolder) close() {
	for _, staging := range all {
		staging.Close()
	}
}

// stagedFile is a user's file whose content is in a Staging, and that does not have its name yet.
type stagedFile struct {
	// staged is where the content is, and path is where it goes.
	staged, path string
	mayReplace   bool
	// old is the file that it replaces, or nil.
	old fs.FileInfo
}

func (f stagedFile) backup() string { return f.staged + ".old" }

// keepOld gives the file that is to be replaced a second name, or copies it where that is not possible.
func (f stagedFile) keepOld() error {
	if f.old == nil {
		return nil
	}
	if err := os.Link(f.path, f.backup()); err == nil {
		return nil
	}
	if err := File(f.path).Save(f.backup()); err != nil {
		return err
	}
	return os.Chmod(f.backup(), f.old.Mode().Perm())
}

func (f stagedFile) publish() error {
	if f.mayReplace {
		return rename(f.staged, f.path)
	}
	return MoveNew(f.staged, f.path)
}

// undo reverses publish. If that fails too, the new file stays, and is whole.
func (f stagedFile) undo() {
	if f.old == nil {
		_ = os.Remove(f.path)
		return
	}
	_ = os.Rename(f.backup(), f.path)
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
