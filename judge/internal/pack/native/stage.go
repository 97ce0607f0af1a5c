package native

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// stage is a temporary workspace inside the real one, in which a problem is put together. The names that its methods
// take are relative to the workspace, with slashes.
type stage struct {
	root string // the real workspace
	dir  string
	id   string
	// err is the first error. Once it is set nothing more is saved, so the steps need not check each file.
	err error
	// newFolders are the folders of the real workspace that are to be removed again unless the problem is published.
	newFolders []string
}

func newStage(root, id string) (*stage, error) {
	s := &stage{root: root, id: id}
	for _, folder := range []string{"problems", "cases", "reference"} {
		if err := s.makeFolder(filepath.Join(root, folder)); err != nil {
			s.close()
			return nil, err
		}
	}
	dir, err := os.MkdirTemp(root, ".gavel-import-")
	if err != nil {
		s.close()
		return nil, diag.FileError(root, err)
	}
	s.dir = dir
	return s, nil
}

// makeFolder is os.MkdirAll that records which folders are new.
func (s *stage) makeFolder(dir string) error {
	if exists(dir) {
		return nil
	}
	if err := s.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return diag.FileError(dir, err)
	}
	s.newFolders = append(s.newFolders, dir)
	return nil
}

// close removes the stage. If the problem was not published, the workspace is left as it was before.
func (s *stage) close() {
	_ = os.RemoveAll(s.dir)
	for _, dir := range slices.Backward(s.newFolders) {
		_ = os.Remove(dir) // a folder that someone else has put a file in stays
	}
}

// problemFolder is the folder beside the spec, for the problem's own programs.
func (s *stage) problemFolder() string { return "problems/" + s.id }

func (s *stage) specFile() string { return s.problemFolder() + ".yaml" }

// path returns where a file of the stage is on disk.
func (s *stage) path(name string) string { return filepath.Join(s.dir, name) }

// record keeps err if it is the first error.
func (s *stage) record(err error) { s.err = cmp.Or(s.err, err) }

func (s *stage) save(name string, content store.Blob) {
	if s.err == nil {
		s.err = content.Save(s.path(name))
	}
}

// saveYAML saves a value under a comment that tells editors its schema.
func (s *stage) saveYAML(name, schema string, value any) {
	var out bytes.Buffer
	toRoot := strings.Repeat("../", strings.Count(name, "/"))
	fmt.Fprintf(&out, "# yaml-language-server: $schema=%s.gavel/%s.schema.json\n", toRoot, schema)
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	s.record(encoder.Encode(value))
	s.record(encoder.Close())
	s.save(name, store.Bytes(out.Bytes()))
}

// check loads the staged problem, and compares it with the cases and the number of solutions that it should have.
func (s *stage) check(cases []problem.Case, solutions int) error {
	p, err := spec.Load(s.path(s.specFile()), s.dir)
	if err != nil {
		return err
	}
	if len(p.Cases) != len(cases) || len(p.Solutions) != solutions {
		return fmt.Errorf("it has %d of %d cases and %d of %d solutions", len(p.Cases), len(cases), len(p.Solutions), solutions)
	}
	for i, got := range p.Cases {
		want := cases[i]
		sameText := SameContent(&got.Input, &want.Input) && SameContent(got.Answer, want.Answer)
		if got.Name != want.Name || got.IsSample() != want.IsSample() || !sameText {
			return fmt.Errorf("the case %s has changed", want.Name)
		}
	}
	return nil
}

// publish moves the problem into the real workspace, and returns the paths that it created. The spec is moved last,
// because the problem exists as soon as its spec does. If one move fails, the earlier ones are undone.
func (s *stage) publish() ([]string, error) {
	var created []string
	for _, name := range []string{"cases/" + s.id, "reference/" + s.id, s.problemFolder(), s.problemFolder() + ".md", s.specFile()} {
		target := filepath.Join(s.root, name)
		moved, err := move(s.path(name), target)
		if err != nil {
			for _, path := range created {
				_ = os.RemoveAll(path)
			}
			if errors.Is(err, fs.ErrExist) {
				return nil, diag.Errorf(diag.Pos{File: target}, "already exists, so nothing was written").
					WithHint("choose another id with --id")
			}
			return nil, diag.FileError(target, err)
		}
		if moved {
			created = append(created, target)
		}
	}
	s.newFolders = nil
	slices.Reverse(created)
	return created, nil
}

// move moves a file or a folder without replacing anything. It returns false if there is nothing to move.
func move(from, to string) (bool, error) {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if info.IsDir() {
		return true, os.Rename(from, to) // os.Rename never replaces a folder
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return false, err
	}
	return true, store.CreateFile(to, data)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// SameContent reports whether two blobs are both nil, or can both be read and hold the same bytes.
func SameContent(a, b *store.Blob) bool {
	if a == nil || b == nil {
		return a == b
	}
	same, err := a.Equal(*b)
	return err == nil && same
}
