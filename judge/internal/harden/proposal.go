package harden

import (
	"context"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// Proposal is a new case. One that is not in Result.Proposals is only a candidate.
type Proposal struct {
	Kind Kind
	// Why says what the case adds to those that the problem has.
	Why string
	SolvedInput
	// Recipe, if set, generates the input, so that a large case can be saved as a seed.
	Recipe *generate.Options
	// Closes counts the gaps that the case closes.
	Closes int

	// scope is the one that the case was made for.
	scope *scope
	// groups holds all the groups that the case joins. It is set once the case has been vetted.
	groups []*problem.Group
	// rank orders the proposals by how easily they can be spared. The greatest gives way first.
	rank int
	// mayBeInvalid says that the input is from a pool, and so may not have been through the validators.
	mayBeInvalid bool
}

// Kind says how a proposal came about. It is also the name that the case is saved under.
type Kind string

// These are the kinds of proposal.
const (
	Largest Kind = "largest"
	Varied  Kind = "varied"
	Bound   Kind = "bound"
	Witness Kind = "gap"
)

// givesWayLast is the rank of a proposal that is large, is a witness or is the first to reach a bound.
// The ranks of the others count from 1.
const givesWayLast = 0

func (s *scope) newProposal(kind Kind, why string, solved SolvedInput) *Proposal {
	return &Proposal{Kind: kind, Why: s.inGroup(why), SolvedInput: solved, scope: s, rank: givesWayLast}
}

// isValid reports whether the validators accept the input. It is safe for concurrent use.
func (p *Proposal) isValid(ctx context.Context) (bool, error) {
	if !p.mayBeInvalid {
		return true, nil
	}
	return p.scope.isValid(ctx, p.Input)
}

// isUndisputed reports whether the accepted solutions agree on the input, or need not since it is known to be valid.
func (p *Proposal) isUndisputed(ctx context.Context) (bool, error) {
	if !p.scope.prepared.Problem.GuessesInputs() {
		return true, nil
	}
	reply := stress.Reply{Input: p.Input, Answer: append([]byte{}, p.Answer...)}
	isFalseAlarm, err := p.scope.answerer.IsFalseAlarm(ctx, reply, nil)
	return !isFalseAlarm && err == nil, err
}

// Groups names the groups that the case joins.
func (p *Proposal) Groups() []string { return problem.GroupNames(p.groups) }

// comment returns the text that is saved with the case. The reason of a witness already tells of one gap.
func (p *Proposal) comment() string {
	if p.Closes == 0 || (p.Closes == 1 && p.Kind == Witness) {
		return p.Why
	}
	return fmt.Sprintf("%s; it fails %d of the wrong programs found", p.Why, p.Closes)
}
