package engine

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestPreparingLeavesTheProblemAsItWas(t *testing.T) {
	dir := t.TempDir()
	source := func(name, script string) *program.Source {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(script), 0o644); err != nil {
			t.Fatal(err)
		}
		return &program.Source{Path: path}
	}
	p := problem.New(dir, "p")
	p.Timing.Infer = true
	p.Reference = source("main.sh", "cat")
	p.Solutions = []problem.Solution{p.ReferenceSolution()}
	p.Validators = []problem.Helper{
		{Source: &program.Source{Path: filepath.Join(dir, "gone.sh")}, Optional: true},
		{Source: source("valid.sh", "true"), Protocol: problem.Testlib, Optional: true},
	}
	p.Cases = []problem.Case{{Name: "a", Recipe: &problem.Recipe{Generator: &problem.Helper{Source: source("gen.sh", "echo 7")}}}}
	before, err := store.KeyOf(p)
	if err != nil {
		t.Fatal(err)
	}

	prepared, err := openEngine(t, 2).Prepare(t.Context(), p, PrepareOptions{Cases: p.Cases})
	if err != nil || prepared.Fault != nil {
		t.Fatal(err, prepared)
	}
	if after, _ := store.KeyOf(p); after != before {
		t.Errorf("the problem has become %+v", p)
	}
	ready := prepared.Problem
	if ready.Timing.Infer || ready.Limits.Time != time.Second || len(ready.Validators) != 1 || len(ready.Warnings) != 1 {
		t.Errorf("the prepared problem is %+v", ready)
	}
	if answer, _ := prepared.Cases[0].Answer.ReadAll(); string(answer) != "7\n" {
		t.Errorf("the answer is %q", answer)
	}
}

func TestAnInferredLimitIsTheLeastStepThatLeavesTheMargin(t *testing.T) {
	const ms = time.Millisecond
	margins := problem.Margins{Accepted: 2, Resolution: 500 * ms}
	for slowest, want := range map[time.Duration]time.Duration{0: 500 * ms, 250 * ms: 500 * ms, 251 * ms: time.Second, 20 * time.Hour: 24 * time.Hour} {
		if got := timeLimitFor(slowest, margins); got != want {
			t.Errorf("%v gives %v, want %v", slowest, got, want)
		}
	}
}
