package spec

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// settingsOf writes all that a case says besides its input and its answer.
func settingsOf(t *testing.T, c problem.Case) string {
	t.Helper()
	parts := []string{fmt.Sprintf("%q", c.Args)}
	for _, file := range c.Files {
		parts = append(parts, fmt.Sprintf("<%s=%q", file.Name, content(t, file.Content)))
	}
	for _, file := range c.OutputFiles {
		part := ">" + file.Name
		if file.Answer != nil {
			part += fmt.Sprintf("=%q", content(t, *file.Answer))
		}
		parts = append(parts, part)
	}
	if c.FindsOutputFiles {
		parts = append(parts, ">?")
	}
	if c.ExitCode.Rule != "" {
		parts = append(parts, fmt.Sprint(c.ExitCode.Rule, ":", c.ExitCode.Status))
	}
	if c.IsVisible() {
		parts = append(parts, "visible")
	}
	return strings.Join(parts, " ")
}

func oneCase(keys string) string { return "cases:\n  - {" + keys + "}\n" }

func TestTheKeysOfACase(t *testing.T) {
	const rest = " >? preferred_reference:0"
	for _, c := range []struct {
		files tree
		want  string
	}{
		{tree{"s.yaml": oneCase("input: 1")}, `[]`},
		{tree{"s.yaml": oneCase("input: 1, exit_code: any, visible: true")}, `[] any:0 visible`},
		{tree{"s.yaml": oneCase(`args: ["", a b, 010, no, ~]`)}, `["" "a b" "010" "no" "~"]` + rest},
		{tree{"s.yaml": oneCase(`args: -n 'a b', exit_code: 2, output_files: {}`)}, `["-n" "a b"] given:2`},
		{tree{"s.yaml": oneCase(`files: {./a//b: x, c: }`)}, `[] <a/b="x" <c=""` + rest},
		{tree{"s.yaml": oneCase(`output_files: {a: , b: ""}, exit_code: 0`)}, `[] >a >b="" given:0`},
		{tree{"s.yaml": oneCase(`output_files: [a, b], exit_code: reference`)}, `[] >a >b reference:0`},
		{tree{"s.yaml": "visible: true\n" + oneCase("input: 1")}, `[] visible`},
		{tree{"samples.yaml": "visible: true\n" + oneCase("input: 1, visible: false")}, `[]`},
		{
			tree{
				"s.yaml": oneCase("files: {a: {from: 1.in}, b: {from: data.yaml}, c: {from: input.txt}, d: {from: x.args}}"),
				"1.in":   "\xef\xbb\xbf1\r\n", "data.yaml": "cases: [a]", "input.txt": "\x00\r\n", "x.args": "'",
			},
			`[] <a="1\n" <b="cases: [a]" <c="\x00\r\n" <d="'"` + rest,
		},
		{
			tree{"1.in": "", "1.args": "\xef\xbb\xbfa 'b c'\r\n", "1.exit_code": "3\r\n", "1.visible": "", "1.files/d/2.in": "x\r\n", "1.files/.DS_Store": ""},
			`["a" "b c"] <d/2.in="x\n" >? given:3 visible`,
		},
		{tree{"1.in": "", "1.args": "args: [a b]", "1.exit_code": "exit_code: any", "1.output_files/o": "x"}, `["a b"] >o="x" any:0`},
		{tree{"1.in": "", "1.output_files": "a\r\nb c\r\n"}, `[] >a >b c preferred_reference:0`},
		{tree{"1.in": "", "1.yaml": "args: [a]\nfiles: {f: {from: 2.in}}", "2.in": "x"}, `["a"] <f="x"` + rest},
		{tree{"1.args": "a", "1.out": "b"}, `["a"]` + rest},
		{tree{"input1.txt": "", "output1.txt": "", "input1.args": "a"}, `["a"]` + rest},
	} {
		inWorkspace := tree{}
		for name, text := range c.files {
			inWorkspace["cases/p/"+name] = text
		}
		for _, p := range []*problem.Problem{inWorkspace.load(t), loadBare(t, c.files)} {
			if len(p.Cases) != 1 || len(p.Warnings) > 0 {
				t.Fatalf("%q: got the cases %q and the warnings %v", c.files, names(p.Cases), p.Warnings)
			}
			equal(t, settingsOf(t, p.Cases[0]), c.want)
		}
	}
}

