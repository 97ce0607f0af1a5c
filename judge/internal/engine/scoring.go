package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
)

// Score returns what some results of the cases would earn. It may run the problem's grader. If
// that fails, the error is a *Fault.
func (p *Prepared) Score(ctx context.Context, results []Result) (score.Total, error) {
	return p.total(ctx, score.New(p.Problem.RootGroup, p.Cases), results)
}

func (p *Prepared) total(ctx context.Context, rules *score.Rules, results []Result) (score.Total, error) {
	cases := lists.Map(results, Result.forScoring)
	return rules.Total(cases, func(grader *problem.Helper, members []score.Group) (problem.Verdict, float64, error) {
		return askGrader(ctx, p, grader, members)
	})
}

// scoreReport completes a report that has only its cases.
func (p *Prepared) scoreReport(ctx context.Context, rules *score.Rules, report *Report) (err error) {
	report.Total, err = p.total(ctx, rules, report.Cases)
	report.Warnings = append(report.Warnings, report.OutOfRange...)
	fault, graderFailed := errors.AsType[*Fault](err)
	failure := report.FirstFailure()
	switch {
	case graderFailed:
		report.Message = strings.TrimSuffix(fault.Message+": "+fault.LogSummary(), ": ")
	case err != nil:
		return err
	case failure != nil && report.Verdict != problem.Accepted:
		report.Message = failure.Message
	case report.Verdict == problem.JudgeError:
		report.Message = "no case was judged"
	case report.Verdict == problem.Skipped:
		report.Message = "no case has an answer"
	}
	return nil
}

func (r Result) forScoring() score.Case {
	c := score.Case{Name: r.Name, Verdict: r.Verdict, Credit: r.Credit, Unanswered: r.Unanswered}
	c.FailsOnlyMemcheck = r.Memcheck.IsOnlyFailure
	return c
}
