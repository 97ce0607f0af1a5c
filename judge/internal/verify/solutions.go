package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// build makes every solution, and the problem's own programs beside them. A solution that cannot be made is nil.
func (v *verifier) build(ctx context.Context) ([]*program.Program, error) {
	programs := make([]*program.Program, len(v.Solutions))
	bundles := make([]*program.Bundle, len(v.Solutions))
	for i, s := range v.Solutions {
		bundles[i], _ = v.judge.Read(s.Source) // buildSolution reports any error
	}
	v.judge.Builder.ExpectBuilds(bundles)
	var done atomic.Int64
	v.options.Watcher.Count("building", 0, len(programs))
	_, err := v.judge.Each(ctx, len(programs)+1, func(ctx context.Context, i int) (_ bool, err error) {
		if i == 0 {
			_ = v.judge.BuildJury(ctx) // a program that fails is reported where it is needed
			return false, nil
		}
		programs[i-1], err = v.buildSolution(ctx, &v.Solutions[i-1])
		v.options.Watcher.Count("building", int(done.Add(1)), len(programs))
		return false, err
	})
	return programs, err
}

func (v *verifier) buildSolution(ctx context.Context, s *Solution) (built *program.Program, err error) {
	bundle, err := v.judge.Read(s.Source)
	if err == nil && bundle == nil {
		built, err = v.judge.Build(ctx, s.Source)
	} else if err == nil {
		// A sanitizer would change how a wrong solution fails.
		s.sanitized = v.options.Sanitize && mustPass(s.Solution) && bundle.Sanitize()
		built, err = v.judge.Submission(ctx, bundle)
	}
	if missing, ok := errors.AsType[*program.MissingToolError](err); ok {
		s.Skipped = missing.Error()
		return nil, nil
	}
	if fault, ok := errors.AsType[*diag.Error](err); ok && fault.Pos.Line == 0 { // it is no program that gavel can run
		s.Skipped = fault.Message
		return nil, nil
	}
	return built, err
}

// judgeSolutions times the accepted solutions first: how long the others must be let run depends on them.
func (v *verifier) judgeSolutions(ctx context.Context, programs []*program.Program) error {
	var names []string
	var first, rest []int
	for i, s := range v.Solutions {
		switch names = append(names, s.Name); {
		case programs[i] == nil:
		case mustPass(s.Solution):
			first = append(first, i)
		case mayTimeOut(s.Solution):
			rest = slices.Insert(rest, 0, i) // the longest jobs start first
		default:
			rest = append(rest, i)
		}
	}
	v.options.Watcher.Grid(names, len(v.Cases))
	const farOver = 4 // times the limit, to learn what limit an accepted solution would need
	reach := float64(farOver)
	for _, batch := range [][]int{first, rest} {
		_, err := v.judge.EachSubmission(ctx, len(batch), func(ctx context.Context, i int) (bool, error) {
			return false, v.judgeSolution(ctx, batch[i], programs[batch[i]], reach)
		})
		if err != nil {
			return err
		}
		reach = v.Problem.Margins.TooSlow
		if timing := v.timing(); timing != nil {
			reach *= max(float64(timing.Proposed)/float64(timing.Limit), 1)
		}
	}
	for _, s := range v.Solutions {
		if s.Report == nil {
			v.warn(s.Source.Path, "", "skipped: %s", s.Skipped)
		} else if s.Report.Verdict == grade.JudgeError {
			v.Outcome = JudgeError
		}
	}
	if !slices.ContainsFunc(first, func(i int) bool { return v.Solutions[i].Report != nil }) {
		v.note(NotReady, diag.Finding{
			Severity: diag.SeverityError, Pos: diag.Pos{File: v.Problem.Path}, Message: "no accepted solution could be run, so nothing shows that the cases can be passed",
		})
	}
	return nil
}

