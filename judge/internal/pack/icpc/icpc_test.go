package icpc

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// write makes a package of one case, and of some names each followed by its content.
func write(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	files = append(files, "data/secret/g/1.in", "1\n", "data/secret/g/1.ans", "1\n")
	for i := 0; i < len(files); i += 2 {
		if err := store.CreateFile(filepath.Join(dir, files[i]), []byte(files[i+1])); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func load(t *testing.T, files ...string) *problem.Problem {
	t.Helper()
	p, err := Load(write(t, files...))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPython2IsToldFromPython3(t *testing.T) {
	for code, want := range map[string]string{
		"#!/usr/bin/env python2\nprint(1)\n":        program.Python2,
		"n = 1\nif n: print n\n":                    program.Python2,
		"print(raw_input())\n":                      program.Python2,
		"#!/usr/bin/python3\n'''\nprint it\n'''\n":  "",
		"xrange = range\nprint(list(xrange(3)))\n":  "",
		"# print the sum\nprint (1)\n":              "",
		"'''\nprint the sum\n'''\nprint(input())\n": "",
	} {
		if got := load(t, "submissions/accepted/a.py", code).Solutions[0].Source.Language; got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	p := load(t,
		"problem.yaml", "\ufeffname: Sum\r\nlimits:\r\n  time_multiplier: 3\r\n",
		".timelimit", "1.5\r\n",
		"data/testdata.yaml", "",
	)
	if p.Name != "Sum" || p.Timing.Margins.Accepted != 3 || len(p.Warnings) > 0 {
		t.Errorf("got %+v", p)
	}
	if p.Timing.Infer || p.Limits.Time != 1500*time.Millisecond {
		t.Errorf("the time limit is %v", p.Limits.Time)
	}
}

func TestDraftScoring(t *testing.T) {
	p := load(t, "problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring", "output_validator/inner/check.sh", "",
		"data/secret/g/testdata.yaml", "scoring: {score: 30, aggregation: min}")
	g, err := p.RootGroup.Find("secret/g")
	if err != nil {
		t.Fatal(err)
	}
	if g.Points != 30 || g.Scoring != problem.Min {
		t.Errorf("the group is %+v", g)
	}
	if p.Checker.Program.Scale != problem.Fraction || p.Checker.String() != "inner" {
		t.Errorf("the checker is %+v", p.Checker.Program)
	}
}

func TestWhatWouldChangeVerdictsIsRefused(t *testing.T) {
	for _, test := range [][3]string{
		{"problem.yaml", "type: interactiv", `unknown kind of problem "interactiv"`},
		{"problem.yaml", "type: interactive", "needs an output validator"},
		{"problem.yaml", "validator_flags: float_slack 1", "float_slack"},
		{"problem.yaml", "limits: {memory: lots}", "problem.yaml:1:18"},
		{"data/testdata.yaml", "on_reject: stop", "on_reject is break or continue"},
		{"data/testdata.yaml", "grading: custom", "exactly one program in graders/"},
		{"data/testdata.yaml", "range: 5 1", "the lower first"},
		{"submissions/submissions.yaml", "a: {secret: {required: [OK]}}", `unknown verdict "OK"`},
	} {
		if _, err := Load(write(t, test[0], test[1])); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s: got %v, want %s", test[1], err, test[2])
		}
	}
}

func TestLinkToAFolderAroundIt(t *testing.T) {
	dir := write(t)
	for _, name := range []string{"a", "b", "c"} {
		link(t, dir, "data/secret/g/"+name, "..")
	}
	if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), "nested more than") {
		t.Errorf("got %v", err)
	}
}

func TestGlobs(t *testing.T) {
	for glob, want := range map[string]bool{
		"accepted": true, "*/a.py": true, "accepted/{b,{a,c}}.py": true, "acc*": true,
		"*.py": false, "accepted/{b,c}.py": false, "accept": false, strings.Repeat("{a,b}", 99): false,
	} {
		if matches(glob, "accepted/a.py") != want {
			t.Errorf("%s: want %v", glob, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("type: scoring", "{max_score: 5, require_pass: sample}", "'*': {score: [1, 2], secret: {score: 1}}")
	f.Add("validation: custom score", "{range: 0 1, input_validator_flags: {name: a, flags: b}}", "accepted: {permitted: [WA]}")
	f.Fuzz(func(t *testing.T, config, group, rules string) {
		p, err := Load(write(t,
			"problem.yaml", config,
			"data/secret/g/test_group.yaml", group,
			"submissions/submissions.yaml", rules,
			"submissions/accepted/a.sh", "",
		))
		if err == nil && (len(p.Cases) != 1 || p.Limits.Time <= 0 || p.Timing.Margins.Resolution <= 0) {
			t.Errorf("got %+v", p)
		}
	})
}

func TestOlderHabitsOfBAPCtoolsAndDOMjudge(t *testing.T) {
	p := load(t,
		"problem.yaml", "validation: custom\ntimelimit: 2.5",
		"output_validators/answer.ctd", "EOF",
		"output_validators/check/check.py", "",
		"input_validators/form/form.ctd", "INT(1, 9) NEWLINE",
		"data/sample/1.in", "1\n",
		"data/sample/1.out", "2\n",
	)
	if p.Timing.Infer || p.Limits.Time != 2500*time.Millisecond {
		t.Errorf("the time limit is %v", p.Limits.Time)
	}
	if p.Checker.String() != "check" || len(p.Checker.More) > 0 || len(p.Warnings) != 1 {
		t.Errorf("the checker is %+v, with the warnings %v", p.Checker, p.Warnings)
	}
	if len(p.Validators) != 1 || p.Validators[0].Builtin == nil {
		t.Errorf("the validators are %+v", p.Validators)
	}
	if p.Cases[0].Answer == nil {
		t.Error("1.out is not the answer")
	}
}

func TestALinkOutOfThePackageIsNeverFollowed(t *testing.T) {
	outside := filepath.Join(write(t, "shared.h", ""), "shared.h")
	for _, test := range []struct {
		folder, target string
		refused        bool
	}{
		{"input_validators/v", outside, false}, {"input_validators/v", "nowhere.h", false},
		{"input_validators", outside, true}, {"output_validator/v", outside, true}, {"submissions/accepted/v", outside, true},
	} {
		dir := write(t, test.folder+"/v.cpp", "")
		link(t, dir, test.folder+"/shared.h", test.target)
		p, err := Load(dir)
		switch {
		case test.refused != (err != nil):
			t.Errorf("%v: got %v", test, err)
		case test.refused:
		case len(p.Validators) > 0 || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, "its shared.h is a link"):
			t.Errorf("%v: got %v, with the warnings %v", test, p.Validators, p.Warnings)
		}
	}
}

func TestAProgramsFolderIsBuiltWhole(t *testing.T) {
	// In anyone else's folder, a source with this name that nothing calls would be left out as a test.
	p := load(t, "submissions/accepted/a/main.c", "int main() {}", "submissions/accepted/a/test.c", "void unused() {}")
	t.Setenv("GAVEL_LANGUAGES", filepath.Join(write(t, "languages.yaml", ""), "languages.yaml"))
	languages, err := program.LoadLanguages()
	if err != nil {
		t.Fatal(err)
	}
	bundle, err := languages.Read(p.Solutions[0].Source, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(bundle.Files) != 2 {
		t.Errorf("the build gets %d of the 2 sources", len(bundle.Files))
	}
}
