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
	"github.com/gavel-judge/gavel/judge/internal/format"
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
	// Settings give the case its arguments, its files and its exit status. Their other fields are not saved.
	Settings problem.Settings
	// Why is one line for whoever reads the case.
	Why string
	// Recipe, if set, makes the Input from the format. It is saved in place of a large one.
	Recipe *generate.Options
	// RecipeGroup names the group whose format the Recipe is for. It is "" for the problem's own format.
	RecipeGroup string
	// Groups name the groups that the case is in. No glob of the spec puts it in any other.
	Groups []string
	// MayRepeat lets the case be saved even if another case has the same input.
	MayRepeat bool
	// Generate, if set, gives a generated case its input, so that Save can compare that with this one.
	// Without it, only their recipes are compared.
	Generate func(context.Context, problem.Case) (problem.Case, error)

	// settings are the Settings, once Save has read their files.
	settings savedSettings
	// namesGroups is set by Save if the problem has groups.
	namesGroups bool
	// recipeFormat is set by Save to the format that RecipeGroup stands for.
	recipeFormat *format.Format
}

// isSmall reports whether the case is saved as text inside a case set.
func (c NewCase) isSmall() bool { return len(c.Input)+len(c.Answer) <= maxInline }

// NameIn returns the whole name that the case gets in a problem, except for any number that Save adds to it.
func (c NewCase) NameIn(p *problem.Problem) (string, error) {
	dir, err := CaseFolder(p)
	return namePrefix(p, dir, c.Set) + c.Name, err
}

// namePrefix returns how the names of the cases in a set start.
func namePrefix(p *problem.Problem, dir, set string) string {
	if len(p.Storage.CaseRoots) > 1 {
		return filepath.Base(dir) + "/" + set + "/"
	}
	return set + "/"
}

// Saved is where a case went.
type Saved struct {
	Name, Path string
	// Groups name the groups that the case has joined.
	Groups []string
	// Existed means that nothing was written, because this case already had the input.
	Existed bool
}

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

// CheckCanSave finds out whether Save could add a case of any size to a set. It changes none of the cases.
func CheckCanSave(p *problem.Problem, set string) error {
	dir, err := CaseFolder(p)
	if err != nil {
		return err
	}
	if err := store.CheckFolderWritable(dir); err != nil {
		return err
	}
	if err := store.CheckFolderWritable(filepath.Join(dir, set)); err != nil {
		return err
	}
	if p.Storage.IsPlainFolder {
		return nil // In a plain folder, every case gets files of its own.
	}
	return store.CheckFileWritable(caseSetPath(dir, set))
}

// Save adds a case to the end of a set, leaving all that the file had as it was.
// A case that is large, or that YAML would not give back exactly, gets files of its own.
// The problem p does not change: load it again to judge the new case.
// It is for the caller to compare the input with p's cases. Save compares it with those saved since p was loaded.
func Save(ctx context.Context, p *problem.Problem, c NewCase) (Saved, error) {
	dir, err := CaseFolder(p)
	if err != nil {
		return Saved{}, err
	}
	c, err = c.withGroupsOf(ctx, p)
	if err != nil {
		return Saved{}, err
	}
	c.settings, err = newSavedSettings(c.Settings)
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
	current, err := findCases(p.Whole(), p.Storage.CaseRoots, &warnings{})
	if err != nil {
		return Saved{}, err
	}
	duplicate, err := findAddedDuplicate(ctx, p, current.cases, c)
	if err != nil {
		return Saved{}, err
	}
	if duplicate != nil {
		return Saved{Name: duplicate.Name, Path: duplicate.Pos.File, Groups: problem.GroupNames(duplicate.Groups), Existed: true}, nil
	}
	prefix := namePrefix(p, dir, c.Set)
	c.Name = freeName(current.cases, prefix, filepath.Join(dir, c.Set), c.Name)
	path, err := writeCase(p, dir, c)
	if err != nil {
		return Saved{}, err
	}
	return Saved{Name: prefix + c.Name, Path: path, Groups: c.Groups}, nil
}

