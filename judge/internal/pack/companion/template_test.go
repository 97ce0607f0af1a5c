package companion

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func writeTemplate(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSourcesFromTemplates(t *testing.T) {
	languages := must(program.LoadLanguages())
	for _, tc := range []struct{ template, content, title, file, want string }{
		{
			"t.cpp", "// {{name}}, {{contest}}\r\n// {{url}} {{id}} {{time_limit}} {{memory_limit}}\r\nint a[][1] = {{n}};", "A. Tom's I/O", "a-toms-i-o.cpp",
			"// A. Tom's I/O, Round #1\r\n// https://judge.example/1/A a-toms-i-o 1.5 s 64 MiB\r\nint a[][1] = {{n}};",
		},
		{"t.java", "public class {{class}} {}", "B2. Two Sum", "B2TwoSum.java", "public class B2TwoSum {}"},
		{"t.java", "public class {{class}} {}", "2048", "_2048.java", "public class _2048 {}"},
		{"t.java", "public class Solution {}", "C. X", "c-x/Solution.java", "public class Solution {}"},
		{"t.java", "class Main {}", "C. X", "c-x/Main.java", "class Main {}"},
	} {
		root := t.TempDir()
		template := must(ReadTemplate(languages, writeTemplate(t, tc.template, tc.content)))
		p := post{Name: tc.title, Group: "Round #1", URL: "https://judge.example/1/A", TimeLimit: 1500, MemoryLimit: 64}
		result := create(root, p)
		template.createSource(root, p, &result)
		path := filepath.Join(root, tc.file)
		if got, _ := os.ReadFile(path); string(got) != tc.want || result.Source != path || !result.SourceIsNew {
			t.Fatalf("%s: got %q in %s", tc.title, got, result.Source)
		}
		if found := must(spec.ProblemsFor(path, root)); !slices.Equal(found, []string{result.ID}) {
			t.Errorf("%s is taken for %v", tc.file, found)
		}
		template.content = append(template.content, '\n')
		template.createSource(root, p, &result)
		if string(must(os.ReadFile(path))) != tc.want || result.SourceIsNew {
			t.Errorf("%s was overwritten", tc.file)
		}
	}
}

func TestSentTextStaysInItsComment(t *testing.T) {
	for sent, want := range map[string]string{
		`a */ b /* c`:          "a b c",
		`a \u000a b \`:         "a u000a b",
		`""" ''' ${x} ?> ]] x`: "x ? x",
		"a\u2028b\nc ??/":      "a b c ??",
		"Encoding: fun":        "Encoding - fun",
		"Задача {{id}} (2)":    "Задача id (2)",
	} {
		if got := plainText(sent); got != want {
			t.Errorf("%q: got %q, want %q", sent, got, want)
		}
	}
	if got := plainURL("https://x/*/'$?coding=a??/"); got != "https://x/%2A/%27%24?coding%3Da?%3F/" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyNearMissesOfPlaceholdersAreWarnedOf(t *testing.T) {
	path := writeTemplate(t, "t.cpp", "{{name}} {{first}} {{x}}\n {{namme}} {{ url }} {{URL}}")
	var hints []string
	for _, warning := range must(ReadTemplate(must(program.LoadLanguages()), path)).Warnings() {
		hints = append(hints, warning.Hint)
	}
	if got := strings.Join(hints, " "); got != "did you mean {{name}}? did you mean {{url}}? did you mean {{url}}?" {
		t.Errorf("got %s", got)
	}
}
