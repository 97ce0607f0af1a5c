package verify

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// A solution is not stopped at the time limit, because verifying has to learn by how much it misses.
// A cutoff is the multiple of the limit at which it is stopped.
const (
	// acceptedCutoff is far out, to show what limit an accepted solution would need.
	acceptedCutoff = 4
	// untimedCutoff is for a solution whose time is held against no margin.
	untimedCutoff = 1.25
)

// marginCutoff is the cutoff for the solutions that need not pass. It is just far enough to show that they miss by
// their margin both the present limit and the proposed one. The timing is that of the accepted solutions, or nil.
func marginCutoff(margins problem.Margins, timing *Timing) float64 {
	if timing == nil {
		return margins.TooSlow
	}
	return margins.TooSlow * max(float64(timing.Proposed)/float64(timing.Limit), 1)
}

// runOrder returns the indexes of the built solutions that must pass, and those of the others.
// Among the others the slow ones come first, so that the longest jobs start first.
func runOrder(solutions []Solution) (accepted, others []int) {
	for i, s := range solutions {
		switch {
		case s.built == nil:
		case mustPass(s.Solution):
			accepted = append(accepted, i)
		case mayTimeOut(s.Solution):
			others = slices.Insert(others, 0, i)
		default:
			others = append(others, i)
		}
	}
	return accepted, others
}

// mustPass reports whether a solution is expected to pass every case.
func mustPass(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool {
		onlyAccepted := isOnly(e.Verdicts, problem.Accepted) || isOnly(e.Permitted, problem.Accepted)
		return onlyAccepted && coversAllCases(e) && e.Share != problem.PartialScore
	})
}

// mayTimeOut reports whether a TLE would fit what is expected of a solution.
func mayTimeOut(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool {
		return e.Share == problem.PartialScore ||
			slices.Contains(e.Verdicts, problem.TimeLimit) ||
			slices.Contains(e.Required, problem.TimeLimit)
	})
}

// needsEveryCase reports whether anything is expected of the cases that cannot change the overall verdict or score.
func needsEveryCase(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool {
		return !coversAllCases(e) || e.Permitted != nil || e.Required != nil || e.Message != ""
	})
}

// expectsScore reports whether a solution is expected to score within a range.
func expectsScore(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool { return e.Score != nil })
}

// isTimed reports whether a solution's time may count toward the margins of the time limit.
func isTimed(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool { return !e.Untimed })
}

func coversAllCases(e problem.Expectation) bool { return e.Group == nil && e.Cases == nil }

func isOnly(verdicts []problem.Verdict, verdict problem.Verdict) bool {
	return slices.Equal(verdicts, []problem.Verdict{verdict})
}
