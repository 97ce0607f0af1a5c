package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// longestSmallCase is the length in bytes up to which a case is quick to judge and to change.
const longestSmallCase = 64 << 10

func shortestFirst(cases []problem.Case) []problem.Case {
	return slices.SortedStableFunc(slices.Values(cases), func(a, b problem.Case) int { return cmp.Compare(a.Input.Size(), b.Input.Size()) })
}

// smallCases returns the shortest of some cases that are stored, with the shortest first.
func smallCases(cases []problem.Case, most int) []problem.Case {
	small := lists.Filter(cases, func(c problem.Case) bool { return c.Recipe == nil && c.Input.Size() <= longestSmallCase })
	return shortestFirst(small)[:min(len(small), most)]
}

// answeredCases returns those of a problem's cases that need no output of the reference.
func answeredCases(p *problem.Problem) []problem.Case {
	return lists.Filter(p.Cases, func(c problem.Case) bool { return c.Answer != nil || !p.NeedsAnswers() })
}

// shrinkFailedCase shrinks the first small case that a program fails. The result is nil if it fails none.
func shrinkFailedCase(ctx context.Context, prepared *engine.Prepared, p *program.Program, options Options) (*Result, error) {
	var start *startingPoint
	err := options.beforeSearch(ctx, "the program had finished on the cases", func(ctx context.Context) (err error) {
		start, err = failedSmallCase(ctx, prepared, p)
		return err
	})
	if err != nil || start == nil {
		return nil, err
	}
	result, err := start.shrink(ctx, p, options.forShrinking(), NewAnswerer(start.prepared, options.Duration))
	keepFailure(result)
	return result, err
}

// failedSmallCase returns a small case that a program fails, or nil. Unlike a guessed input, that is sure to be valid.
func failedSmallCase(ctx context.Context, prepared *engine.Prepared, p *program.Program) (*startingPoint, error) {
	const most = 30
	cases := answeredCases(prepared.Problem)
	if group := prepared.Problem.NarrowedTo(); group != nil {
		cases = lists.Filter(cases, group.DependsOn)
	}
	cases = smallCases(cases, most)
	index, judged, err := firstFailedCase(ctx, prepared, p, cases)
	if err != nil || index < 0 {
		return nil, err
	}
	return newStartingPoint(ctx, prepared, cases[index], judged)
}

// checkAgainstCases runs the reference on a few small cases and some more, for a short time. It returns a fault if the reference
// disagrees with a stored answer. A brute force may well be unable to answer a case, so that is no fault.
func (a *Answerer) checkAgainstCases(ctx context.Context, more ...problem.Case) error {
	const most = 4
	p := a.prepared.Problem
	if p.Reference == nil || !p.NeedsAnswers() || p.Interactor != nil {
		return nil
	}
	cases := append(smallCases(answeredCases(p), most), lists.Filter(more, func(c problem.Case) bool { return c.Answer != nil })...)
	reference := a.prepared.Reference().Within(a.shortLimit())
	_, err := a.prepared.Engine.Each(ctx, len(cases), func(ctx context.Context, i int) (bool, error) {
		_, err := reference.Complete(ctx, cases[i])
		fault, isFault := errors.AsType[*engine.Fault](err)
		switch {
		case isFault && fault.IsDispute():
			fault.Message = fmt.Sprintf("the reference %s is wrong on the case %s: %s", p.Reference.Name(), cases[i].Name, fault.Disputed.Message)
			fault.Hint = "mend the reference or that case's answer; if several answers are right, name a checker with --checker"
		case isFault && fault.Verdict != "":
			return false, nil
		}
		return false, err
	})
	return err
}
