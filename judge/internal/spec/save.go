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
	Set string
	// Name gets a number added if it is taken. If it is empty, the number is the whole name.
	Name  string
	Input []byte
	// Answer is nil if the reference is to give it.
	Answer []byte
	// Why is one line for whoever reads the case.
	Why string
	// Recipe, if set, makes the Input from the format. It is saved in place of a large one.
	Recipe *generate.Options
}

// Saved is where a case went.
type Saved struct{ Name, Path string }

// maxInline is the most text that is pleasant to have inside a case set.
const maxInline = 4096

// CheckName refuses what cannot be the name of a set or a case.
func CheckName(name string) (string, error) {
	if name == "" || len(name) > 100 || strings.ContainsAny(name, `/\`) || isIgnored(name) || text.Visible(name) != name {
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

// CaseFolder returns the folder that new cases go in, which need not exist yet.
func CaseFolder(p *problem.Problem) (string, error) {
	if err := CheckWritable(p); err != nil {
		return "", err
	}
	for _, path := range p.Storage.CaseRoots {
		_, err := os.Stat(path)
		if isDir(path) || errors.Is(err, fs.ErrNotExist) {
			return path, nil
		}
	}
	return "", diag.Errorf(diag.Pos{File: p.Path}, "the problem has no folder to save a case in").
		WithHint(`name a folder under "cases:" in the spec`)
}

// Save adds a case to the end of a set, leaving all that the file had as it was.
// A case that is large, or that YAML would not give back exactly, gets files of its own.
// The problem p does not change: load it again to judge the new case.
func Save(ctx context.Context, p *problem.Problem, c NewCase) (Saved, error) {
	dir, err := CaseFolder(p)
	if err != nil {
		return Saved{}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Saved{}, diag.FileError(dir, err)
	}
	unlock, err := store.Lock(ctx, dir)
	if errors.Is(err, context.Canceled) {
		return Saved{}, err
	}
	if err != nil {
		return Saved{}, diag.FileError(dir, err)
	}
	defer unlock()

	// The cases are read again, because another gavel may have saved one since p was loaded.
	current, err := findCases(p.Path, p.Storage.CaseRoots, p.InputRules, &warnings{})
	if err != nil {
		return Saved{}, err
	}
	prefix := c.Set + "/"
	if len(p.Storage.CaseRoots) > 1 {
		prefix = filepath.Base(dir) + "/" + prefix
	}
	c.Name = freeName(current.cases, prefix, c.Name)
	path, err := writeCase(p, dir, c)
	if err != nil {
		return Saved{}, diag.FileError(path, err)
	}
	return Saved{Name: prefix + c.Name, Path: path}, nil
}

// freeName returns a name that no case has after prefix: the wanted one, or else that with a number.
func freeName(cases []problem.Case, prefix, wanted string) string {
	for n := 1; ; n++ {
		name := strings.TrimPrefix(wanted+"_"+strconv.Itoa(n), "_")
		if n == 1 && wanted != "" {
			name = wanted
		}
		if !slices.ContainsFunc(cases, func(c problem.Case) bool { return strings.EqualFold(c.Name, prefix+name) }) {
			return name
		}
	}
}

// writeCase writes a case to its set in dir if it can, and else to files of its own. It returns
// the path that it wrote, or failed to write.
func writeCase(p *problem.Problem, dir string, c NewCase) (path string, err error) {
	small := len(c.Input)+len(c.Answer) <= maxInline
	if small {
		c.Recipe = nil
	}
	hasSpec := !isDir(p.Path)
	if !hasSpec || !small && c.Recipe == nil {
		return writeCaseFiles(dir, c)
	}
	path = filepath.Join(dir, c.Set+".yml")
	if !exists(path) {
		path = filepath.Join(dir, c.Set+".yaml")
	}
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	after, ok := appendCase(before, c, p.Raw)
	if !ok {
		return writeCaseFiles(dir, c)
	}
	return path, store.ReplaceFile(path, after)
}

// writeCaseFiles writes a case as SET/NAME.in and the files that go with it. It returns the input's path.
func writeCaseFiles(dir string, c NewCase) (path string, err error) {
	base := filepath.Join(dir, c.Set, c.Name)
	path = base + ".in"
	// The input goes first: alone it is a case, while an answer alone is an error.
	if err := store.CreateFile(path, c.Input); err != nil {
		return path, err
	}
	if c.Answer != nil {
		if err := store.CreateFile(base+".ans", c.Answer); err != nil {
			return path, err
		}
	}
	if c.Why == "" {
		return path, nil
	}
	return path, store.CreateFile(base+".desc", []byte(c.Why+"\n"))
}
