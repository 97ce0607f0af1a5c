package icpc

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	argumentKeys = `args input_validator_args output_validator_args input_validator_flags output_validator_flags
		input_visualizer_args output_visualizer_args full_feedback `
	legacyKeys = "on_reject grading grader_flags accept_score reject_score range "
	groupKeys  = argumentKeys + legacyKeys + "max_score score_aggregation require_pass scoring static_validation_score static_validator_args static_validation"
	caseKeys   = argumentKeys + "hint description"
)

// folder is data/ or one below it.
type folder struct {
	name     string // below data/
	pos      diag.Pos
	declared bool   // it has a file of settings
	own, all fields // all has those that it inherits too
	items    []item
}

// item is a case, or else a folder.
type item struct {
	one    problem.Case
	folder *folder
}

func (f *folder) cases() (all []problem.Case) {
	for _, it := range f.items {
		if it.folder != nil {
			all = append(all, it.folder.cases()...)
		} else {
			all = append(all, it.one)
		}
	}
	return all
}

// sets reports whether the folder, or one below it, has any of some keys.
func (f *folder) sets(keys string) bool {
	_, ok := f.own.first(strings.Fields(keys)...)
	return ok || slices.ContainsFunc(f.items, func(it item) bool { return it.folder != nil && it.folder.sets(keys) })
}

func (l *loader) readData() {
	root := l.openFolder("", nil)
	base := l.settings(root.all)
	l.Checker.Options = *cmp.Or(base.Comparer, &compare.Options{})
	var selfTests []*folder
	for _, e := range l.list(l.path("data")) {
		switch {
		case !e.isDir && path.Ext(e.name) == ".in":
			l.skip(e.path, "cases belong in data/sample or data/secret")
		case !e.isDir:
		case e.name == "sample" || e.name == "secret":
			if f := l.walk(e.name, root.all); len(f.cases()) > 0 {
				root.items = append(root.items, item{folder: f})
			}
		case slices.Contains([]string{"invalid_input", "invalid_output", "valid_output", "bad"}, strings.TrimSuffix(e.name, "s")):
			selfTests = append(selfTests, l.walk(e.name, root.all))
		default:
			l.skip(e.path, "only sample, secret, invalid_input, invalid_output and valid_output are read")
		}
	}
	l.Cases = root.cases()
	l.shareSettings()
	for _, f := range selfTests {
		l.addSelfTests(f)
	}
	l.addSampleOutputs()
	if unanswered := slices.IndexFunc(l.Cases, func(c problem.Case) bool { return c.Answer == nil }); unanswered >= 0 && l.NeedsAnswers() {
		l.warn(l.Cases[unanswered].Pos, "", "it has no .ans file; for each such case the answer is an accepted solution's output")
	}
	if has(l.Path, "generators/generators.yaml") && !slices.ContainsFunc(l.Cases, func(c problem.Case) bool { return !c.Public }) {
		l.warn(diag.Pos{File: l.path("generators/generators.yaml")}, `"bt generate" writes them`, "the secret cases are only described here, so none is judged")
	}
	l.readScoring(root)
}

// shareSettings makes the last case's settings the problem's: the last group tends to allow the most.
func (l *loader) shareSettings() {
	if len(l.Cases) == 0 {
		return
	}
	l.Checker.Options = *cmp.Or(l.Cases[len(l.Cases)-1].Comparer, &l.Checker.Options)
	for i, c := range l.Cases {
		if c.Comparer != nil && *c.Comparer == l.Checker.Options {
			l.Cases[i].Comparer = nil
		}
	}
	l.Defaults = l.Cases[len(l.Cases)-1].Settings
}

func (l *loader) openFolder(name string, inherited fields) *folder {
	f := &folder{name: name, pos: diag.Pos{File: l.path("data", name)}, own: fields{}}
	for _, file := range []string{"testdata.yaml", "test_group.yaml"} {
		if has(l.path("data", name), file) {
			f.declared, f.pos.File = true, l.path("data", name, file)
			maps.Copy(f.own, l.known(l.mapping(f.pos.File), groupKeys))
		}
	}
	f.all = inherit(inherited, f.own)
	return f
}

func inherit(outer, own fields) fields {
	all := fields{}
	maps.Copy(all, outer)
	for key, n := range own {
		all[strings.Replace(key, "validator_flags", "validator_args", 1)] = n
	}
	return all
}

func (l *loader) walk(name string, inherited fields) *folder {
	f := l.openFolder(name, inherited)
	if strings.Count(name, "/") > maxDepth {
		l.fail(f.pos, "look for a link that leads back to a folder around it", "folders are nested more than %d deep", maxDepth)
		l.entries = maxEntries
		return f
	}
	entries, present := l.list(l.path("data", name)), map[string]bool{}
	for _, e := range entries {
		present[e.name] = true
	}
	if !l.legacy { // by the names of the cases, and not of their files
		slices.SortStableFunc(entries, func(a, b entry) int {
			return strings.Compare(strings.TrimSuffix(a.name, ".in"), strings.TrimSuffix(b.name, ".in"))
		})
	}
	shared := l.settings(f.all)
	for _, e := range entries {
		extension := path.Ext(e.name)
		stem := strings.TrimSuffix(e.name, extension)
		switch {
		case e.isDir && extension == ".files":
		case e.isDir:
			if inner := l.walk(path.Join(name, e.name), f.all); len(inner.cases()) > 0 {
				f.items = append(f.items, item{folder: inner})
			}
		case extension == ".in":
			f.items = append(f.items, item{one: l.readCase(f, e, present, shared)})
		case extension == ".ans" && !present[stem+".in"] && !present[stem+".interaction"] && !present[stem+".in.statement"]:
			l.skip(e.path, "there is no input %s.in", stem)
		}
	}
	return f
}

