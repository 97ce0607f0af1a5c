package harden

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// vetting is what the accepted solutions made of a candidate.
type vetting struct {
	// passed says that the candidate is valid and new, and that each of them passes it with time to spare.
	// The groups that the candidate joins are then known.
	passed bool
	groups []*problem.Group
	// isTooSlow says that one of them takes too long.
	isTooSlow bool
	// wrong, if set, is a solution that fails other than by its time, and failure is its result.
	wrong   *acceptedSolution
	failure engine.Result
}

// vet runs the accepted solutions on a candidate. It is safe for concurrent use.
func (p *proposer) vet(ctx context.Context, candidate *Proposal) (vetting, error) {
	isKnown, err := p.isAmongCases(candidate)
	if isKnown || err != nil {
		return vetting{}, err
	}
	isValid, err := candidate.isValid(ctx)
	if !isValid {
		return vetting{}, err
	}
	prepared := candidate.scope.prepared
	for _, solution := range p.accepted {
		submission := prepared.NewSubmission(solution.program)
		stopEarly(submission, submission.Limits.Time)
		judged, err := submission.Judge(ctx, candidate.asCase(prepared.Problem))
		switch {
		case err != nil:
			return vetting{}, err
		case judged.Verdict == problem.JudgeError && !prepared.Problem.MayMakeInvalidInputs():
			return vetting{}, &engine.Fault{Message: judged.Message, Log: judged.Stderr, Input: new(store.Bytes(candidate.Input))}
		case judged.Verdict.Failed() && judged.Verdict != problem.TimeLimit:
			return vetting{wrong: solution, failure: judged}, nil
		case judged.Verdict.Failed() || judged.Time > solution.timeAllowed(submission.Limits.Time):
			return vetting{isTooSlow: true}, nil
		}
	}
	groups, err := prepared.Inputs().GroupsOf(ctx, store.Bytes(candidate.Input))
	return vetting{passed: err == nil, groups: groups}, err
}

// isAmongCases reports whether a case that counts for a candidate's scope has its input.
func (p *proposer) isAmongCases(candidate *Proposal) (bool, error) {
	for _, c := range candidate.scope.cases {
		if c.Input.Size() != int64(len(candidate.Input)) {
			continue
		}
		same, err := c.Input.Equal(store.Bytes(candidate.Input))
		if same || err != nil {
			return same, err
		}
	}
	return false, nil
}

// noteRefusal records why an input failed its vetting, if the user should know.
func (p *proposer) noteRefusal(vetted vetting, input []byte) {
	if vetted.isTooSlow {
		p.tooSlow++
	}
	switch {
	case vetted.wrong != nil && p.prepared.Problem.GuessesInputs():
		p.disputed++
	case vetted.wrong != nil:
		p.reportWrongSolution(vetted.wrong, vetted.failure, input)
	}
}

// noteTooSlow tells the user of the candidates that were refused for their time.
func (p *proposer) noteTooSlow() {
	if p.tooSlow > 0 {
		p.result.note(
			"an accepted solution needs over half the time limit on "+text.Count(p.tooSlow, "valid input")+", which no case was made of",
			"raise the limit or speed the solution up, so that the hardest inputs can be cases",
		)
	}
}

// timeAllowed returns how long a solution may take on a new case. That is half the time limit, so that the
// solution also passes on a slower machine. A solution that is already slower may take a little more than it does.
func (s *acceptedSolution) timeAllowed(limit time.Duration) time.Duration {
	return max(limit/2, slices.Max(s.times)*3/2)
}

// reportWrongSolution reports, once, that an accepted solution fails on a valid input, and keeps the shortest such
// input. The gap stays open, because it may be the reference that is wrong.
func (p *proposer) reportWrongSolution(solution *acceptedSolution, failure engine.Result, input []byte) {
	found := Gap{Suspect: Suspect{Name: solution.Name}, Result: failure, Witness: input, IsAccepted: true}
	at := slices.IndexFunc(p.result.Gaps, func(gap Gap) bool { return gap.Suspect == found.Suspect })
	if at >= 0 {
		if len(input) < len(p.result.Gaps[at].Witness) {
			p.result.Gaps[at] = found
		}
		return
	}
	p.result.Gaps = append(p.result.Gaps, found)
	p.result.Findings = append(p.result.Findings, diag.Finding{
		Severity: diag.SeverityError,
		Pos:      diag.Pos{File: solution.Source.Path},
		Message:  fmt.Sprintf("it is among the accepted solutions, and gets %s on a valid input", failure.Verdict),
		Hint:     `it or the reference is wrong; "gavel stress" finds a small input that they disagree on`,
	})
}
