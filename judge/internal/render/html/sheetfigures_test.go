package html

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

func TestAPartScoreHasNotPassedEveryCase(t *testing.T) {
	for _, verdict := range []problem.Verdict{problem.Accepted, problem.WrongAnswer} {
		e := classroom.Entry{Verdict: problem.Accepted, Report: &engine.Report{Cases: []engine.Result{{Verdict: verdict}}}}
		s := &student{Total: e, Work: []work{{Entry: &e}}}
		if got := passedEveryCase(s); got != (verdict == problem.Accepted) {
			t.Errorf("with a case that is %s: %v", verdict, got)
		}
	}
}

func TestAFailedMemoryCheckIsNotCalledACrash(t *testing.T) {
	failing := func(check engine.Memcheck) *student {
		report := &engine.Report{Cases: []engine.Result{{Verdict: problem.RuntimeError, Memcheck: check}}}
		return &student{Work: []work{{Entry: &classroom.Entry{Verdict: problem.RuntimeError, Report: report}}}}
	}
	crashes := failing(engine.Memcheck{})
	leaks := failing(engine.Memcheck{IsOnlyFailure: true})
	for want, students := range map[string][]*student{
		"crashed":                            {crashes},
		"failed the memory check":            {leaks, leaks},
		"crashed or failed the memory check": {crashes, leaks},
	} {
		if got := runtimeErrorWords(students); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
