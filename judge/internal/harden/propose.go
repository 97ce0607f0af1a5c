package harden

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// proposer keeps the proposals of the Result. It adds only those that are fair to the accepted solutions.
type proposer struct {
	accepted []*acceptedSolution
	result   *Result
}

func newProposer(accepted []*acceptedSolution, result *Result, options Options) *proposer {
	result.MostProposals = cmp.Or(options.Cases, DefaultCases)
	return &proposer{accepted: accepted, result: result}
}

// budget returns how many cases to propose that no gap and no bound calls for. Unless the user has set a number,
// the cases of earlier runs count, so that to harden a problem twice does not double its cases.
func (r *run) budget() int {
	if r.options.Cases > 0 {
		return r.options.Cases
	}
	saved := lists.Count(r.prepared.Cases, func(c problem.Case) bool {
		counts := slices.ContainsFunc(r.scopes, func(s *scope) bool { return s.counts(c.Groups) })
		return counts && slices.Contains(strings.Split(c.Name, "/"), problem.HardenedSet)
	})
	if saved > 0 {
		r.result.Findings = append(r.result.Findings, diag.Finding{
			Severity: diag.SeverityNote,
			Message:  fmt.Sprintf("%s saved by earlier runs count toward the usual %d", text.Count(saved, "case"), DefaultCases),
			Hint:     "--cases N proposes N more",
		})
	}
	return max(DefaultCases-saved, 0)
}

// offer adds the candidates that are new and fair, in their order, and returns how many those are.
// The caller keeps to the limit. If ctx ends, it still adds those that it has vetted.
func (p *proposer) offer(ctx context.Context, candidates []*Proposal) (added int, err error) {
	if len(candidates) == 0 {
		return 0, nil
	}
	vettings := make([]vetting, len(candidates))
	_, err = candidates[0].scope.prepared.Engine.Each(ctx, len(candidates), func(ctx context.Context, i int) (_ bool, err error) {
		vettings[i], err = p.vet(ctx, candidates[i])
		return false, err
	})
	for i, candidate := range candidates {
		if p.admits(candidate, vettings[i]) && p.withInput(candidate.Input) == nil {
			candidate.mayBeInvalid = false
			p.result.Proposals = append(p.result.Proposals, candidate)
			added++
		}
	}
	return added, err
}

// insist makes sure that the input of a candidate is among the proposals, and returns the proposal that has it. At the
// limit, the proposal that can best be spared gives way. It returns nil if none can, or if the candidate is not fair.
func (p *proposer) insist(ctx context.Context, candidate *Proposal) (*Proposal, error) {
	if known := p.withInput(candidate.Input); known != nil {
		return known, nil
	}
	proposals := p.result.Proposals
	spare := -1
	if len(proposals) >= p.result.MostProposals {
		spare = leastUseful(proposals)
		if spare < 0 {
			p.result.IsFull = true
			return nil, nil
		}
	}
	vetted, err := p.vet(ctx, candidate)
	if err != nil || !p.admits(candidate, vetted) {
		return nil, err
	}
	if spare >= 0 {
		proposals = slices.Delete(proposals, spare, spare+1)
	}
	p.result.Proposals = append(proposals, candidate)
	return candidate, nil
}

// leastUseful returns the index of the proposal that can best be spared, or -1 if each closes a gap.
func leastUseful(proposals []*Proposal) int {
	least := -1
	for i, proposal := range proposals {
		if proposal.Closes == 0 && (least < 0 || proposal.rank >= proposals[least].rank) {
			least = i
		}
	}
	return least
}

// withInput returns the proposal that has an input, or nil.
func (p *proposer) withInput(input []byte) *Proposal {
	at := slices.IndexFunc(p.result.Proposals, func(known *Proposal) bool { return bytes.Equal(known.Input, input) })
	if at < 0 {
		return nil
	}
	return p.result.Proposals[at]
}

// vetting is what the accepted solutions made of a candidate.
type vetting struct {
	// isFair says that each of them passes with time to spare. The groups that the candidate joins are then known.
	isFair bool
	groups []*problem.Group
	// wrong, if set, is a solution that fails other than by its time, and failure is its result.
	wrong   *acceptedSolution
	failure engine.Result
}

// vet runs the accepted solutions on a candidate. It is safe for concurrent use.
func (p *proposer) vet(ctx context.Context, candidate *Proposal) (vetting, error) {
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
		case judged.Verdict == problem.JudgeError:
			return vetting{}, &engine.Fault{Message: judged.Message, Log: judged.Stderr, Input: new(store.Bytes(candidate.Input))}
		case judged.Verdict.Failed() && judged.Verdict != problem.TimeLimit:
			return vetting{wrong: solution, failure: judged}, nil
		case judged.Verdict.Failed() || judged.Time > solution.timeAllowed(submission.Limits.Time):
			return vetting{}, nil
		}
	}
	groups, err := prepared.Inputs().GroupsOf(ctx, store.Bytes(candidate.Input))
	return vetting{isFair: err == nil, groups: groups}, err
}

// admits takes note of a candidate's vetting, and reports whether the candidate may be proposed.
func (p *proposer) admits(candidate *Proposal, vetted vetting) bool {
	if vetted.wrong != nil {
		p.reportWrongSolution(vetted.wrong, vetted.failure, candidate.Input)
	}
	if candidate.groups == nil {
		candidate.groups = vetted.groups
	}
	return vetted.isFair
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