func TestFaultsInTheKeysOfACase(t *testing.T) {
	for keys, want := range map[string]string{
		`files: {../a: x}`:                  "leads outside",
		`files: {a/../../b: x}`:             "leads outside",
		`output_files: [/etc/a]`:            "leads outside",
		`files: {'a\b': x}`:                 "backslash",
		`files: {a/: x}`:                    "names a folder",
		`files: {"a\nb": x}`:                "cannot be shown",
		`files: {a: x, ./a: y}`:             "there twice",
		`files: {a: x, a/b: y}`:             "both a file and a folder",
		`files: {a/b: x, a: y}`:             "both a file and a folder",
		`files: {a: x}, output_files: a/b`:  "both a file and a folder",
		`files: [a]`:                        "the name and the content",
		`files: {a: {form: b}}`:             `did you mean "from"`,
		`files: {a: {from: s.yml}}`:         `did you mean "s.yaml"`,
		`args: ["a\0"]`:                     "NUL",
		`args: "it's"`:                      "not closed",
		"args: " + strings.Repeat("a", 2e5): "100 KiB",
		`input: 1, exit_code: -1`:           "exits with 255",
		`input: 1, exit_code: 256`:          "from 0 to 255",
		`input: 1, exit_code: rference`:     `did you mean "reference"`,
		`exit_code: 1`:                      `needs "input"`,
	} {
		_, err := Load("p", tree{"cases/p/s.yaml": oneCase(keys)}.workspace(t))
		wantError(t, err, "s.yaml:2:", want)
	}
}

func TestFaultsInSidecars(t *testing.T) {
	for want, files := range map[string]tree{
		"not closed":          {"1.args": "it's"},
		"from 0 to 255":       {"1.exit_code": ""},
		"true or false":       {"1.visible": "maybe"},
		"must be a folder":    {"1.files": "a"},
		"leads outside":       {"1.output_files": "../a"},
		"is also in 1.yaml":   {"1.args": "a", "1.yaml": "args: b"},
		`unknown key "filez"`: {"1.yaml": "args: b\nfilez: {}"},
	} {
		files["1.in"] = ""
		_, err := Load(".", files.write(t))
		wantError(t, err, want)
	}
	wantOne(t, loadBare(t, tree{"1.in": "", "01.args": "a"}).Warnings, "01.args", "belongs to no case")

	dir := tree{"cases/1.in": "", "cases/1.files/a": "", "other": ""}.write(t)
	must(t, os.Symlink("../../other", filepath.Join(dir, "cases/1.files/b")))
	_, err := Load("cases", dir)
	wantError(t, err, "this link leads outside")
}

func TestFilesFromOutsideTheCasesArePrivate(t *testing.T) {
	p := tree{"cases/p/s.yaml": oneCase("files: {a: {from: ../../data/a}}"), "data/a": ""}.load(t)
	if !slices.ContainsFunc(p.Sources(), func(path string) bool { return strings.HasSuffix(path, "/data/a") }) {
		t.Errorf("data/a is not among %q", p.Sources())
	}
}

func TestASavedCaseKeepsItsSettings(t *testing.T) {
	blob := func(s string) *store.Blob { return new(store.Bytes([]byte(s))) }
	for _, settings := range []problem.Settings{
		{
			Args:        []string{"", "it's", "a\r\nb", "010"},
			Files:       []problem.File{{Name: "d/a b", Content: *blob("no newline")}},
			OutputFiles: []problem.OutputFile{{Name: "o", Answer: blob("1\n2\n")}, {Name: "p", Answer: blob("")}},
			ExitCode:    problem.ExitCode{Rule: problem.GivenExit, Status: 3},
		},
		{Files: []problem.File{{Name: "a", Content: *blob("\x00\xff\r\n")}}, ExitCode: problem.ExitCode{Rule: problem.AnyExit}},
		{OutputFiles: []problem.OutputFile{{Name: "o"}}, ExitCode: problem.ExitCode{Rule: problem.PreferredReferenceExit}},
		{Args: []string{"args:", "x"}, FindsOutputFiles: true, ExitCode: problem.ExitCode{Rule: problem.ReferenceExit}},
	} {
		for _, p := range []*problem.Problem{tree{}.load(t), loadBare(t, tree{"1.in": "", "1.ans": ""})} {
			saved, err := Save(t.Context(), p, NewCase{Set: "new", Input: []byte("1\n"), Settings: settings})
			must(t, err)
			_, c := reloaded(t, p, saved.Name)
			equal(t, settingsOf(t, c), settingsOf(t, problem.Case{Settings: settings}))
		}
	}
}
