package spec

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestProblemsFor(t *testing.T) {
	const workspace = "w/problems/a-one.yaml w/problems/b-two.yaml w/cases/a-one/1.in "
	for _, tc := range []struct{ files, workingDir, source, want string }{
		{workspace, "w", "w/a.cpp", "a-one"},
		{workspace, "w", "b.cpp", "b-two"},
		{workspace, ".", "w/a.cpp", "./w/problems/a-one.yaml"},
		{workspace, "w", "w/reference/a-one/wrong_answer/b.cpp", "a-one"},
		{workspace, "w", "w/c.cpp", ""},
		{workspace + "w/c/1.in", "w", "w/c.cpp", "./c"},
		{"A/1.in b/1.in test/1.in", ".", "a_fast.cpp", "./A"},
		{"a/notes.md test/sample-1.in", ".", "a.cpp", "./test"},
		{"build/config.h.in test/1.in", ".", "b.cpp", "./test"},
		{"B-frog/1.in", ".", "b.cpp", "./B-frog"},
		{"tests/a/1.in tests/b/1.in", ".", "a.cpp", "./tests/a"},
		{"tests/a/1.in tests/b/1.in", ".", "c.cpp", ""},
		{"a/1.in tests/a/1.in", ".", "a.cpp", "./a ./tests/a"},
		{"test/1.in samples/1.in", ".", "a.cpp", "./samples ./test"},
		{"p/tests/in/1.txt p/tests/out/1.txt", ".", "p/main.cpp", "./p/tests"},
		{"1.in 1.ans a.cpp brute.cpp", ".", "a.cpp", "."},
		{"1.in 1.ans p/x", "p", "a.cpp", ".."},
		{"a1.in b1.in a.cpp b.cpp", ".", "a.cpp", ""},
		{"test/1.in gavel.yaml", ".", "a.cpp", "."},
		{"test/1.in added/1.in", ".", "a.cpp", "."},
		{"test/1.in stress/1.in", ".", "stress.cpp", "."},
		{"test/1.in stress/notes.md big.in", ".", "a.cpp", "./test"},
		{"test/1.in test/gavel.yaml added/1.in", ".", "a.cpp", "./test"},
		{"test/1.in added/1.in b/1.in", ".", "a.cpp", "./test"},
		{"added/1.in", ".", "a.cpp", "."},
		{workspace + "w/gavel.yaml", "w", "w/c.cpp", ""},
		{"other/1.in", ".", "a.cpp", ""},
	} {
		var files []string
		for name := range strings.FieldsSeq(tc.files) {
			files = append(files, name, "")
		}
		dir := makeTree(t, files...)
		found, err := ProblemsFor(filepath.Join(dir, tc.source), filepath.Join(dir, tc.workingDir))
		if got := strings.Join(found, " "); err != nil || got != tc.want {
			t.Errorf("%s among %s: got %q, %v; want %q", tc.source, tc.files, got, err, tc.want)
		}
	}
}
