package engine

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// emptyCachedFile empties every file of a name in the cache.
func emptyCachedFile(t *testing.T, e *Engine, name string) {
	t.Helper()
	err := filepath.WalkDir(e.Cache.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			return os.Truncate(path, 0)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestABuildThatIsDamagedWhileInUseGivesNoVerdict(t *testing.T) {
	dir := t.TempDir()
	source := func(name, script string) *program.Source {
		path := filepath.Join(dir, name)
		if err := store.Bytes([]byte(script)).Save(path); err != nil {
			t.Fatal(err)
		}
		return &program.Source{Path: path}
	}
	submission := source("submission.sh", "cat")
	p := spelledProblem("1")
	p.Cases[0].Answer = nil
	p.Reference = source("reference.sh", "cat")
	p.Checker.Program = &problem.Helper{Source: source("checker.sh", `[ "$(cat "$2")" = "$(cat "$3")" ]`), Protocol: problem.Testlib}

	for _, damaged := range []string{"submission.sh", "checker.sh", "reference.sh"} {
		e := openEngine(t, 1)
		if !e.Sandbox.Enforced().Files() {
			testenv.Missing(t, "this host cannot hide files")
		}
		judge := func(meanwhile func()) (*Report, error) {
			prepared, err := e.Prepare(t.Context(), p, PrepareOptions{Remember: true})
			if err != nil {
				t.Fatal(err)
			}
			built, err := prepared.Builder.Build(t.Context(), *submission)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := prepared.Builder.BuildOwn(t.Context()); err != nil {
				t.Fatal(err)
			}
			meanwhile()
			if _, err := prepared.Reference().Answer(t.Context(), p.Cases[0]); err != nil {
				return nil, err
			}
			prepared = prepared.WithCases(p.Cases)
			return prepared.Run(t.Context(), prepared.NewSubmission(built), RunOptions{})
		}
		_, err := judge(func() { emptyCachedFile(t, e, damaged) })
		if err == nil || !strings.Contains(err.Error(), "while it was in use") {
			t.Errorf("with %s damaged, the error is %v", damaged, err)
		}
		report, err := judge(func() {})
		if err != nil || report.Verdict != problem.Accepted || report.Cases[0].Remembered {
			t.Errorf("after %s was damaged: got %+v, %v", damaged, report, err)
		}
	}
}
