package spec

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// NewCase is a case to be saved.
type NewCase struct {
	Set    string
	Name   string // a number is added if it is taken, and stands for an empty one
	Input  []byte
	Answer []byte // nil to leave it to the reference
	Why    string // one line, for whoever reads the case
	// Recipe, if set, makes the Input from the format. It is saved in place of a large one.
	Recipe *generate.Options
}

// Saved is where a case went.
type Saved struct{ Name, Path string }

// maxInline is the most text that is pleasant to have inside a case set.
const maxInline = 4096

// CheckName refuses what cannot be the name of a set or a case.
func CheckName(name string) (string, error) {
	if name == "" || len(name) > 100 || strings.ContainsAny(name, `/\`) || isLitter(name) || text.Visible(name) != name {
		return "", fmt.Errorf("%q cannot be a name: it must do as a file's name, and not start with a dot", name)
	}
	return name, nil
}

// CheckWritable refuses a problem that is another tool's package.
func CheckWritable(p *problem.Problem) error {
	if !p.Storage.ReadOnly {
		return nil
	}
	return diag.Errorf(diag.Pos{}, "%s is a package (%s), and gavel never writes into one", p.ID, p.Storage.Label).
		WithHint(`"gavel import" makes a problem of it that can be changed`)
}

// CaseFolder is where new cases go.
func CaseFolder(p *problem.Problem) (string, error) {
	if err := CheckWritable(p); err != nil {
		return "", err
	}
	for _, path := range p.Storage.CaseRoots {
		if _, err := os.Stat(path); isDir(path) || errors.Is(err, fs.ErrNotExist) {
			return path, nil
		}
	}
	return "", diag.Errorf(diag.Pos{File: p.Path}, "the problem has no folder to save a case in").
		WithHint(`name a folder under "cases:" in the spec`)
}

// Save adds a case to the end of a set, leaving all that the file had as it was.
// One that is large, or that YAML would not give back exactly, gets files of its own.
func Save(p *problem.Problem, c NewCase) (Saved, error) {
	dir, err := CaseFolder(p)
	if err != nil {
		return Saved{}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Saved{}, diag.FileError(dir, err)
	}
	unlock, err := store.Lock(context.Background(), dir)
	if err != nil {
		return Saved{}, diag.FileError(dir, err)
	}
	defer unlock()
	// Another gavel may have saved since this problem was loaded.
	current := &loader{Problem: new(*p)}
	if err := current.loadCases(p.Storage.CaseRoots); err != nil {
		return Saved{}, err
	}
	prefix := c.Set + "/"
	if len(p.Storage.CaseRoots) > 1 {
		prefix = filepath.Base(dir) + "/" + prefix
	}
	c.Name = current.freeName(prefix, c.Name)
	path, err := current.saveIn(dir, c)
	if err != nil {
		return Saved{}, diag.FileError(path, err)
	}
	return Saved{prefix + c.Name, path}, nil
}

func (p *loader) freeName(prefix, wanted string) string {
	for n := 1; ; n++ {
		name := strings.TrimPrefix(wanted+"_"+strconv.Itoa(n), "_")
		if n == 1 && wanted != "" {
			name = wanted
		}
		if !slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return strings.EqualFold(c.Name, prefix+name) }) {
			return name
		}
	}
}

func (p *loader) saveIn(dir string, c NewCase) (path string, err error) {
	if path = filepath.Join(dir, c.Set+".yml"); !exists(path) {
		path = filepath.Join(dir, c.Set+".yaml")
	}
	small := len(c.Input)+len(c.Answer) <= maxInline
	if small {
		c.Recipe = nil
	}
	if !isDir(p.Path) && (small || c.Recipe != nil) {
		before, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return path, err
		}
		if after, ok := appendCase(before, c, p.Raw); ok {
			return path, store.ReplaceFile(path, after)
		}
	}
	base := filepath.Join(dir, c.Set, c.Name)
	// The input goes first: alone it is a case, while an answer alone is an error.
	err = store.CreateFile(base+".in", c.Input)
	if err == nil && c.Answer != nil {
		err = store.CreateFile(base+".ans", c.Answer)
	}
	if err == nil && c.Why != "" {
		err = store.CreateFile(base+".desc", []byte(c.Why+"\n"))
	}
	return base + ".in", err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