// findAddedDuplicate returns a case that was saved since p was loaded and has the new case's input, or nil.
func findAddedDuplicate(ctx context.Context, p *problem.Problem, current []problem.Case, c NewCase) (*problem.Case, error) {
	if c.MayRepeat {
		return nil, nil
	}
	loaded := map[string]bool{}
	for _, old := range p.Cases {
		loaded[old.Name] = true
	}
	input := store.Bytes(c.Input)
	if !p.Raw {
		input = input.Cleaned()
	}
	for _, added := range current {
		if loaded[added.Name] || !added.GivesTheSame(c.Settings) {
			continue
		}
		same, err := c.hasInputOf(ctx, p, added, input)
		if err != nil {
			return nil, err
		}
		if same {
			return &added, nil
		}
	}
	return nil, nil
}

// hasInputOf reports whether another case has the new one's input, which is given as it would be read back.
func (c NewCase) hasInputOf(ctx context.Context, p *problem.Problem, other problem.Case, input store.Blob) (bool, error) {
	if other.Recipe == nil {
		return input.Equal(other.Input)
	}
	if c.Generate == nil {
		if c.Recipe == nil || other.Recipe.Generator != nil {
			return false, nil
		}
		otherFormat, _ := p.Whole().GeneratingFormat(other)
		return otherFormat == c.recipeFormat && recipeEntry(*c.Recipe, "") == recipeEntry(other.Recipe.Options, ""), nil
	}
	generated, err := c.Generate(ctx, other)
	if err != nil {
		return false, err
	}
	return input.Equal(generated.Input)
}

// freeName returns a name that no case has after prefix: the wanted one, or else that with a number.
// It also passes over a name whose description, groups or sidecars are still in the set's folder, after the case was deleted.
func freeName(cases []problem.Case, prefix, setFolder, wanted string) string {
	for n := 1; ; n++ {
		name := strings.TrimPrefix(wanted+"_"+strconv.Itoa(n), "_")
		if n == 1 && wanted != "" {
			name = wanted
		}
		taken := slices.ContainsFunc(cases, func(c problem.Case) bool { return strings.EqualFold(c.Name, prefix+name) })
		base := filepath.Join(setFolder, name)
		hasSidecar := slices.ContainsFunc(sidecarKeys(), func(key string) bool { return exists(base + "." + key) })
		if !taken && !hasSidecar && !exists(base+".desc") && !exists(base+groupsExtension) {
			return name
		}
	}
}

// writeCase writes a case to its set in dir if it can, and else to files of its own. It returns
// the path that it wrote.
func writeCase(p *problem.Problem, dir string, c NewCase) (path string, err error) {
	small := c.isSmall()
	if small {
		c.Recipe = nil
	}
	if p.Storage.IsPlainFolder || !small && c.Recipe == nil || !c.settings.fitInCaseSet() {
		return writeCaseFiles(dir, c)
	}
	path = caseSetPath(dir, c.Set)
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", diag.FileError(path, err)
	}
	after, ok := appendCase(before, c, p.Raw)
	if !ok {
		return writeCaseFiles(dir, c)
	}
	return path, store.ReplaceFile(path, after)
}

// caseSetPath returns the file of a set, which need not exist yet.
func caseSetPath(dir, set string) string {
	path := filepath.Join(dir, set+".yml")
	if exists(path) {
		return path
	}
	return filepath.Join(dir, set+".yaml")
}

// writeCaseFiles writes a case as SET/NAME.in and the files that go with it. It returns the input's path.
func writeCaseFiles(dir string, c NewCase) (path string, err error) {
	base := filepath.Join(dir, c.Set, c.Name)
	path = base + ".in"
	// The sidecars and the groups go first, since without them the input is another case. The input is next:
	// alone it is a case, while an answer alone is an error.
	writes := c.settings.sidecars(base)
	if c.namesGroups {
		writes = append(writes, store.Write{Path: base + groupsExtension, Data: []byte(GroupsEntry(c.Groups) + "\n")})
	}
	writes = append(writes, store.Write{Path: path, Data: c.Input})
	if c.Answer != nil {
		writes = append(writes, store.Write{Path: base + ".ans", Data: c.Answer})
	}
	if c.Why != "" {
		writes = append(writes, store.Write{Path: base + ".desc", Data: []byte(c.Why + "\n")})
	}
	return path, store.WriteAll(writes...)
}
