package verify

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Timing shows where the time limit lies between the solutions that must finish in time and those that must not.
type Timing struct {
	Limit   time.Duration
	Margins problem.Margins
	// Slowest is the slowest of the solutions that must finish in time.
	Slowest SlowestCase
	// TooSlow is the fastest of the solutions that must not, or nil if there is none.
	TooSlow *SlowestCase
	// Proposed is the least multiple of Step that leaves the accepted solutions their margin.
	Proposed, Step time.Duration
	// Fits means that Proposed is known to leave both margins.
	Fits bool
}

// SlowestCase is a solution's slowest case. Its time is divided by the language's multiplier.
type SlowestCase struct {
	Solution, Case string
	Time           time.Duration
	// AtLeast means that the solution was stopped, and would have taken longer.
	AtLeast bool
}

// String shows the time, as far as it is known.
func (c SlowestCase) String() string {
	if c.AtLeast {
		return "over " + units.Duration(c.Time)
	}
	return units.Duration(c.Time)
}

// Needed is the least limit that leaves the accepted solutions their margin.
func (t *Timing) Needed() time.Duration { return scale(t.Slowest.Time, t.Margins.Accepted) }

// leavesSlowMargin reports whether the solutions that must be too slow miss a limit by their margin.
// It allows a millisecond, because their times are rounded to one.
func (t *Timing) leavesSlowMargin(limit time.Duration) bool {
	return t.TooSlow == nil || t.TooSlow.Time >= scale(limit, t.Margins.TooSlow)-time.Millisecond
}

// measureTiming works from the solutions that have run so far. It returns nil if none of them must finish in time.
func measureTiming(p *problem.Problem, solutions []Solution) *Timing {
	t := Timing{Limit: p.Limits.Time, Margins: p.Timing.Margins}
	for _, s := range solutions {
		if !hasUsefulTimes(s) {
			continue
		}
		for _, e := range s.Expect {
			slowest := slowestCase(s, e)
			if e.Untimed || slowest.Case == "" {
				continue
			}
			if e.MustBeInTime() {
				if slowest.Time >= t.Slowest.Time {
					t.Slowest = slowest
				}
			} else if mustBeTooSlow(e) && (t.TooSlow == nil || slowest.Time < t.TooSlow.Time) {
				t.TooSlow = &slowest
			}
		}
	}
	if t.Slowest.Case == "" {
		return nil
	}
	// A round limit is preferred. A finer one is proposed only if it fits and the round one does not.
	round := t.withProposal(t.Margins.Resolution)
	fine := t.withProposal(t.Margins.Resolution / 10)
	if fine.Fits && !round.Fits {
		return fine
	}
	return round
}

// withProposal returns a copy that proposes a limit which is a multiple of step.
func (t *Timing) withProposal(step time.Duration) *Timing {
	proposal := *t
	proposal.Step = step
	roundedUp := (t.Needed() + step - 1).Truncate(step)
	proposal.Proposed = max(roundedUp, step)
	proposal.Fits = !t.Slowest.AtLeast && t.leavesSlowMargin(proposal.Proposed)
	return &proposal
}

// hasUsefulTimes is false for a solution that did not run, that sanitizers slowed down,
// or that fails unexpectedly for another reason than its time.
func hasUsefulTimes(s Solution) bool {
	if s.Report == nil || s.Report.Program.Failure != nil || s.sanitized {
		return false
	}
	return s.OK() || s.Report.Verdict == problem.Accepted || s.Report.Verdict == problem.TimeLimit
}

func mustBeTooSlow(e problem.Expectation) bool {
	return e.TooSlow || isOnly(e.Verdicts, problem.TimeLimit) || isOnly(e.Required, problem.TimeLimit)
}

// slowestCase looks among the cases that an expectation is about. The result has no Case if all of them were skipped.
func slowestCase(s Solution, e problem.Expectation) SlowestCase {
	var slowest SlowestCase
	for _, c := range scopeOf(e, s.Report).cases {
		took := NormalizedTime(s.Report, *c).Round(time.Millisecond)
		if c.Verdict != problem.Skipped && took >= slowest.Time {
			slowest = SlowestCase{Solution: s.Name, Case: c.Name, Time: took, AtLeast: c.Stopped}
		}
	}
	return slowest
}

// NormalizedTime is the time of a case, divided by the language's multiplier so that it can be compared with
// the problem's limit.
func NormalizedTime(r *engine.Report, c engine.Result) time.Duration {
	took := c.Time
	if c.Stopped && took < r.Limits.Time {
		took = c.Wall // The program was stopped while it waited, and it would wait as long under any limit.
	}
	return scale(took, 1/r.Problem.Timing.Multiplier(r.Program.LanguageID()))
}

// timingWarnings reports each margin that the present limit does not leave. The timing may be nil.
func timingWarnings(p *problem.Problem, t *Timing) []diag.Finding {
	if t == nil {
		return nil
	}
	hint := "no limit is known to leave both margins: make the cases larger, or the accepted solutions faster"
	if t.Fits {
		hint = units.Duration(t.Proposed) + " would leave both margins"
		if !p.Storage.ReadOnly {
			hint += "; --write-limit stores it"
		}
	}
	var warnings []diag.Finding
	warn := func(format string, args ...any) {
		warning := diag.Warningf(diag.Pos{File: p.Path}, format, args...)
		warning.Hint = hint
		warnings = append(warnings, warning)
	}
	if t.Needed() > t.Limit {
		warn("the time limit of %s is less than %v times the %s that %s takes on %s",
			units.Duration(t.Limit), t.Margins.Accepted, t.Slowest, t.Slowest.Solution, t.Slowest.Case)
	}
	// A slow solution that finishes within the limit is reported as an unmet expectation instead.
	if !t.leavesSlowMargin(t.Limit) && t.TooSlow.Time > t.Limit {
		warn("%s takes %s, which is less than %v times the time limit of %s",
			t.TooSlow.Solution, t.TooSlow, t.Margins.TooSlow, units.Duration(t.Limit))
	}
	return warnings
}

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
