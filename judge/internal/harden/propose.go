package harden

import (
	"bytes"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// proposer keeps the proposals of the Result. It adds only those that the accepted solutions pass (vet.go).
type proposer struct {
	prepared *engine.Prepared
	accepted []*acceptedSolution
	result   *Result
	// tooSlow counts the candidates that were refused because an accepted solution took too long.
	tooSlow int
	// disputed counts the guessed inputs that were refused because an accepted solution failed them.
	disputed int
}

// addAll adds the candidates that are new and pass their vetting, in their order, and returns how many those are.
// The caller keeps to the limit. If ctx ends, it still adds those that it has vetted.
func (p *proposer) addAll(ctx context.Context, candidates []*Proposal) (added int, err error) {
	vettings := make([]vetting, len(candidates))
	_, err = p.prepared.Engine.Each(ctx, len(candidates), func(ctx context.Context, i int) (_ bool, err error) {
		vettings[i], err = p.vet(ctx, candidates[i])
		return false, err
	})
	for i, candidate := range candidates {
		p.noteRefusal(vettings[i], candidate.Input)
		if vettings[i].passed && p.withInput(candidate.Input) == nil {
			p.add(candidate, vettings[i])
			added++
		}
	}
	return added, err
}

// addOrReplace makes sure that the input of a candidate is among the proposals, and returns the proposal that has it. At
// the limit, the proposal that can best be spared gives way. It returns nil if none can, or if the candidate fails its vetting.
func (p *proposer) addOrReplace(ctx context.Context, candidate *Proposal) (*Proposal, error) {
	if known := p.withInput(candidate.Input); known != nil {
		return known, nil
	}
	isFull := len(p.result.Proposals) >= p.result.MostProposals
	spare := leastUseful(p.result.Proposals)
	if isFull && spare < 0 {
		p.result.IsFull = true
		return nil, nil
	}
	vetted, err := p.vet(ctx, candidate)
	p.noteRefusal(vetted, candidate.Input)
	if !vetted.passed {
		return nil, err
	}
	if isFull {
		p.result.Proposals = slices.Delete(p.result.Proposals, spare, spare+1)
	}
	p.add(candidate, vetted)
	return candidate, nil
}

func (p *proposer) add(candidate *Proposal, vetted vetting) {
	candidate.groups = vetted.groups
	candidate.mayBeInvalid = false
	p.result.Proposals = append(p.result.Proposals, candidate)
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
