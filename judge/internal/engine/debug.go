package engine

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// LimitsOf returns the limits of a submission to a problem. Those of a debug build are relaxed.
func LimitsOf(p *problem.Problem, built *program.Program) problem.Limits {
	limits := p.LimitsFor(built.LanguageID())
	if built.Debug != nil {
		return limits.Relaxed()
	}
	return limits
}

// mayBeDueToDebugging reports whether a debug build ran out of something that it needs more of than an ordinary build.
func (a *Attempt) mayBeDueToDebugging() bool {
	if a.Submission.Program.Debug == nil {
		return false
	}
	isOverLimit := a.Verdict == problem.TimeLimit || a.Verdict == problem.MemoryLimit || a.Facts.Over.Stderr
	return isOverLimit || a.overflowedStack()
}

func (a *Attempt) overflowedStack() bool {
	return a.Crash != nil && a.Crash.Kind == crash.StackOverflow
}

// runWithoutDebugging judges a case again with the ordinary build, under the problem's own limits, because no
// factor covers all that the checks can cost. It returns the attempt that counts, and closes the other.
func (s *Submission) runWithoutDebugging(ctx context.Context, c problem.Case, debugged *Attempt) (*Attempt, error) {
	built, err := s.Prepared.Engine.Programs.Ordinary(ctx, s.Program)
	if err != nil {
		debugged.Close()
		return nil, err
	}
	if built.Failure != nil {
		return debugged, nil
	}
	ordinary := s.Prepared.NewSubmission(built)
	ordinary.NoRetry = s.NoRetry
	ordinary.Unchecked = s.Unchecked
	ordinary.knownSlow.Store(s.KnownSlow())
	attempt, err := ordinary.runAndRerun(ctx, c)
	if err != nil {
		debugged.Close()
		return nil, err
	}
	if ordinary.KnownSlow() {
		s.ExpectSlow()
	}
	return chooseAttempt(debugged, attempt), nil
}

// chooseAttempt returns the attempt that counts, of a debug build that went over a limit and of the ordinary build.
// It closes the other.
func chooseAttempt(debugged, ordinary *Attempt) *Attempt {
	switch {
	case debugged.overflowedStack() && ordinary.Verdict == problem.WrongAnswer:
		// The recursion may only be deep. But an optimizer may also have dropped one that is endless.
		ordinary.Crash = debugged.Crash
		ordinary.Crash.Error = "this happens only with --debug, which needs more stack; check that the recursion ends"
	case debugged.overflowedStack() && ordinary.Verdict.Failed():
		// The ordinary build does not get to its end either, so the overflow is real, and its report names the line.
		ordinary.Close()
		return debugged
	}
	debugged.Close()
	ordinary.WithoutDebug = true
	return ordinary
}

// withoutDebugWarning warns of the cases that passed only in the ordinary build, since no check has run to their end.
func withoutDebugWarning(results []Result) []diag.Finding {
	unchecked := lists.Count(results, func(r Result) bool { return r.WithoutDebug && r.Verdict == problem.Accepted })
	if unchecked == 0 {
		return nil
	}
	warning := diag.Warningf(diag.Pos{}, "%s passed only without --debug, whose checks went over a limit", text.Count(unchecked, "case"))
	warning.Hint = "a larger --time or --memory lets the checks finish"
	return []diag.Finding{warning}
}
