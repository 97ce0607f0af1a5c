package native

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// loadBothSides writes a workspace, and returns its problem p as the teacher has it and as students get it.
func loadBothSides(t *testing.T, files map[string]string) (full, student *problem.Problem) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	teachers, students := t.TempDir(), t.TempDir()
	for name, content := range files {
		must(store.Bytes([]byte(content)).Save(filepath.Join(teachers, name)))
	}
	full, err := spec.Load("p", teachers)
	must(err)
	languages, err := program.LoadLanguages()
	must(err)
	read := func(source program.Source) (*program.Bundle, error) { return languages.Read(source, nil) }
	_, err = WriteForStudents(t.Context(), &Input{Problem: full, Cases: full.Cases, Read: read, Languages: languages}, students, "p")
	must(err)
	student, err = spec.Load("p", students)
	must(err)
	return full, student
}

func TestStudentsGetTheSameRules(t *testing.T) {
	full, student := loadBothSides(t, map[string]string{
		"problems/p.yaml": `
aliases: [ex1, "2"]
languages: [c, python]
limits: {time: 1500ms, memory: 64MiB, time_multipliers: {python: 3}}
checker: {mode: lines, tolerance: 1e-3, ignore_case: true, ignore_notation: true, ignore_prompts: true, ignore_debug: true, must_not_contain: ["no: way"]}
build: {flags: {c: "-ansi '-DNAME=\"a b\"'", python: []}, make: {target: all, program: lab}}
forbid: {c: [strlen], default: [sorted]}
exit_code: any
groups:
  - {name: plain, points: 80, cases: [set/b, set/a]}
  - {name: memory, points: 20, cases: [set/a], memcheck: true}`,
		"cases/p/set.yaml": `
cases:
  - {name: b, args: ["", "it's", "true", "a\nb"], exit_code: 3, output: x}
  - {name: a, files: {"1": "", data.bin: {from: ../../data.bin}}, output_files: {out/a.txt: "a\r\n"}}`,
		"data.bin": "\x00\xff\r\n",
	})
	for _, language := range []string{"c", "python", "java"} {
		want, got := full.Submissions.BuildRulesFor(language), student.Submissions.BuildRulesFor(language)
		got.FlagsPos = want.FlagsPos
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the build rules for %s are %+v, want %+v", language, got, want)
		}
	}
	rulesOf := func(p *problem.Problem) []any {
		return []any{p.Aliases, p.Submissions.Languages, p.Limits, p.Timing, p.Judging}
	}
	if got, want := rulesOf(student), rulesOf(full); !reflect.DeepEqual(got, want) {
		t.Errorf("the rules are %+v, want %+v", got, want)
	}
	for i, c := range full.Cases {
		got := student.Cases[i]
		gotKey, _ := store.KeyOf(got.Content())
		wantKey, err := store.KeyOf(c.Content())
		if err != nil || got.Name != c.Name || gotKey != wantKey {
			t.Errorf("the case %s is %+v, want %+v (%v)", c.Name, got, c, err)
		}
	}
}

func TestACheckerOfPointsKeepsItsArgumentsAndTheWorthOfItsCases(t *testing.T) {
	_, student := loadBothSides(t, map[string]string{
		"problems/p.yaml": `
checker: {program: check.py, score: points}
groups:
  - {name: a, points: 10, scoring: sum, checker_args: --easy}
  - {name: b, points: 90, scoring: sum, checker_args: --hard}`,
		"problems/check.py": "pass\n",
		"cases/p/a.yaml":    "cases: [{input: 1, output: 1}]",
		"cases/p/b.yaml":    "cases: [{input: 2, output: 2}]",
	})
	a, b := student.Cases[0], student.Cases[1]
	if highestWorth(a) != 10 || highestWorth(b) != 90 || a.CheckerArgs[0] != "--easy" || b.CheckerArgs[0] != "--hard" {
		written, _ := os.ReadFile(student.Path)
		t.Errorf("the spec is:\n%s", written)
	}
}

func TestLatexCommentsAreDropped(t *testing.T) {
	for tex, want := range map[string]string{
		"text % secret\nmore": "text \nmore",
		"text% secret":        "text",
		`50\% of them`:        `50\% of them`,
		`50 \% of % them`:     `50 \% of `,
	} {
		if got := latexComment().ReplaceAllString(tex, "$1"); got != want {
			t.Errorf("%q: got %q", tex, got)
		}
	}
}
