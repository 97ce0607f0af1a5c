package engine

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// workDir is a private folder in which a program is handed files, and leaves its own. It is made
// only when it is first needed, since most runs have no use for one.
type workDir struct {
	cache *store.Cache
	// dir is "" until the folder has been made.
	dir string
	// subfolder, if it is set, is where in dir files are put and taken.
	subfolder string
	// size is the disk space of the files that gavel put there, which the program is not charged for.
	size units.Size
	// memory is nil if the folder is on the cache's disk.
	memory *memoryDir
}

// create makes the folder, unless it is there.
func (d *workDir) create() (err error) {
	if d.memory != nil {
		d.memory.isReadAfterwards = true
	} else if d.dir == "" {
		d.dir, err = d.cache.Scratch()
	}
	return err
}

func (d *workDir) remove() {
	if d.memory != nil {
		d.memory.close()
	} else if d.dir != "" {
		store.RemoveAll(d.dir)
	}
}

// checkRoom returns an error if the folder's disk is full. A program that wrote
// there may then have failed, or left half a file, through no fault of its own.
func (d *workDir) checkRoom() error {
	if d == nil || d.dir == "" {
		return nil
	}
	return d.cache.CheckRoom()
}

func (d *workDir) path(name string) string { return filepath.Join(d.dir, d.subfolder, name) }

// put writes a file in place of whatever has its name.
func (d *workDir) put(name string, content store.Blob) error {
	d.size += units.Size(content.Size()) + units.MiB
	if d.memory != nil {
		return d.memory.add(name, content)
	}
	if err := d.create(); err != nil {
		return err
	}
	if err := store.RemoveAll(d.path(name)); err != nil {
		return err
	}
	return content.Save(d.path(name))
}

// putStartingFiles writes the [startingFiles].
func (d *workDir) putStartingFiles(rules problem.Judging, p *program.Program, c problem.Case) error {
	for _, file := range startingFiles(rules, p, c) {
		if err := d.put(file.Name, file.Content); err != nil {
			return err
		}
	}
	return nil
}

// startingFiles lists what a submission or a validator finds when it starts on a case: the
// case's files and, if the problem says so, the program's own data files before them.
func startingFiles(rules problem.Judging, p *program.Program, c problem.Case) []problem.File {
	// A folder of scripts is run in place, and so finds its files by itself.
	if !rules.DataFilesInWorkDir || p.Bundle == nil || p.LanguageID() == program.Scripts {
		return c.Files
	}
	var files []problem.File
	for _, file := range p.Bundle.Files {
		if p.Bundle.IsData(file) {
			files = append(files, problem.File{Name: file.Name, Content: store.Bytes(file.Data)})
		}
	}
	return append(files, c.Files...)
}

// open gives access to what a program has left in the folder, even if it took away the folder's permissions.
func (d *workDir) open() (*os.Root, error) {
	dir := d.dir
	if d.memory != nil {
		dir = d.memory.path()
	}
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrPermission) {
		_ = os.Chmod(dir, 0o700) // If this fails, so does the second try.
		return os.OpenRoot(dir)
	}
	return root, err
}

// take moves a file's content to w. The program that left the file is not trusted, so a link, a
// pipe or a folder counts as no file.
func (d *workDir) take(name string, w io.Writer) (found bool, err error) {
	root, err := d.open()
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	name = filepath.Join(d.subfolder, name)
	info, err := root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return false, nil
	}
	if err := copyFile(root, name, w); err != nil {
		return false, err
	}
	return true, root.Remove(name)
}

// copyFile copies a regular file to w, even if the program that left it gave it no permissions.
func copyFile(root *os.Root, name string, w io.Writer) error {
	file, err := root.Open(name)
	if errors.Is(err, fs.ErrPermission) {
		_ = root.Chmod(name, 0o600) // If this fails, so does the second try.
		file, err = root.Open(name)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// takeBytes is take into memory. It returns nil if there is no file, and never for an empty one.
func (d *workDir) takeBytes(name string) ([]byte, error) {
	content := bytes.NewBuffer([]byte{})
	found, err := d.take(name, content)
	if err != nil || !found {
		return nil, err
	}
	return content.Bytes(), nil
}
