package spec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// tree gives each file's content by its path.
type tree map[string]string

// write makes the files in a folder whose name has awkward characters.
func (files tree) write(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	dir = filepath.Join(dir, "it's [a] café")
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

// workspace writes the files as a workspace with a problem "p".
func (files tree) workspace(t testing.TB) string {
	t.Helper()
	files["problems/p.yaml"] += ""
	files["cases/.keep"] = ""
	return files.write(t)
}

func (files tree) load(t testing.TB) *problem.Problem {
	t.Helper()
	p, err := Load("p", files.workspace(t))
	must(t, err)
	return p
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func content(t *testing.T, blob store.Blob) string {
	t.Helper()
	data, err := blob.Head(1 << 20)
	must(t, err)
	return string(data)
}

func names(cases []problem.Case) string {
	var all []string
	for _, c := range cases {
		all = append(all, c.Name)
	}
	return strings.Join(all, " ")
}

// wantOne checks that there is exactly one finding, with all of the parts.
func wantOne(t *testing.T, findings []diag.Finding, parts ...string) {
	t.Helper()
	if len(findings) != 1 {
		t.Fatalf("want one finding with %q, got %v", parts, findings)
	}
	got := fmt.Sprintf("%s: %s | %s", findings[0].Pos, findings[0].Message, findings[0].Hint)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in: %s", part, got)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*diag.Error](err); !ok {
		t.Fatalf("want the user's error with %q, got %v", parts, err)
	}
	wantOne(t, diag.Findings(err), parts...)
}
