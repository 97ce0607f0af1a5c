package verify

import (
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// solutionRunner runs the known solutions on a problem's prepared cases.
type solutionRunner struct {
	judge   *grade.Judge
	suite   *grade.Suite
	options Options
}

// runAll gives each built solution its results. The accepted solutions run first,
// because their times decide how long the others must be allowed to run.
func (r solutionRunner) runAll(ctx context.Context, solutions []Solution) error {
	var names []string
	for _, s := range solutions {
		names = append(names, s.Name)
	}
	r.options.Watcher.Grid(names, len(r.suite.Cases))

	runInParallel := func(indexes []int, cutoff float64) error {
		_, err := r.judge.EachSubmission(ctx, len(indexes), func(ctx context.Context, i int) (bool, error) {
			index := indexes[i]
			return false, r.runOne(ctx, &solutions[index], index, cutoff)
		})
		return err
	}
	accepted, others := runOrder(solutions)
	if err := runInParallel(accepted, acceptedCutoff); err != nil {
		return err
	}
	p := r.judge.Problem
	return runInParallel(others, marginCutoff(p.Margins, measureTiming(p, solutions)))
}

// runOne runs a solution and compares its results with what is expected. The watcher knows the solution by its index.
func (r solutionRunner) runOne(ctx context.Context, s *Solution, index int, cutoff float64) error {
	contestant := r.contestant(s, cutoff)
	options := r.runOptions(s.Solution)
	for {
		caseIndex := 0
		options.Judged = func(result grade.Result) {
			r.options.Watcher.Judged(index, caseIndex, result.Verdict)
			caseIndex++
		}
		var err error
		s.Report, err = r.suite.Run(ctx, contestant, options)
		if unserved, ok := errors.AsType[*grade.UnservedError](err); ok {
			s.Skipped = unserved.Error()
			return nil
		}
		if err != nil {
			return err
		}
		s.Skipped = ""
		s.Breaches = unmetExpectations(s.Solution, s.Report)

		undecided := slices.ContainsFunc(s.Breaches, func(b Breach) bool { return b.undecided })
		if !undecided || options.MostTimeouts == 0 {
			return r.addDetails(ctx, s, contestant)
		}
		// A case that was skipped after the timeouts might meet the expectation, so the solution runs once more in full.
		options.MostTimeouts = 0
	}
}

// contestant sets the limits under which a solution runs.
func (r solutionRunner) contestant(s *Solution, cutoff float64) *grade.Contestant {
	contestant := r.judge.Enter(s.built)
	if s.sanitized {
		contestant.Limits.Time *= 5
		contestant.Limits.Memory = 4*contestant.Limits.Memory + 512*units.MiB
	}
	if r.judge.Problem.Package != "" && !isTimed(s.Solution) {
		cutoff = min(cutoff, untimedCutoff)
	}
	contestant.Overtime = scale(contestant.Limits.Time, cutoff-1)
	if mayTimeOut(s.Solution) {
		contestant.ExpectSlow()
	}
	return contestant
}

// runOptions lets a run skip the cases that no expectation of the solution depends on.
func (r solutionRunner) runOptions(s problem.Solution) grade.RunOptions {
	options := grade.RunOptions{Details: 1}
	if r.options.Everything {
		return options
	}
	options.SkipMoot = !needsEveryCase(s)
	options.Serial = mayTimeOut(s)
	everyCaseScores := r.judge.Problem.Scoring == nil && expectsScore(s)
	if !everyCaseScores {
		options.MostTimeouts = 2 // The second timeout shows that more than a single case catches the solution.
	}
	return options
}

// addDetails gives a Detail to each failed case that shows an unmet expectation, by running it again if it has none.
func (r solutionRunner) addDetails(ctx context.Context, s *Solution, contestant *grade.Contestant) error {
	for _, unmet := range s.Breaches {
		c := unmet.Case
		if c == nil || c.Detail != nil || !c.Verdict.Failed() || c.Verdict == problem.JudgeError {
			continue
		}
		detail, err := r.suite.Explain(ctx, contestant, indexOfCase(r.suite.Cases, c.Name))
		if err != nil {
			return err
		}
		c.Detail = detail
	}
	return nil
}
