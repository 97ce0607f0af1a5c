package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// solutionRunner runs the known solutions on a problem's prepared cases.
type solutionRunner struct {
	prepared *engine.Prepared
	options  Options
}

// runAll gives each built solution its results. The accepted solutions run first,
// because their times decide how long the others must be allowed to run.
func (r solutionRunner) runAll(ctx context.Context, solutions []Solution) error {
	var names []string
	for _, s := range solutions {
		names = append(names, s.Name)
	}
	r.prepared.Engine.Emit(engine.SolutionsStarted{Labels: names, Cases: len(r.prepared.Cases)})

	runInParallel := func(indexes []int, cutoff float64) error {
		_, err := r.prepared.Engine.EachSubmission(ctx, len(indexes), func(ctx context.Context, i int) (bool, error) {
			return false, r.runOne(ctx, &solutions[indexes[i]], cutoff)
		})
		return err
	}
	accepted, others := runOrder(solutions)
	if err := runInParallel(accepted, acceptedCutoff); err != nil {
		return err
	}
	p := r.prepared.Problem
	return runInParallel(others, marginCutoff(p.Timing.Margins, measureTiming(p, solutions)))
}

// runOne runs a solution and compares its results with what is expected.
func (r solutionRunner) runOne(ctx context.Context, s *Solution, cutoff float64) error {
	submission := r.submission(s, cutoff)
	options := r.runOptions(s.Solution)
	for {
		var err error
		s.Report, err = r.prepared.Run(ctx, submission, options)
		if unserved, ok := errors.AsType[*engine.UnservedError](err); ok {
			s.Skipped = unserved.Error()
			return nil
		}
		if err != nil {
			return err
		}
		s.Skipped = ""
		s.Unmet = unmetExpectations(s.Solution, s.Report)

		undecided := slices.ContainsFunc(s.Unmet, func(b UnmetExpectation) bool { return b.undecided })
		if !undecided || options.MostTimeouts == 0 {
			return r.addDetails(ctx, s, submission)
		}
		// A case that was skipped after the timeouts might meet the expectation, so the solution runs once more in full.
		options.MostTimeouts = 0
	}
}

// submission sets the limits under which a solution runs.
func (r solutionRunner) submission(s *Solution, cutoff float64) *engine.Submission {
	submission := r.prepared.NewSubmission(s.built)
	if s.sanitized {
		submission.Limits = submission.Limits.Relaxed()
	}
	if !isTimed(s.Solution) {
		cutoff = min(cutoff, untimedCutoff)
	}
	submission.Overtime = scale(submission.Limits.Time, cutoff-1)
	if mayTimeOut(s.Solution) {
		submission.ExpectSlow()
	}
	return submission
}

// runOptions lets a run skip the cases that no expectation of the solution depends on.
func (r solutionRunner) runOptions(s problem.Solution) engine.RunOptions {
	options := engine.RunOptions{Label: s.Name, Explainer: explain.Explainer{}, Details: 1}
	if r.options.AllCases {
		return options
	}
	options.SkipDiscounted = !needsEveryCase(s)
	options.Serial = mayTimeOut(s)
	everyCaseScores := r.prepared.Problem.RootGroup == nil && expectsScore(s)
	if !everyCaseScores {
		options.MostTimeouts = 2 // The second timeout shows that more than a single case catches the solution.
	}
	return options
}

// addDetails gives a Detail to each failed case that shows an unmet expectation, by running it again if it has none.
func (r solutionRunner) addDetails(ctx context.Context, s *Solution, submission *engine.Submission) error {
	for _, unmet := range s.Unmet {
		c := unmet.Case
		if c == nil || c.Detail != nil || !c.Verdict.Failed() || c.Verdict == problem.JudgeError {
			continue
		}
		detail, err := r.prepared.Explain(ctx, submission, indexOfCase(r.prepared.Cases, c.Name), explain.Explainer{})
		if err != nil {
			return err
		}
		c.Detail = detail
	}
	return nil
}
