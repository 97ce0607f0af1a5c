package engine

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// workDir is a private folder in which a program is handed files, and leaves its own. It is made
// only when it is first needed, since most runs have no use for one.
type workDir struct {
	cache *store.Cache
	// dir is "" until the folder has been made.
	dir string
	// size is the disk space of the files that gavel put there, which the program is not charged for.
	size units.Size
	// inMemory means that the folder is not on the cache's disk.
	inMemory bool
}

// newWorkDir returns the working folder of a program on a case. If the case has only small files, and the run gets a file
// system of its own, the folder is in memory, as it is for a case with no files.
func (e *Engine) newWorkDir(c problem.Case, call invocation) *workDir {
	d := &workDir{cache: e.Cache}
	if !hasOnlySmallFiles(c) || !e.Sandbox.Enforced().Layers.Has(sandbox.Namespaces) {
		return d
	}
	const spare = units.GiB // A program can pass its limit before it is stopped.
	d.dir = e.Cache.MemoryScratch(spare + units.Size(e.Sandbox.Jobs())*e.sandboxLimits(call).Disk)
	d.inMemory = d.dir != ""
	return d
}

// hasOnlySmallFiles reports whether a case has files, and they are known to be too small to count toward a memory limit.
func hasOnlySmallFiles(c problem.Case) bool {
	const mostFiles, small = 16, int64(64 * units.KiB)
	count := len(c.Files) + len(c.OutputFiles)
	return count > 0 && count <= mostFiles &&
		!slices.ContainsFunc(c.Files, func(file problem.File) bool { return file.Content.Size() > small }) &&
		!slices.ContainsFunc(c.OutputFiles, func(file problem.OutputFile) bool { return file.Answer == nil || file.Answer.Size() > small })
}

// create makes the folder, unless it is there.
func (d *workDir) create() (err error) {
	if d.dir == "" {
		d.dir, err = d.cache.Scratch()
	}
	return err
}

func (d *workDir) remove() {
	if d.dir != "" {
		store.RemoveAll(d.dir)
	}
}

// checkRoom returns an error if the folder's disk is full. A program that wrote
// there may then have failed, or left half a file, through no fault of its own.
func (d *workDir) checkRoom() error {
	if d == nil || d.dir == "" || d.inMemory {
		return nil
	}
	return d.cache.CheckRoom()
}

func (d *workDir) path(name string) string { return filepath.Join(d.dir, name) }

// put writes a file in place of whatever has its name.
func (d *workDir) put(name string, content store.Blob) error {
	if d.dir != "" {
		if err := store.RemoveAll(d.path(name)); err != nil {
			return err
		}
	}
	return d.add(name, content)
}

// add writes a file whose name is free.
func (d *workDir) add(name string, content store.Blob) error {
	if err := d.create(); err != nil {
		return err
	}
	d.size += units.Size(content.Size()) + units.MiB
	return content.Save(d.path(name))
}

// putStartingFiles writes the [startingFiles] to a folder that is still empty.
func (d *workDir) putStartingFiles(rules problem.Judging, p *program.Program, c problem.Case) error {
	files := startingFiles(rules, p, c)
	if len(files) > len(c.Files) { // One of the case's files may have to replace one of the program's.
		for _, file := range files {
			if err := d.put(file.Name, file.Content); err != nil {
				return err
			}
		}
		return nil
	}
	for _, file := range files {
		if err := d.add(file.Name, file.Content); err != nil {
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

// take moves a file's content to w. The program that left the file is not trusted, so a link, a
// pipe or a folder counts as no file.
func (d *workDir) take(name string, w io.Writer) (found bool, err error) {
	root, err := os.OpenRoot(d.dir)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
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
