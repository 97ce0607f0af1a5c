package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// UnmetExpectation is an expectation that a solution does not meet.
type UnmetExpectation struct {
	diag.Finding
	// Case is the result that shows it. It is nil if no single case does.
	Case *engine.Result

	// undecided means that a skipped case could still meet the expectation.
	undecided bool
}

// unmetExpectations compares a solution's results on all of a problem's cases with what is expected of it.
func unmetExpectations(s problem.Solution, r *engine.Report) []UnmetExpectation {
	switch r.Verdict {
	case problem.JudgeError:
		if r.Count(problem.JudgeError) == 0 {
			return []UnmetExpectation{newUnmet(s, "a judge error: "+r.Message, nil)}
		}
		return []UnmetExpectation{newUnmet(s, "a judge error", r.FirstFailure())}
	case problem.CompileError:
		allowsIt := func(e problem.Expectation) bool { return slices.Contains(e.Verdicts, problem.CompileError) }
		if slices.ContainsFunc(s.Expect, allowsIt) {
			return nil
		}
		return []UnmetExpectation{newUnmet(s, "it cannot be run: "+r.Message, nil)}
	}
	var all []UnmetExpectation
	for _, e := range s.Expect {
		message, shownBy := mismatch(e, scopeOf(e, r))
		if message == "" {
			continue
		}
		unmet := newUnmet(s, message, shownBy)
		unmet.undecided = shownBy == nil && r.Count(problem.Skipped) > 0
		if e.Pos.File != "" {
			unmet.Hint = "it is expected at " + e.Pos.String()
		}
		all = append(all, unmet)
	}
	return all
}

func newUnmet(s problem.Solution, message string, shownBy *engine.Result) UnmetExpectation {
	if shownBy != nil {
		message += " on " + strings.TrimSuffix(shownBy.Name+": "+shownBy.Message, ": ")
	}
	return UnmetExpectation{Finding: errorAt(diag.Pos{File: s.Source.Path}, message), Case: shownBy}
}

// scope is the part of a solution's results that one expectation is about.
type scope struct {
	where           string // " in the group NAME" or "", for messages
	cases           []*engine.Result
	score, maxScore float64
	verdict         problem.Verdict
	failure         *engine.Result // the case that the verdict comes from, or nil
}

func scopeOf(e problem.Expectation, r *engine.Report) scope {
	s := scope{score: r.Score, maxScore: r.MaxScore, verdict: problem.Accepted}
	for i, c := range r.Problem.Cases {
		if !e.Covers(c) {
			continue
		}
		result := &r.Cases[i]
		if e.Group != nil && result.Memcheck.IsOnlyFailure && !e.Group.Memcheck { // Any other result stays the report's own.
			result = new(result.SeenBy(e.Group))
		}
		s.cases = append(s.cases, result)
	}
	for _, g := range r.Groups {
		if e.Group != nil && g.Name == e.Group.Name {
			s.where = " in the group " + g.Name
			s.score, s.maxScore = g.Score, g.MaxScore
		}
	}
	if r.Problem.Grading() != nil && coversAllCases(e) {
		// Grading rules choose the overall verdict, which need not be that of the first failure.
		s.verdict = r.Verdict
		s.failure = s.first(func(c *engine.Result) bool { return c.Verdict.Failed() && c.Verdict == r.Verdict })
		return s
	}
	s.failure = s.first(func(c *engine.Result) bool { return c.Verdict.Failed() })
	if s.failure != nil {
		s.verdict = s.failure.Verdict
	}
	return s
}

// first returns the first case that matches, or nil.
func (s scope) first(matches func(*engine.Result) bool) *engine.Result {
	if i := slices.IndexFunc(s.cases, matches); i >= 0 {
		return s.cases[i]
	}
	return nil
}

// mismatch describes the first part of an expectation that does not hold, and returns the case that shows it, if one does.
// The message is "" if the whole expectation holds.
func mismatch(e problem.Expectation, s scope) (message string, shownBy *engine.Result) {
	forbidden := s.first(func(c *engine.Result) bool {
		return c.Verdict != problem.Skipped && !slices.Contains(e.Permitted, c.Verdict)
	})
	required := s.first(func(c *engine.Result) bool { return slices.Contains(e.Required, c.Verdict) })
	withMessage := s.first(func(c *engine.Result) bool { return strings.Contains(c.Message, e.Message) })
	switch {
	case e.Verdicts != nil && !slices.Contains(e.Verdicts, s.verdict):
		return fmt.Sprintf("expected %s%s, got %s", joinWithOr(e.Verdicts), s.where, s.verdict), s.failure
	case e.Permitted != nil && forbidden != nil:
		return fmt.Sprintf("expected only %s%s, got %s", joinWithOr(e.Permitted), s.where, forbidden.Verdict), forbidden
	case e.Required != nil && required == nil:
		return fmt.Sprintf("expected %s on some case%s, got %s", joinWithOr(e.Required), s.where, s.verdict), nil
	case e.Score != nil && outsideRange(s.score, *e.Score):
		return fmt.Sprintf("expected a score of %s%s, got %v", e.Score, s.where, s.score), nil
	case !e.Lenient && missesShare(e.Share, s.score, s.maxScore): // scoreWarnings covers the lenient ones.
		return fmt.Sprintf("expected %s%s, got %v of %v", e.Share, s.where, s.score, s.maxScore), nil
	case e.Message != "" && withMessage == nil:
		return fmt.Sprintf("expected the message %q on some case%s", e.Message, s.where), nil
	}
	return "", nil
}

// outsideRange allows for rounding: a score is rounded down to hundredths, and the range may be written more exactly.
func outsideRange(score float64, expected problem.Range) bool {
	const hundredth = 0.01
	return score < expected.Low-hundredth || score > expected.High+hundredth/2
}

func missesShare(expected problem.Share, score, maxScore float64) bool {
	full := score >= maxScore
	switch expected {
	case problem.FullScore:
		return !full
	case problem.PartialScore:
		return score == 0 || (full && maxScore > 0)
	}
	return false
}

func joinWithOr(verdicts []problem.Verdict) string {
	var words []string
	for _, v := range verdicts {
		words = append(words, string(v))
	}
	return strings.Join(words, " or ")
}
