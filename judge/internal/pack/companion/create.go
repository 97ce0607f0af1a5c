package companion

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Status is what became of a problem that was received.
type Status string

// These are the statuses. Only Created changes the problem's own files.
const (
	Created Status = "created"
	Exists  Status = "exists"
	Failed  Status = "failed"
)

// Problem describes a problem that was received.
type Problem struct {
	ID, Name, URL string
	Status        Status
	Spec          string // the path of its spec, unless Status is Failed
	Samples       int    // how many were saved as cases
	Interactive   bool
	Source        string // the path of the user's source for it, or "" if there is no template
	SourceIsNew   bool
	Findings      []diag.Finding
}

// create writes a problem into the workspace at root, unless it is there already.
func create(root string, p post) Problem {
	result := Problem{Name: p.Name, URL: p.URL, Interactive: p.Interactive, Status: Exists}
	store.UndoUnfinished(root)
	var err error
	result.ID, result.Spec, err = chooseID(root, p)
	if err == nil && result.Spec == "" {
		err = write(root, p, &result)
	}
	if err != nil {
		result.Status = Failed
		result.Findings = diag.Findings(err)
	}
	return result
}

// chooseID returns an id that is free in any letter case, or the id and the
// spec that the same problem already has.
func chooseID(root string, p post) (id, spec string, err error) {
	taken := map[string]bool{}
	for _, folder := range []string{"problems", "cases", "reference"} {
		dir := filepath.Join(root, folder)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", "", diag.FileError(dir, err)
		}
		for _, entry := range entries {
			name := entry.Name()
			stem := strings.TrimSuffix(name, filepath.Ext(name))
			taken[strings.ToLower(stem)] = true
			path := filepath.Join(dir, name)
			if folder == "problems" && entry.Type().IsRegular() && p.isSourceOf(path) {
				return stem, path, nil
			}
		}
	}
	id = p.id()
	for n := 2; taken[id]; n++ {
		id = p.id() + "-" + strconv.Itoa(n)
	}
	return id, "", nil
}

// isSourceOf reports whether the spec at path was made from this problem. The name must match as well as the address,
// because the problems of a contest may share one address.
func (p post) isSourceOf(path string) bool {
	if !slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(path)) {
		return false
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	data = text.Clean(data)
	named := filepath.Base(path) == p.id()+".yaml" && slug(p.Name) != "" || bytes.Contains(data, []byte(strconv.Quote(p.Name)))
	return named && bytes.Contains(data, []byte(p.sourceLine()))
}

// write creates the problem's files, which appear whole or not at all, and fills in result.
func write(root string, p post, result *Problem) error {
	staging, err := store.NewStaging(root)
	if err != nil {
		return diag.FileError(root, err)
	}
	defer staging.Close()
	cases := "cases/" + result.ID
	statement := "problems/" + result.ID + ".md"
	specFile := "problems/" + result.ID + ".yaml"
	staged := func(name string) string { return filepath.Join(staging.Dir(), name) }
	if err := os.MkdirAll(staged(cases), 0o777); err != nil {
		return diag.FileError(root, err)
	}

	specText, notes := p.spec()
	if _, err := os.Stat(filepath.Join(root, ".gavel", "problem.schema.json")); err == nil {
		specText = "# yaml-language-server: $schema=../.gavel/problem.schema.json\n" + specText
	}
	for name, content := range map[string]string{statement: p.statement(), specFile: specText} {
		if err := store.CreateFile(staged(name), []byte(content)); err != nil {
			return diag.FileError(filepath.Join(root, name), err)
		}
	}
	if p.Interactive {
		p.Tests = nil
	}
	if err := saveSamples(staged(specFile), staged(cases), p.Tests); err != nil {
		return err
	}
	_, err = staging.Publish(context.Background(), []string{cases, statement, specFile}, "send the problem again")
	if err != nil {
		return err
	}
	result.Status = Created
	result.Spec = filepath.Join(root, specFile)
	result.Samples = len(p.Tests)
	for _, note := range notes {
		finding := diag.Finding{Severity: diag.SeverityNote, Pos: diag.Pos{File: result.Spec}, Message: note}
		result.Findings = append(result.Findings, finding)
	}
	return nil
}

// saveSamples puts all samples in one case set or all in files of their own,
// since a mixture would not keep their order.
func saveSamples(specPath, dir string, tests samples) error {
	const set, mostInline = "samples", 30
	loaded, err := spec.Load(specPath, filepath.Dir(specPath))
	if err != nil {
		return err
	}
	inline := len(tests) <= mostInline
	for i := 0; inline && i < len(tests); i++ {
		c := spec.NewCase{Set: set, Name: strconv.Itoa(i + 1), Input: []byte(tests[i].Input), MayRepeat: true}
		if answer := tests[i].Output; answer != nil {
			c.Answer = []byte(*answer)
		}
		// The folder was just created, so there is no other writer to wait for.
		saved, err := spec.Save(context.Background(), loaded, c)
		if err != nil {
			return err
		}
		inline = filepath.Ext(saved.Path) != ".in"
	}
	if inline {
		return nil
	}
	if err := os.RemoveAll(dir); err != nil { // it holds only what was just saved
		return err
	}
	for i, test := range tests {
		base := filepath.Join(dir, set, strconv.Itoa(i+1))
		if err := store.CreateFile(base+".in", []byte(test.Input)); err != nil {
			return err
		}
		if test.Output == nil {
			continue
		}
		if err := store.CreateFile(base+".ans", []byte(*test.Output)); err != nil {
			return err
		}
	}
	return nil
}
