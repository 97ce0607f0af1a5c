package cluster

import (
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestOnlyTheKeysForCourseworkNeedTheirFeatures(t *testing.T) {
	known := compare.Options{Mode: compare.Lines, IgnoreCase: true, Absolute: 1, Relative: 1, ExactIntegers: true, Raw: true}
	tests := []struct {
		one  caseSnapshot
		want []string
	}{
		{caseSnapshot{Args: []string{"a"}, Files: []program.File{{Name: "a"}}, Comparer: known}, nil},
		{caseSnapshot{OutputFiles: []program.File{{Name: "a"}}}, []string{outcomesFeature}},
		{caseSnapshot{ExitCode: problem.ExitCode{Rule: problem.AnyExit}}, []string{outcomesFeature}},
		{caseSnapshot{Comparer: compare.Options{Mode: compare.Regex}}, []string{comparersFeature}},
		{caseSnapshot{Comparer: compare.Options{IgnorePrompts: true}}, []string{comparersFeature}},
		{caseSnapshot{Memcheck: true}, []string{memcheckFeature}},
	}
	for _, test := range tests {
		snapshot := problemSnapshot{Cases: []caseSnapshot{test.one}}
		if got := snapshot.features(); !slices.Equal(got, test.want) {
			t.Errorf("%+v needs %v, want %v", test.one, got, test.want)
		}
	}
}

// marksOnAWorker grades the class on a worker for one language. It checks that one machine gives the same marks.
func (s *site) marksOnAWorker(language string) string {
	s.Helper()
	s.worker("a", "--languages", language)
	rows := s.rows(s.grade("teacher"), 0)
	s.same(rows, s.locally())
	var marks []string
	for _, r := range rows {
		marks = append(marks, r.String())
	}
	return strings.Join(marks, ", ")
}

func TestFilesExitCodesAndPromptsAreJudgedOnAWorker(t *testing.T) {
	t.Parallel()
	const copies = `printf 'File name: '; [ -e "$1" ] || exit 1; cat "$1" >"$2"; echo done`
	s := newSite(t, map[string]string{
		"problems/p.yaml": "checker: {ignore_prompts: true}",
		"cases/p/set.yaml": `cases:
  - {name: copy, args: [a b, out], files: {a b: text}, output: done, output_files: {out: text}}
  - {name: missing, args: [none, out], exit_code: 1}`,
		"class/ann.sh": copies,
		"class/bob.sh": strings.Replace(copies, "exit 1", "exit 0", 1),
		"class/cyd.sh": strings.Replace(copies, "cat", "echo", 1),
	})
	const want = "ann AC 100 [], bob WA 50 [set/missing], cyd WA 50 [set/copy]"
	if got := s.marksOnAWorker("shell"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheRulesOfABuildAndTheMemoryCheckHoldOnAWorker(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "gcc")
	testenv.Tool(t, "make")
	const (
		makefile = "lab: main.c\n\tcc -o lab main.c\n"
		start    = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n"
	)
	s := newSite(t, map[string]string{
		"problems/p.yaml": `build: {make: {program: lab}, flags: {c: -Wall -DANSWER=7}}
forbid: [atoi]
groups: [{name: right, points: 80, cases: set}, {name: memory, points: 20, cases: set, memcheck: true}]`,
		"cases/p/set.yaml":   "cases: [{input: '', output: 7}]",
		"class/ann/Makefile": makefile,
		"class/ann/main.c":   start + `int unused; int *n = malloc(4); *n = ANSWER; printf("%d", *n); }`,
		"class/bob/Makefile": makefile,
		"class/bob/main.c":   start + `printf("%d", atoi("7")); }`,
	})
	const want = "ann RE 80 [set/1], bob CE 0 []"
	if got := s.marksOnAWorker("c"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	s.fails(s.grade("teacher"), 0, "unused variable")
}
