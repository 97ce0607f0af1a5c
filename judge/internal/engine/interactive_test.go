package engine

import (
	"flag"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

var repeats = flag.Int("repeats", 8, "how often to try each way in which a dialogue can go wrong")

// The interactor's replies are long, so that a program that does not read them soon fills the pipe.
const chattyInteractor = `
while read kind rest; do
  [ "$kind" = '?' ] || exit 43
  printf '%1000s\n' yes
done
exit 43`

func TestInteractiveVerdictsDoNotDependOnWhoIsScheduledFirst(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"p.yaml": "limits: {time: 100ms}\ninteractor: {program: judge.sh, protocol: icpc}", "judge.sh": chattyInteractor,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p, err := spec.Load("p.yaml", dir)
	if err != nil {
		t.Fatal(err)
	}
	behaviours := map[string]problem.Verdict{
		"echo illegal; while :; do :; done":  problem.WrongAnswer,
		"echo illegal; read reply || exit 1": problem.WrongAnswer,
		"exit 1":                             problem.RuntimeError,
		"printf '? 1'; read reply":           problem.TimeLimit,
		"exit 0":                             problem.WrongAnswer,
		"exec yes '? 1'":                     problem.TimeLimit,
	}
	const engines = 8 // each is load for the others
	var running sync.WaitGroup
	for range engines {
		prepared, err := openEngine(t, 2).Prepare(t.Context(), p, PrepareOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for script, want := range behaviours {
			running.Go(func() {
				built, err := prepared.Builder.Build(t.Context(), program.Source{Command: []string{"sh", "-c", script}})
				for i := 0; i < max(*repeats/engines, 1) && err == nil; i++ {
					var result Result
					result, err = prepared.NewSubmission(built).Judge(t.Context(), problem.Case{})
					if result.Verdict != want {
						t.Errorf("%q: %s (%s), want %s", script, result.Verdict, result.Message, want)
					}
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
	}
	running.Wait()
}