// judgeSolution lets a solution run to reach times its limit.
func (v *verifier) judgeSolution(ctx context.Context, index int, p *program.Program, reach float64) (err error) {
	s, contestant := &v.Solutions[index], v.judge.Enter(p)
	if s.sanitized {
		contestant.Limits.Time *= 5
		contestant.Limits.Memory = 4*contestant.Limits.Memory + 512*units.MiB
	}
	if v.Problem.Package != "" && !slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool { return !e.Untimed }) {
		reach = min(reach, 1.25) // nothing is reckoned from by how much it misses
	}
	contestant.Overtime = time.Duration(float64(contestant.Limits.Time) * (reach - 1))
	options := grade.RunOptions{Details: 1, SkipMoot: !v.options.Everything && !looksAtCases(s.Solution)}
	if mayTimeOut(s.Solution) {
		contestant.ExpectSlow()
		options.Serial = !v.options.Everything
	}
	scoresByCase := v.Problem.Scoring == nil && slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool { return e.Score != nil })
	if !v.options.Everything && !scoresByCase {
		options.MostTimeouts = 2 // one more than would leave it hanging on a single case
	}
	for {
		judged := 0
		options.Judged = func(r grade.Result) {
			v.options.Watcher.Judged(index, judged, r.Verdict)
			judged++
		}
		s.Report, err = v.suite.Run(ctx, contestant, options)
		if unserved, ok := errors.AsType[*grade.UnservedError](err); ok {
			s.Skipped = unserved.Error()
			return nil
		} else if err != nil {
			return err
		}
		s.Skipped, s.Breaches = "", breaches(s.Solution, s.Report)
		// A case that was skipped may be the one that an expectation waits for.
		if options.MostTimeouts == 0 || !slices.ContainsFunc(s.Breaches, func(b Breach) bool { return b.undecided }) {
			break
		}
		options.MostTimeouts = 0
	}
	return v.explain(ctx, s, contestant)
}

// looksAtCases reports whether anything is expected of cases that the overall verdict and score leave out.
func looksAtCases(s problem.Solution) bool {
	return slices.ContainsFunc(s.Expect, func(e problem.Expectation) bool {
		return e.Permitted != nil || e.Required != nil || e.Cases != nil || e.Group != nil || e.Message != ""
	})
}

// explain gives a Detail to each case that breaks an expectation by failing.
func (v *verifier) explain(ctx context.Context, s *Solution, contestant *grade.Contestant) error {
	for _, breach := range s.Breaches {
		if c := breach.Case; c != nil && c.Verdict.Failed() && c.Verdict != grade.JudgeError && c.Detail == nil {
			var err error
			if c.Detail, err = v.suite.Explain(ctx, contestant, slices.Index(v.Cases, c.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// weighCases remarks on wrong solutions that only one case stops, and on cases that count for nothing.
func (v *verifier) weighCases() {
	for _, s := range v.Solutions {
		if !s.OK() || s.Report.Count(grade.Accepted) != len(v.Cases)-1 || len(v.Cases) == 1 {
			continue
		}
		if failure := s.Report.FirstFailure(); failure != nil {
			v.Findings = append(v.Findings, diag.Finding{
				Severity: diag.SeverityNote, Pos: diag.Pos{File: s.Source.Path}, Message: fmt.Sprintf("only the case %s fails it", failure.Name),
			})
		}
	}
	for _, c := range v.suite.Cases {
		if v.Problem.Scoring != nil && len(c.Groups) == 0 && !c.IsSample() {
			v.Findings = append(v.Findings, c.Locate(diag.Warningf(diag.Pos{}, "it is in no group, so it counts for no points")))
		}
	}
}

// FailedBy lists the solutions that fail a case, given by its place.
func (r *Report) FailedBy(caseIndex int) []string {
	var names []string
	for _, s := range r.Solutions {
		if s.Report != nil && s.Report.Cases[caseIndex].Verdict.Failed() {
			names = append(names, s.Name)
		}
	}
	return names
}
