package scaffold

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*diag.Error](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("want the user's error with %q, got %v", want, err)
	}
}

func TestEveryLanguageGivesProblemsThatLoad(t *testing.T) {
	for _, language := range Languages() {
		root := filepath.Join(t.TempDir(), "new workspace")
		created, err := Init(root, language)
		must(t, err)
		for id, kind := range map[string]Kind{"010": StdinKind, "011": FileKind, "012": FunctionKind} {
			more, err := New(root, id, kind, language)
			must(t, err)
			created = append(created, more...)
		}
		for id, solutions := range map[string]int{ExampleID: 1, "010": 0, "011": 0, "012": 0} {
			p, err := spec.Load(id, root)
			must(t, err)
			if _, err := p.Select(nil); err != nil || p.Reference == nil || len(p.Solutions) != solutions || p.Warnings != nil {
				t.Errorf("%s in %s: %v, %+v", id, language, err, p)
			}
		}
		for _, path := range created {
			data, err := os.ReadFile(path)
			must(t, err)
			if filepath.Ext(path) == ".yaml" {
				line, _, _ := strings.Cut(string(data), "\n")
				_, err := os.Stat(filepath.Join(filepath.Dir(path), strings.TrimPrefix(line, "# yaml-language-server: $schema=")))
				must(t, err)
			}
		}
	}
}

func TestNothingIsWrittenWhenSomethingIsInTheWay(t *testing.T) {
	for _, obstacle := range []string{"problems/sum.md", "problems/Sum.yml", "cases/sum/1.in", "reference/sum/main.rs", "reference", ".gavel"} {
		root := t.TempDir()
		path := filepath.Join(root, obstacle)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte("mine"), 0o644))
		_, err := Init(root, "go")
		wantRefusal(t, err, strings.Split(obstacle, "/")[0])
		_, err = New(root, "sum", StdinKind, "go")
		wantRefusal(t, err, strings.Split(obstacle, "/")[0])
		data, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(root); len(entries) != 1 || string(data) != "mine" {
			t.Errorf("%s: the folder was changed", obstacle)
		}
	}
}

func TestADriverIsNotWrittenIntoAFolderThatExists(t *testing.T) {
	root := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(root, "problems", "larger"), 0o755))
	must(t, os.WriteFile(filepath.Join(root, "problems", "larger", "driver.c"), []byte("mine"), 0o644))
	_, err := New(root, "larger", FunctionKind, "c")
	wantRefusal(t, err, "already exists")
	if entries, _ := os.ReadDir(filepath.Join(root, "problems")); len(entries) != 1 {
		t.Errorf("problems/ now holds %v", entries)
	}
}

func TestBadIDsAndLanguagesAreRefused(t *testing.T) {
	for _, id := range []string{"", "..", "../x", "a/b", "-x", "a b", "a.yaml", "é", strings.Repeat("a", 65)} {
		_, err := New(t.TempDir(), id, StdinKind, "go")
		wantRefusal(t, err, "cannot be the id")
	}
	_, err := Init(t.TempDir(), "cobol")
	wantRefusal(t, err, "no template")
}

func TestOnlyMissingSchemasAreWritten(t *testing.T) {
	root := t.TempDir()
	own := filepath.Join(root, ".gavel", "input.schema.json")
	must(t, os.Mkdir(filepath.Dir(own), 0o755))
	must(t, os.WriteFile(own, []byte("{}"), 0o644))
	created, err := AddSchemas(root)
	must(t, err)
	if len(created) != 2 || slices.Contains(created, own) {
		t.Fatalf("wrote %v, want the two other schemas", created)
	}
	for _, path := range created {
		written, err := os.ReadFile(path)
		must(t, err)
		published, err := os.ReadFile("../../../docs/schema/" + filepath.Base(path))
		must(t, err)
		if !bytes.Equal(written, published) {
			t.Errorf("%s differs from the one in docs/schema", path)
		}
	}
}
