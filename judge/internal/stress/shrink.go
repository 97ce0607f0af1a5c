package stress

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Shrink takes the first of some cases that a program fails, and reduces its input
// to one that is locally minimal, still valid, and fails with the same verdict.
// The problem must have a reference.
func Shrink(ctx context.Context, judge *grade.Judge, p *program.Program, cases []problem.Case, options Options) (*Result, error) {
	if _, err := judge.Materialise(ctx, cases); err != nil {
		return nil, err
	}
	contestant := judge.Enter(p)
	reached, err := judge.Each(ctx, len(cases), func(ctx context.Context, i int) (bool, error) {
		if fault, err := judge.Validate(ctx, cases[i].Input, nil); fault != nil || err != nil {
			return false, cmp.Or(err, invalid(cases[i], fault))
		}
		if len(cases) == 1 {
			return true, nil
		}
		input, err := cases[i].Input.ReadAll()
		if err != nil {
			return false, err
		}
		judged, err := Verdict(ctx, contestant, input)
		return judged.Verdict.Failed(), err
	})
	if err != nil {
		return nil, err
	}
	input, err := cases[reached-1].Input.ReadAll()
	if err != nil {
		return nil, err
	}
	result := &Result{Tests: reached}
	return result, result.shrink(ctx, judge, p, input, options.Duration, options)
}

func invalid(c problem.Case, fault *diag.Finding) error {
	if fault == nil {
		return nil
	}
	located := c.Locate(*fault)
	return diag.Errorf(located.Pos, "%s", located.Message).WithHint("only a valid input can be shrunk")
}

func (r *Result) shrink(ctx context.Context, judge *grade.Judge, p *program.Program, input []byte, patience time.Duration, options Options) error {
	start := time.Now()
	defer func() { r.ShrinkTime = time.Since(start) }()
	original, err := examine(ctx, judge, p, input)
	if err != nil {
		return err
	}
	r.Example, r.OriginalSize = original, len(input)
	if !original.Verdict.Failed() {
		if r.Files > 0 {
			original.Verdict, original.Message = grade.WrongAnswer, "it failed on this input once, and passed when run again"
			r.Unshrunk = "the program does not behave the same on every run"
		}
		return nil
	}
	if !judge.Problem.CanValidate() {
		r.Unshrunk = "the problem has no format or validator to tell which smaller inputs are valid"
		return nil
	}
	s := NewShrinker(judge, p, original.Result)
	s.Shrunk = func(size int) { options.report(Progress{Tests: r.Tests + int(s.tried.Load()), Size: size}) }
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	smallest, err := s.Shrink(limited, input)
	if r.Files == 0 {
		r.Tests += int(s.tried.Load())
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		r.Unshrunk = "shrinking was stopped after " + units.Duration(patience)
	} else if err != nil {
		return err
	}
	example, err := examine(ctx, judge, p, smallest)
	if err == nil && example.Verdict == original.Verdict {
		r.Example = example
	} else {
		r.Unshrunk = "the program does not behave the same on every run"
	}
	return err
}

// Shrinker makes an input smaller while a program fails on it in the same way.
type Shrinker struct {
	// Shrunk, if set, is told the size of each smaller input that still fails.
	Shrunk func(size int)
	// MostSteps, if set, bounds the work in a way that does not depend on the clock.
	MostSteps  int
	Contestant *grade.Contestant

	judge   *grade.Judge
	failure grade.Result
	tried   atomic.Int64
	steps   int
}

// NewShrinker returns a Shrinker that keeps the verdict of failure.
func NewShrinker(judge *grade.Judge, p *program.Program, failure grade.Result) *Shrinker {
	contestant := judge.Enter(p)
	contestant.Hurry = true
	return &Shrinker{judge: judge, Contestant: contestant, failure: failure}
}

// Shrink returns the smallest input found, even with an error.
func (s *Shrinker) Shrink(ctx context.Context, input []byte) ([]byte, error) {
	var smallest []byte
	var err error
	if f := s.judge.Problem.Format; f != nil {
		smallest, err = shrink.Input(ctx, f, input, s.firstFailing)
	} else {
		smallest, err = shrink.Text(ctx, input, s.firstFailing)
	}
	if errors.Is(err, errEnough) {
		err = nil
	}
	return smallest, err
}

var errEnough = errors.New("enough steps were taken")

func (s *Shrinker) firstFailing(ctx context.Context, candidates [][]byte) (int, error) {
	if s.steps++; s.steps > s.MostSteps && s.MostSteps > 0 {
		return -1, errEnough
	}
	failing := make([]bool, len(candidates))
	reached, err := s.judge.Each(ctx, len(candidates), func(ctx context.Context, i int) (_ bool, err error) {
		s.tried.Add(1)
		failing[i], err = s.fails(ctx, candidates[i])
		return failing[i], err
	})
	if err != nil || reached == 0 || !failing[reached-1] {
		return -1, err
	}
	if s.Shrunk != nil {
		s.Shrunk(len(candidates[reached-1]))
	}
	return reached - 1, nil
}

func (s *Shrinker) fails(ctx context.Context, input []byte) (bool, error) {
	if fault, err := s.judge.RunValidators(ctx, store.Bytes(input)); fault != nil || err != nil {
		return false, err
	}
	result, err := Verdict(ctx, s.Contestant, input)
	// Shrinking a TLE right down to the limit would leave an input that fails only sometimes.
	clearly := result.Verdict != grade.TimeLimit || result.Time >= min(s.failure.Time, s.Contestant.Limits.Time*3/2)*9/10
	return result.Verdict == s.failure.Verdict && clearly, err
}
