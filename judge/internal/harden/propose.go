package harden

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// proposer adds proposals to the Result, after it has checked that they are fair to the accepted solutions.
type proposer struct {
	prepared *engine.Prepared
	accepted []*acceptedSolution
	result   *Result
}

// propose adds a proposal if every accepted solution passes it with time to spare, and reports whether it did.
func (p *proposer) propose(ctx context.Context, proposal Proposal) (added bool, err error) {
	for _, solution := range p.accepted {
		submission := p.prepared.NewSubmission(solution.program)
		stopEarly(submission, submission.Limits.Time)
		judged, err := submission.Judge(ctx, proposal.asCase(p.prepared.Problem))
		switch {
		case err != nil:
			return false, err
		case judged.Verdict == problem.JudgeError:
			return false, &engine.Fault{Message: judged.Message, Log: judged.Stderr}
		case judged.Verdict == problem.TimeLimit:
			return false, nil
		case judged.Verdict.Failed():
			p.reportWrongSolution(solution, judged, proposal.Input)
			return false, nil
		case judged.Time > solution.timeAllowed(submission.Limits.Time):
			return false, nil
		}
	}
	p.result.Proposals = append(p.result.Proposals, proposal)
	return true, nil
}

// timeAllowed returns how long a solution may take on a new case. That is half the time limit, so that the
// solution also passes on a slower machine. A solution that is already slower may take a little more than it does.
func (s *acceptedSolution) timeAllowed(limit time.Duration) time.Duration {
	return max(limit/2, slices.Max(s.times)*3/2)
}

// reportWrongSolution reports, once, that an accepted solution fails on a valid input. The gap stays open,
// because it may be the reference that is wrong.
func (p *proposer) reportWrongSolution(solution *acceptedSolution, failure engine.Result, input []byte) {
	suspect := Suspect{Name: solution.Name}
	if slices.ContainsFunc(p.result.Gaps, func(gap Gap) bool { return gap.Suspect == suspect }) {
		return
	}
	p.result.Gaps = append(p.result.Gaps, Gap{Suspect: suspect, Result: failure, Witness: input, ClosedBy: noProposal})
	p.result.Findings = append(p.result.Findings, diag.Finding{
		Severity: diag.SeverityError,
		Pos:      diag.Pos{File: solution.Source.Path},
		Message:  fmt.Sprintf("it is among the accepted solutions, and gets %s on a valid input", failure.Verdict),
		Hint:     `it or the reference is wrong; "gavel stress" finds a small input that they disagree on`,
	})
}
