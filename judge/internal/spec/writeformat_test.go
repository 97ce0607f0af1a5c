package spec

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const formatBlock = "# A guess.\ninput:\n  lines:\n    - line: n in 1..9 # n\n"

// makeTree writes files, given as paths and their texts in turn, into a new folder.
func makeTree(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func loadOrFail(t *testing.T, arg, dir string) *problem.Problem {
	t.Helper()
	p, err := Load(arg, dir)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWriteFormatKeepsTheRestOfTheSpec(t *testing.T) {
	const flow = "\n  # A guess.\n  input: {lines: [{line: n in 1..9}]},\n "
	for before, want := range map[string]string{
		"":                                formatBlock,
		"# mine":                          "# mine\n\n" + formatBlock,
		"name: x # mine":                  "name: x # mine\n\n" + formatBlock,
		"name: x\n\n":                     "name: x\n\n" + formatBlock,
		"---\n":                           "---\n\n" + formatBlock,
		"---\n...\n":                      "---\n\n" + formatBlock + "...\n",
		"~\n":                             "\n" + formatBlock,
		"---\nname: x\n...\n# end\n":      "---\nname: x\n\n" + formatBlock + "...\n# end\n",
		"name: x\n---\n":                  "name: x\n\n" + formatBlock + "---\n",
		"  name: x\n":                     "  name: x\n\n" + indented(formatBlock, "  "),
		text.BOM + "name: x\r\n":          text.BOM + strings.ReplaceAll("name: x\n\n"+formatBlock, "\n", "\r\n"),
		"{}":                              "{" + flow + "}",
		"# é\n--- {name: é, raw: true}\n": "# é\n--- {" + flow + "name: é, raw: true}\n",
		"\xff\xfe#\x00\n\x00":             "\xff\xfe#\x00\n\x00",
	} {
		dir := makeTree(t, "problems/p.yaml", before, "cases/p/1.in", "1\n")
		_, err := WriteFormat(loadOrFail(t, "p", dir), formatBlock)
		got, _ := os.ReadFile(filepath.Join(dir, "problems/p.yaml"))
		if string(got) != want || (err != nil) != (want == before) {
			t.Errorf("%q: got %q, %v; want %q", before, got, err, want)
		}
	}
}

func TestWriteFormatNeverReplacesOne(t *testing.T) {
	dir := makeTree(t, "problems/p.yaml", "", "cases/p/1.in", "1\n")
	stale := loadOrFail(t, "p", dir)
	if _, err := WriteFormat(stale, formatBlock); err != nil {
		t.Fatal(err)
	}
	for _, p := range []*problem.Problem{stale, loadOrFail(t, "p", dir)} {
		if _, err := WriteFormat(p, formatBlock); err == nil {
			t.Error("a second format was written")
		}
	}
}

func TestAFolderFindsTheSpecThatItWasGiven(t *testing.T) {
	dir := makeTree(t, "t/in/1.in", "1\n", "t/out/1.in", "2\n", "t/other.yaml", "tool: x\n", "outer.yaml", "cases: t/in\n")
	before := loadOrFail(t, "t", dir)
	if _, err := WriteFormat(before, formatBlock); err != nil {
		t.Fatal(err)
	}
	for _, arg := range []string{"t", "t/gavel.yaml"} {
		p := loadOrFail(t, arg, dir)
		if p.Format == nil || p.ID != "t" || len(p.Cases) != len(before.Cases) || len(p.Warnings) != len(before.Warnings) {
			t.Errorf("%s: got %+v", arg, p)
		}
	}
	if _, err := WriteFormat(loadOrFail(t, "t/in", dir), formatBlock); err != nil {
		t.Fatal(err)
	}
	if p := loadOrFail(t, "outer.yaml", dir); p.Format != nil || len(p.Cases) != 1 {
		t.Errorf("a spec that names the folder is changed: %+v", p)
	}
}

func TestOnlyASpecThatNamesNoCasesIsThatOfItsFolder(t *testing.T) {
	for content, want := range map[string]bool{
		formatBlock:                true,
		"input: [\n":               true,
		"limits: {time: 9s}\n":     true,
		"# Nothing is left.\n":     true,
		"cases:\n- input: 1\n":     false,
		formatBlock + "cases: .\n": false,
		"input: 1\noutput: 2\n":    false,
	} {
		if got := isFolderSpec(filepath.Join(makeTree(t, folderSpecName, content), folderSpecName)); got != want {
			t.Errorf("%q: got %v", content, got)
		}
	}
}
