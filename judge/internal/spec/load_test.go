package spec

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func TestWorkspaceIsFoundFromBelow(t *testing.T) {
	root := tree{
		"problems/p10.yml": "", "problems/p2.yaml": "", "problems/p.md": "", "problems/.#p.yaml": "",
		"cases/p/1.in": "", "reference/p/Main.java": "", "reference/p/Main.class": "", "reference/p/main_test.go": "",
		"reference/p/wrong_answer/x.cpp": "", "reference/p/wrong_answer/x": "", "reference/p/wrong_answer/x.cpp~": "",
		"reference/p/accepted/multi/a.c": "", "reference/p/accepted/README.md": "",
	}.workspace(t)
	p, err := Load("p", filepath.Join(root, "cases"))
	must(t, err)
	equal(t, slices.Contains(p.Storage.HiddenFolders, root), true)
	equal(t, p.Name, "p")
	equal(t, p.Limits, problem.DefaultLimits())
	equal(t, p.Reference.Path, filepath.Join(root, "reference/p/Main.java"))
	equal(t, len(p.Solutions), 2)
	equal(t, p.Solutions[0].Name+" "+p.Solutions[1].Name, "accepted/multi wrong_answer/x.cpp")
	equal(t, len(p.Warnings), 0)
	equal(t, strings.ReplaceAll(strings.Join(p.Private(), " "), root, "."),
		". ./cases ./cases/p ./problems ./problems/p.yaml ./reference ./reference/p ./reference/p/Main.java")

	found, err := FindWorkspace(filepath.Join(root, "cases/p"))
	must(t, err)
	ids, err := List(found)
	must(t, err)
	equal(t, strings.Join(ids, " "), "p p2 p10")
	_, err = FindWorkspace(filepath.Dir(root))
	wantError(t, err, "gavel init")
}

func TestSpecOutsideAWorkspace(t *testing.T) {
	dir := tree{
		"spec/s.yaml": `
name: 1984
limits: {time: 500ms, memory: 64, output: 1 GiB}
checker: {tolerance: 1e-6, relative_tolerance: 1e-9}
reference: {path: ../-ref.py, language: pypy, entry: x}
cases: [../secret, set.yaml, ../loose/a.in]`,
		"-ref.py": "", "secret/1.in": "", "spec/set.yaml": "cases: [{input: 1}]",
		"loose/a.in": "", "loose/a.OUT": "7", "loose/b.ans": "",
	}.write(t)
	p, err := Load("spec/s.yaml", dir)
	must(t, err)
	equal(t, p.ID+" "+p.Name, "s 1984")
	equal(t, len(p.Storage.HiddenFolders), 1)
	equal(t, p.Limits, problem.Limits{Time: 500 * time.Millisecond, Memory: 64 * units.MiB, Output: units.GiB})
	equal(t, p.Checker.Options, compare.Options{Absolute: 1e-6, Relative: 1e-9})
	equal(t, p.Reference.Language+" "+p.Reference.Entry, "pypy x")
	equal(t, names(p.Cases), "a secret/1 set/1")
	equal(t, content(t, *p.Cases[0].Answer), "7")
	equal(t, strings.ReplaceAll(strings.Join(p.Private(), " "), dir, ""), "/-ref.py /loose/a.OUT /loose/a.in /secret /spec /spec/s.yaml /spec/set.yaml")
}

func TestLinkedCasesAreLoadedAndPrivate(t *testing.T) {
	outside := tree{"d/1.in": "", "x.in": ""}.write(t)
	root := tree{"cases/p/.keep": ""}.workspace(t)
	link := func(target, name string) { must(t, os.Symlink(target, filepath.Join(root, "cases/p", name))) }
	link(filepath.Join(outside, "d"), "d")
	link(filepath.Join(outside, "x.in"), "y.in")
	p, err := Load("p", root)
	must(t, err)
	equal(t, names(p.Cases), "d/1 y")
	equal(t, strings.NewReplacer(outside, "", root, ".").Replace(strings.Join(p.Private(), " ")),
		"/d /x.in . ./cases ./cases/p ./problems ./problems/p.yaml")

	link(".", "loop")
	_, err = Load("p", root)
	wantError(t, err, "loop", "leads back")
	must(t, os.Remove(filepath.Join(root, "cases/p/loop")))
	link("gone", "z.in")
	_, err = Load("p", root)
	wantError(t, err, "z.in", "not a regular file")
}

func TestBadNamesOfProblems(t *testing.T) {
	root := tree{"problems/tempter.yaml": "", "problems/two.yaml": "", "problems/two.yml": "", "a.cpp": ""}.workspace(t)
	for arg, want := range map[string]string{
		"":                     "empty",
		"temtper":              `did you mean "tempter"?`,
		"problems/temptr.yaml": `did you mean "tempter.yaml"?`,
		"a.cpp":                "not a problem",
		"two":                  "keep one",
	} {
		_, err := Load(arg, root)
		wantError(t, err, want)
	}
	_, err := Load("tempter", t.TempDir())
	wantError(t, err, "not inside a workspace")
}