func (l *loader) readCase(f *folder, e entry, present map[string]bool, shared problem.Settings) problem.Case {
	stem, base := strings.TrimSuffix(e.name, ".in"), strings.TrimSuffix(e.path, ".in")
	c := problem.Case{
		Name: path.Join(f.name, stem), Input: store.TextFile(e.path), Pos: diag.Pos{File: e.path},
		Public: strings.HasPrefix(f.name, "sample"), Linked: e.isLink, Settings: shared,
	}
	if present[stem+".ans"] {
		c.Answer = new(store.TextFile(base + ".ans"))
	} else if present[stem+".out"] && l.legacy && (c.Public || strings.HasPrefix(f.name, "secret")) { // DOMjudge's older name
		c.Answer = new(store.TextFile(base + ".out"))
	}
	if present[stem+".yaml"] && stem != "testdata" && stem != "test_group" {
		c.Settings = l.settings(inherit(f.all, l.known(l.mapping(base+".yaml"), caseKeys)))
	}
	if present[stem+".files"] {
		c.Files = l.caseFiles(base + ".files")
	}
	return c
}

// caseFiles lists the files in a case's folder, without reading them. Hidden files are left out.
func (l *loader) caseFiles(dir string) []problem.File {
	var files []problem.File
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		full := filepath.Join(dir, name)
		info, err := os.Stat(full)
		if err == nil && info.Mode().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, problem.File{Name: name, Content: store.File(full)})
		}
		return nil
	})
	if err != nil {
		l.errs = append(l.errs, diag.FileError(dir, err))
	}
	return files
}

func (l *loader) settings(f fields) problem.Settings {
	s := problem.Settings{}
	if n, ok := f["args"]; ok {
		s.Args = words(n)
	}
	if n, ok := f["input_validator_args"]; ok {
		s.ValidatorArgs = l.argsByName(n)
	}
	pos := diag.Pos{File: l.path("problem.yaml")}
	if n, ok := f["output_validator_args"]; ok {
		if pos = n.Pos(); n.IsMapping() {
			n, ok = l.known(n.Pairs(), "name flags")["flags"]
		}
		if ok {
			s.CheckerArgs = words(n)
		}
	}
	if l.Checker.Program != nil || l.Interactor != nil {
		return s
	}
	options, err := compare.ParseICPC(slices.Concat(l.validatorFlags, s.CheckerArgs))
	switch {
	case err != nil && l.custom: // they were meant for the validator that is missing
		options, _ = compare.ParseICPC(nil)
	case err != nil && !slices.ContainsFunc(l.errs, func(known error) bool { return strings.HasPrefix(known.Error(), pos.String()) }):
		l.fail(pos, diag.Findings(err)[0].Hint, "%v", err)
	}
	s.Comparer, s.CheckerArgs = &options, nil
	return s
}

// argsByName reads the arguments of all validators, or of those that are named.
func (l *loader) argsByName(n yamlnode.Node) map[string][]string {
	if !n.IsMapping() {
		return map[string][]string{problem.EveryValidator: words(n)}
	}
	given, args := fields{}, map[string][]string{}
	for _, pair := range n.Pairs() {
		given[pair.Name] = pair.Value
	}
	if flags, ok := given["flags"]; ok {
		given = fields{given.text("name"): flags}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		args[name] = words(given[name])
		if name != problem.EveryValidator && !slices.ContainsFunc(l.Validators, func(v problem.Helper) bool { return v.Name() == name || v.Source.Name() == name }) {
			l.warn(n.Pos(), "", "no input validator that can be run is named %q", name)
		}
	}
	return args
}

func outputOf(c problem.Case) string { return strings.TrimSuffix(c.Pos.File, ".in") + ".out" }

// addSelfTests adds the files that test the validators.
func (l *loader) addSelfTests(f *folder) {
	for _, c := range f.cases() {
		if c.ValidatorArgs == nil { // a validator may need some to start at all
			c.ValidatorArgs = l.Defaults.ValidatorArgs
		}
		switch output := outputOf(c); {
		case strings.Contains(f.name, "input") || f.name == "bad" && c.Answer == nil:
			l.SelfTests.InvalidInputs = append(l.SelfTests.InvalidInputs, c)
		case c.Answer == nil || !has("", output):
			l.skip(c.Pos.File, "a test of the output validator needs an .ans and an .out file")
		case l.Interactor != nil || l.multiPass:
			l.skip(output, "an output cannot be tested on an interactive or multi-pass problem")
		default:
			l.SelfTests.Outputs = append(l.SelfTests.Outputs, problem.OutputTest{
				Case: c, Output: store.File(output), Accept: strings.HasPrefix(f.name, "valid"), Pos: diag.Pos{File: output},
			})
		}
	}
}

// addSampleOutputs has the outputs that a statement shows held to be right.
func (l *loader) addSampleOutputs() {
	for _, c := range l.Cases {
		if output := outputOf(c); c.Public && !l.legacy && l.Interactor == nil && !l.multiPass && has("", output) {
			l.SelfTests.Outputs = append(l.SelfTests.Outputs, problem.OutputTest{Case: c, Output: store.File(output), Accept: true, Pos: diag.Pos{File: output}})
		}
	}
}
