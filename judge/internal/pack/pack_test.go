package pack

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func writeZip(t *testing.T, name string, files ...string) string {
	t.Helper()
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	for _, file := range files {
		entry, err := w.Create(file)
		if err == nil {
			_, err = entry.Write([]byte("1\n"))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, path string) (*problem.Problem, error) {
	var loader Loader
	t.Cleanup(loader.Close)
	return loader.Load(t.Context(), path, ".")
}

func TestArchivesLoadAndAreNeverWritten(t *testing.T) {
	t.Setenv("GAVEL_CACHE", t.TempDir())
	for _, test := range []struct {
		name, id, first string
		files           []string
	}{
		{"flat.kpp", "flat", "secret/a", []string{"data/secret/a.in", "data/secret/a.ans"}},
		{"download.ZIP", "sum", "secret/a", []string{"sum/data/secret/a.in", "sum/data/secret/a.ans", "__MACOSX/sum/._x"}},
		{"wrapped.zip", "sum", "secret/a", []string{"x/sum/data/secret/a.in", "x/sum/data/secret/a.ans"}},
		{"bare.zip", "bare", "1", []string{"tests/1.in", "tests/1.ans"}},
	} {
		p, err := load(t, writeZip(t, test.name, test.files...))
		if err != nil {
			t.Fatal(err)
		}
		if p.ID != test.id || len(p.Cases) != 1 || p.Cases[0].Name != test.first || p.Cases[0].Answer == nil {
			t.Errorf("%s: got %s with the cases %v", test.name, p.ID, p.Cases)
		}
		if _, err := spec.CaseFolder(p); err == nil {
			t.Errorf("%s takes new cases", test.name)
		}
	}
}

func TestArchiveOfSomethingElse(t *testing.T) {
	t.Setenv("GAVEL_CACHE", t.TempDir())
	if _, err := load(t, writeZip(t, "notes.zip", "notes.txt")); err == nil || !strings.Contains(err.Error(), "notes.zip: the archive holds neither") {
		t.Errorf("got %v", err)
	}
}

func TestMessagesNameTheArchiveAndNotTheCache(t *testing.T) {
	t.Setenv("GAVEL_CACHE", t.TempDir())
	path := writeZip(t, "sum.zip", "data/secret/a.in", "data/secret/a.ans", "data/secret/b.ans")
	if p, err := load(t, path); err != nil {
		t.Error(err)
	} else if len(p.Warnings) != 1 || p.Warnings[0].Pos.String() != diag.Path(path)+"/data/secret/b.ans" {
		t.Errorf("got %v", p.Warnings)
	}
	if _, err := load(t, writeZip(t, "bad.zip", "data/secret/a.in", "problem.yaml")); err == nil || !strings.Contains(err.Error(), "bad.zip/problem.yaml:1") {
		t.Errorf("got %v", err)
	}
}
