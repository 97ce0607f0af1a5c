package spec

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// formatVersion is the newest version of specs and case sets that can be read.
const formatVersion = 1

func specKeys() yamlnode.Keys {
	const time, memory = `write it as "limits: {time: 1s}"`, `write it as "limits: {memory: 256MiB}"`
	return yamlnode.Keys{
		Known: []string{
			"version", "name", "limits", "checker", "raw", "reference", "cases", "input", "validator", "generator",
			"interactor", "passes", "files", "include", "groups", "solutions",
		},
		Mistaken: map[string]string{
			"time": time, "time_limit": time, "timelimit": time, "timeout": time,
			"memory": memory, "memory_limit": memory, "memorylimit": memory,
			"tolerance": `write it as "checker: {tolerance: 1e-6}"`,
			"subtasks":  `did you mean "groups"?`,
			"grader":    `did you mean "include"?`,
			"title":     `did you mean "name"?`,
			"solution":  `did you mean "reference"?`,
			"format":    `did you mean "input"?`,
			"tests":     `did you mean "cases"?`,
		},
	}
}

func limitKeys() yamlnode.Keys {
	return yamlnode.Keys{
		Known:    []string{"time", "memory", "output", "time_multipliers"},
		Mistaken: map[string]string{"time_limit": `did you mean "time"?`, "memory_limit": `did you mean "memory"?`},
	}
}

func programKeys() yamlnode.Keys {
	return yamlnode.Keys{Known: []string{"path", "language", "entry"}, Required: []string{"path"}}
}

// readSpec fills p from its spec, and from the files that go with it.
func (p *loader) readSpec() error {
	root, err := readVersioned(p.Path)
	if err != nil {
		return err
	}
	fields := root.Mapping(specKeys())
	p.readSettings(fields)
	var casePaths []string
	if n, ok := fields["cases"]; ok {
		casePaths = readCasePaths(n, filepath.Dir(p.Path))
	} else if p.home(casesFolder) != "" {
		casePaths = []string{p.home(casesFolder)}
	}
	if err := root.Err(); err != nil {
		return err
	}
	if err := errors.Join(p.findPrograms(), p.loadCases(casePaths)); err != nil {
		return err
	}
	p.Storage.Advice = p.advice()
	p.fillGroups()
	if n, ok := fields["solutions"]; ok {
		p.readExpectations(n)
	}
	return root.Err()
}

func (p *loader) readSettings(fields map[string]yamlnode.Node) {
	dir := filepath.Dir(p.Path)
	if n, ok := fields["name"]; ok {
		p.Name = n.Word()
	}
	if n, ok := fields["limits"]; ok {
		p.readLimits(n)
	}
	if n, ok := fields["checker"]; ok {
		p.Checker = readChecker(n, dir)
	}
	if n, ok := fields["raw"]; ok {
		p.Raw = n.Bool()
		p.Checker.Options.Raw = p.Raw
	}
	if n, ok := fields["reference"]; ok {
		p.Reference = readProgram(n, dir)
	}
	if n, ok := fields["input"]; ok {
		p.Format = syntax.Parse(n)
	}
	if n, ok := fields["validator"]; ok {
		p.Validators = readHelpers(n, dir, validatorKeys())
	}
	if n, ok := fields["generator"]; ok {
		p.Generators = readHelpers(n, dir, generatorKeys())
	}
	if n, ok := fields["groups"]; ok {
		p.readGroups(n)
	}
	p.readKind(fields, dir)
}

// readVersioned refuses a file from a newer gavel before its keys can be called unknown.
func readVersioned(path string) (yamlnode.Node, error) {
	root, err := yamlnode.ReadFile(path)
	if err != nil || !root.IsMapping() {
		return root, err
	}
	for _, pair := range root.Pairs() {
		if pair.Name != "version" {
			continue
		}
		if version := pair.Value.Int(); version > formatVersion {
			return root, pair.Value.Errorf("this file has version %d, and this gavel reads up to version %d", version, formatVersion).
				WithHint("upgrade gavel")
		} else if version < 1 {
			pair.Value.Reject("", "versions start at 1")
		}
	}
	return root, nil
}

func (p *loader) readLimits(n yamlnode.Node) {
	limits := &p.Limits
	fields := n.Mapping(limitKeys())
	if n, ok := fields["time"]; ok {
		limits.Time = n.Duration()
	}
	if n, ok := fields["memory"]; ok {
		limits.Memory = n.Size()
	}
	if n, ok := fields["output"]; ok {
		limits.Output = n.Size()
	}
	if n, ok := fields["time_multipliers"]; ok {
		p.readMultipliers(n)
	}
}

// readProgram reads a path, or a mapping that also has the language or the entry point.
func readProgram(n yamlnode.Node, dir string) *program.Source {
	if !n.IsMapping() {
		return &program.Source{Path: readPath(n, dir)}
	}
	return sourceOf(n.Mapping(programKeys()), "path", dir)
}

func sourceOf(fields map[string]yamlnode.Node, pathKey, dir string) *program.Source {
	var source program.Source
	if n, ok := fields[pathKey]; ok {
		source.Path = readPath(n, dir)
	}
	if n, ok := fields["language"]; ok {
		source.Language = n.Word()
	}
	if n, ok := fields["entry"]; ok {
		source.Entry = n.Word()
	}
	return &source
}

func readCasePaths(n yamlnode.Node, dir string) []string {
	var paths []string
	for _, item := range n.OneOrList() {
		if item.IsMapping() {
			n.Reject("cases go in a YAML file of their own, such as cases/ID/samples.yaml; to judge one, give its folder",
				`in a spec, "cases" lists the paths of folders and files`)
			return nil
		}
		path := readPath(item, dir)
		if !isYAML(path) && extension(path) != ".in" && !isDir(path) {
			item.Reject("an answer is found from the name of its input", "%q is not a folder, a .yaml case set or an .in file", item.Text())
		}
		paths = append(paths, path)
	}
	if paths == nil {
		n.Reject("", `"cases" needs at least one folder or file`)
	}
	return paths
}

// readPath reads the path of something that exists.
func readPath(n yamlnode.Node, dir string) string {
	written := n.Word()
	path := resolve(dir, written)
	switch _, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && strings.Contains(written, `\`):
		n.Reject(`separate folders with "/"`, "%q does not exist", written)
	case errors.Is(err, fs.ErrNotExist):
		n.Reject(cmp.Or(suggestSibling(path), "paths are relative to the folder of the spec"), "%q does not exist", written)
	case err != nil:
		n.Reject("", "%q: %s", written, diag.FileError(path, err).Message)
	}
	return path
}