func TestBadSpecsGetOneMessageWithTheLine(t *testing.T) {
	for spec, want := range map[string][]string{
		"limits:\n  time: 1\n  time: 2":                 {":3:3", "duplicate"},
		"limits:\n  memroy: 1":                          {":2:3", `did you mean "memory"?`},
		"limits: {memory: -5}":                          {":1:18", "above zero"},
		"limits: {time:1s}":                             {"space after the colon"},
		"time_limit: 1":                                 {"limits: {time: 1s}"},
		"checker: token":                                {`did you mean "tokens"?`},
		"checker: {mode: exact, tolerance: 1}":          {":1:10", "not with exact"},
		"checker: {tolerance: x, exact_integers: true}": {":1:22", "above zero"},
		"version: 2\nfuture: 1":                         {"upgrade gavel"},
		"reference: nowhere.cpp":                        {":1:12", "does not exist"},
		"reference: {paht: p.yaml}":                     {`did you mean "path"?`},
		"cases: [{input: 1}, {input: 2}]":               {"file of their own"},
	} {
		t.Run(spec, func(t *testing.T) {
			_, err := Load("p", tree{"problems/p.yaml": spec}.workspace(t))
			wantError(t, err, append(want, "p.yaml")...)
		})
	}
}

func TestReferenceIsTheOneMain(t *testing.T) {
	p := tree{"reference/p/main/a.c": "", "reference/p/wrong-answer/x.c": ""}.load(t)
	equal(t, filepath.Base(p.Reference.Path), "main")
	wantOne(t, p.Warnings, `did you mean "wrong_answer"?`)

	p = tree{"reference/p/solution.cpp": ""}.load(t)
	equal(t, p.Reference, nil)
	wantOne(t, p.Warnings, "main.cpp")

	two := tree{"reference/p/main.c": "", "reference/p/main.py": ""}
	_, err := Load("p", two.workspace(t))
	wantError(t, err, "main.c, main.py")
	two["problems/p.yaml"] = "reference: ../reference/p/main.py"
	equal(t, filepath.Base(two.load(t).Reference.Path), "main.py")
}

func TestCheckerFlag(t *testing.T) {
	for flag, want := range map[string]compare.Options{
		"lines":                          {Mode: compare.Lines},
		"ignore_case":                    {IgnoreCase: true},
		"{mode: lines, tolerance: 1e-4}": {Mode: compare.Lines, Absolute: 1e-4, Relative: 1e-4},
	} {
		got, err := ParseChecker(flag)
		must(t, err)
		equal(t, got.Options, want)
	}
	for _, flag := range []string{"", "line", "{", "[lines]", "{tolerance: nan}"} {
		_, err := ParseChecker(flag)
		wantError(t, err, "--checker")
	}
	for _, s := range []string{"", "0", "-1", "inf", "NaN", "0x1p-3", "1e999", "1_0"} {
		_, err := ParseTolerance(s)
		wantError(t, err, "above zero")
	}
}

func TestSelectByGlob(t *testing.T) {
	p := tree{"cases/p/a/1.in": "", "cases/p/a/b/2.in": "", "cases/p/random/1.in": "", "cases/p/n=[1.in": ""}.load(t)
	p.Reference = &program.Source{Path: "reference"}
	for globs, want := range map[string]string{
		"": "a/1 a/b/2 n=[1 random/1", "a": "a/1 a/b/2", "a/b/": "a/b/2", "1": "a/1 random/1",
		"r*/?": "random/1", "random 2 a/b": "a/b/2 random/1", "n=[1": "n=[1",
	} {
		cases, err := p.Select(strings.Fields(globs))
		must(t, err)
		equal(t, names(cases), want)
	}
	for glob, want := range map[string]string{"radnom": `"random"?`, "random/1.in": `"random/1"?`, "[": "not a valid glob", "zzzz": `such as "a/1"`} {
		_, err := p.Select([]string{"a", glob})
		wantError(t, err, want)
	}
}

func TestNothingToCheckIsAnError(t *testing.T) {
	_, err := tree{"cases/p/s.yaml": "cases: []"}.load(t).Select(nil)
	wantError(t, err, "no cases")
	_, err = tree{"cases/p/1.in.txt": ""}.load(t).Select(nil)
	wantError(t, err, "no cases", "rename it to 1.in")

	p := tree{"cases/p/1.in": "", "cases/p/1.ans": "", "cases/p/2.in": ""}.load(t)
	_, err = p.Select(nil)
	wantError(t, err, "2.in", "no answer", "add 2.ans", "reference/p/main.EXT")
	cases, err := p.Select([]string{"1"})
	must(t, err)
	equal(t, names(cases), "1")
}

func TestShippedProblemsLoadWithoutWarnings(t *testing.T) {
	root, err := FindWorkspace(".")
	must(t, err)
	ids, err := List(root)
	if err != nil || len(ids) == 0 {
		t.Fatalf("no problems: %v", err)
	}
	for _, id := range ids {
		p, err := Load(id, root)
		must(t, err)
		if _, err := p.Select(nil); err != nil || p.Warnings != nil {
			t.Errorf("%s: %v, warnings %v", id, err, p.Warnings)
		}
	}
}

func TestAnArgumentMayBeEmpty(t *testing.T) {
	root, err := yamlnode.Parse("p.yaml", []byte(`[a, "", b]`))
	must(t, err)
	equal(t, strings.Join(readArgs(root), "|"), "a||b")
	must(t, root.Err())
}
