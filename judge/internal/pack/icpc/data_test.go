package icpc

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// link makes a symbolic link at a name within a package.
func link(t *testing.T, dir, name, target string) {
	t.Helper()
	if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
		t.Fatal(err)
	}
}

// contents reads a case's files, by their names.
func contents(t *testing.T, files []problem.File) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, file := range files {
		data, err := file.Content.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		all[file.Name] = string(data)
	}
	return all
}

func TestCaseFiles(t *testing.T) {
	dir := write(t,
		"data/secret/g/1.files/top.txt", "kept as it is\r\n",
		"data/secret/g/1.files/a/b/deep.in", "no case",
		"data/secret/g/1.files/.hidden", "",
		"data/secret/g/1.files/a/.hidden", "",
		"attachments/words.txt", "shared",
		"data/secret/g/2.in", "",
		"data/secret/g/3.in", "",
		"data/secret/g/4.in", "",
		"data/secret/g/4.files", "a file",
	)
	link(t, dir, "data/secret/g/1.files/linked.txt", "../../../../attachments/words.txt")
	link(t, dir, "data/secret/g/1.files/loop", ".")
	link(t, dir, "data/secret/g/1.files/dangling", "nowhere")
	link(t, dir, "data/secret/g/3.files", "1.files")
	p, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}

	first := map[string]string{"top.txt": "kept as it is\r\n", "a/b/deep.in": "no case", "linked.txt": "shared"}
	want := []map[string]string{first, {}, first, {"4.files": "a file"}}
	if len(p.Cases) != len(want) {
		t.Fatalf("got %d cases, want %d", len(p.Cases), len(want))
	}
	for i, c := range p.Cases {
		got := contents(t, c.Files)
		if !maps.Equal(got, want[i]) {
			t.Errorf("%s has the files %q, want %q", c.Name, got, want[i])
		}
	}
	if !maps.Equal(contents(t, p.Defaults.Files), want[3]) {
		t.Errorf("a new input has the files %v, want those of the last case", p.Defaults.Files)
	}
}

func TestACaseFileThatLeadsOutIsRefused(t *testing.T) {
	outside := filepath.Join(write(t, "other.txt", ""), "other.txt")
	dir := write(t, "data/secret/g/1.files/a/own.txt", "")
	link(t, dir, "data/secret/g/1.files/a/linked.txt", outside)
	_, err := Load(dir)
	if err == nil || !strings.Contains(err.Error(), "linked.txt: this link leads out of the package") {
		t.Errorf("got %v", err)
	}
}

func TestALinkOutIsFoundBehindALinkThatStaysInside(t *testing.T) {
	outside := filepath.Join(write(t, "other.txt", ""), "other.txt")
	for name, target := range map[string]string{
		"data/secret/g/1.files":       "../../../attachments",
		"submissions/accepted/linked": "../../attachments",
		"include/default":             "../attachments",
	} {
		dir := write(t, "attachments/main.py", "", "submissions/accepted/a.py", "", "include/README", "")
		link(t, dir, "attachments/out.txt", outside)
		_, err := Load(dir)
		if err != nil {
			t.Fatalf("a link that nothing judged can reach was refused: %v", err)
		}
		link(t, dir, name, target)
		_, err = Load(dir)
		if err == nil || !strings.Contains(err.Error(), name+"/out.txt: this link leads out of the package") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheFilesOfACaseAreLimitedInSize(t *testing.T) {
	dir := write(t, "data/secret/g/1.files/big", "")
	err := os.Truncate(filepath.Join(dir, "data/secret/g/1.files/big"), int64(maxCaseFilesSize)+1)
	if err != nil {
		t.Fatal(err)
	}
	_, err = Load(dir)
	if err == nil || !strings.Contains(err.Error(), "1.files: a case may have at most 64 MiB in 2,000 files") {
		t.Errorf("got %v", err)
	}
}

func TestSettingsReachOnlyTheirOwnCases(t *testing.T) {
	p := load(t,
		"problem.yaml", "problem_format_version: 2025-09",
		"data/secret/test_group.yaml", "{args: [outer], input_validator_args: [small]}",
		"data/secret/g/0.in", "",
		"data/secret/g/0.yaml", "{args: [own], output_validator_args: [case_sensitive]}",
		"data/invalid_input/1.in", "",
	)
	own, last := p.Cases[0], p.Cases[1]
	if !slices.Equal(own.Args, []string{"own"}) || p.Checker.ComparerFor(own).IgnoreCase {
		t.Errorf("the case with a file of its own has %+v", own.Settings)
	}
	for _, settings := range []problem.Settings{last.Settings, p.Defaults} {
		if !slices.Equal(settings.Args, []string{"outer"}) || settings.Comparer != nil || !p.Checker.Options.IgnoreCase {
			t.Errorf("got %+v, with the comparer %v", settings, p.Checker.Options)
		}
	}
	for _, c := range []problem.Case{own, last, p.SelfTests.InvalidInputs[0]} {
		if !slices.Equal(c.ValidatorArgs[problem.EveryValidator], []string{"small"}) {
			t.Errorf("%s has the validator arguments %v", c.Name, c.ValidatorArgs)
		}
	}
}

func TestTheNewerSpellingOfAKeyWins(t *testing.T) {
	p := load(t,
		"problem.yaml", "{problem_format_version: 2023-07-draft, type: scoring}",
		"data/secret/testdata.yaml", "{input_validator_args: new, input_validator_flags: old, scoring: {max_score: 7, score: 9}}",
	)
	if !slices.Equal(p.Defaults.ValidatorArgs[problem.EveryValidator], []string{"new"}) || p.RootGroup.Points != 7 {
		t.Errorf("got the arguments %v and %v points", p.Defaults.ValidatorArgs, p.RootGroup.Points)
	}
}
