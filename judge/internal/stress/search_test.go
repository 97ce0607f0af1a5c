package stress

import (
	"context"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

func TestSlowdownDetector(t *testing.T) {
	detector := slowdownDetector{slowest: 100}
	for i, run := range []struct {
		took time.Duration
		want bool
	}{{10, false}, {149, false}, {150, true}, {150, false}, {224, false}, {225, true}, {1000, true}, {400, false}} {
		if got := detector.isNewSlowest(run.took); got != run.want {
			t.Errorf("run %d, which took %d: got %t", i, run.took, got)
		}
	}
}

func TestSearchKeepsTheEarliestRoundThatFails(t *testing.T) {
	s := failureSearch{rounds: &rounds{prepared: &engine.Prepared{Engine: &engine.Engine{}}}}
	failed := engine.Result{Verdict: problem.WrongAnswer}
	passed := engine.Result{Verdict: problem.Accepted}
	tried := func(input string, tests int, judged engine.Result) judgedInput {
		return judgedInput{Reply: Reply{Input: []byte(input), size: inputSize{tests: tests}}, judged: judged}
	}
	s.record(5, tried("five", 10, failed))
	s.record(1, tried("one", 1, passed))
	s.record(2, judgedInput{judged: failed, isDropped: true})
	s.record(3, tried("three", 100, failed))
	s.record(4, tried("four", 1, failed))
	if string(s.failing.Input) != "three" {
		t.Errorf("it kept the input %q", s.failing.Input)
	}
	if s.result.Files != 4 || s.result.Tests != 112 {
		t.Errorf("it counted %d files and %d tests, want 4 and 112", s.result.Files, s.result.Tests)
	}
}

func TestAnInputOverTheLimitIsJudgedAfterTheDeadline(t *testing.T) {
	verdictOf := map[string]problem.Verdict{"endless": problem.TimeLimit, "disturbed": problem.Accepted}
	for input, want := range verdictOf {
		searching, timeUp := context.WithCancel(t.Context())
		s := failureSearch{rounds: &rounds{prepared: &engine.Prepared{Engine: &engine.Engine{}, Problem: &problem.Problem{}}}}
		s.answerer = NewAnswerer(s.prepared, time.Second)
		s.options.Started = time.Now()
		s.confirmer = &tleConfirmer{
			quick: func(context.Context, Reply) (engine.Result, error) {
				timeUp()
				return engine.Result{Verdict: problem.TimeLimit}, nil
			},
			full: func(ctx context.Context, reply Reply) (engine.Result, error) {
				return engine.Result{Verdict: verdictOf[string(reply.Input)]}, ctx.Err()
			},
		}
		if _, err := s.judge(searching, Reply{Input: []byte(input)}); err == nil {
			t.Fatalf("%s: the deadline did not cut it short", input)
		}
		s.result.Unjudged = 1

		if err := s.judgeUnconfirmed(t.Context(), NothingTriedError("any run")); err != nil {
			t.Fatal(err)
		}
		if found := s.failing != nil; found != want.Failed() || s.result.Files != 1 || s.result.Unjudged != 0 {
			t.Errorf("%s: found is %t, with %d files judged and %d not", input, found, s.result.Files, s.result.Unjudged)
		}
	}
}

func TestOnlyALongRunOfTheProgramIsSuspicious(t *testing.T) {
	tested, checker := &program.Program{}, &program.Program{}
	for cut, want := range map[error]int{
		context.DeadlineExceeded: 0,
		&engine.CutShortError{Program: tested, Wall: 50 * time.Millisecond}: 0,
		&engine.CutShortError{Program: checker, Wall: overrun}:              0,
		&engine.CutShortError{Program: tested, Wall: overrun}:               1,
	} {
		s := failureSearch{rounds: &rounds{program: tested, timer: &engine.Submission{}}}
		s.timer.Limits.Time = 2 * time.Second
		s.options.Started = time.Now()
		s.confirmer = &tleConfirmer{quick: func(context.Context, Reply) (engine.Result, error) { return engine.Result{}, cut }}
		if _, err := s.judge(t.Context(), Reply{}); err == nil || s.result.MaybeTooSlow != want {
			t.Errorf("%#v: %d suspicious runs and the error %v, want %d", cut, s.result.MaybeTooSlow, err, want)
		}
	}
}
