package harden

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// scope is a part of a problem that is hardened within its own bounds: a group, or else the whole problem.
type scope struct {
	// group is nil for the whole problem.
	group *problem.Group
	// prepared makes and judges new inputs by the rules of the group.
	prepared *engine.Prepared
	// answerer gets the answers to those inputs.
	answerer *stress.Answerer
	// cases holds those of the problem's cases that count.
	cases []problem.Case

	// pool holds the small tests to choose from.
	pool *pool.Pool
	// oversized holds some inputs of the generators that are too long for the pool.
	oversized []*Proposal
	// reserve holds the inputs that were not proposed, with the most promising first. They may serve as witnesses.
	reserve []*Proposal
}

// usualDuration decides how long the reference gets for an input. The duration of the options does not, so that a longer
// run repeats a shorter one.
const usualDuration = time.Minute

// newScopes returns the scopes of a problem, in the order of its groups. It fails if there is no way to make inputs.
func newScopes(ctx context.Context, whole *engine.Prepared, options Options) ([]*scope, error) {
	if _, err := stress.NewInputs(whole, stress.Options{}); err != nil {
		return nil, err
	}
	groups := whole.Problem.OpenGroups()
	if options.Group != nil {
		groups = []*problem.Group{options.Group}
	}
	if len(groups) == 0 {
		return []*scope{{prepared: whole, answerer: stress.NewAnswerer(whole, usualDuration), cases: whole.Cases}}, nil
	}
	var scopes []*scope
	for _, g := range groups {
		narrowed, err := whole.Engine.Prepare(ctx, whole.Problem.With(problem.Overrides{Group: g}), engine.PrepareOptions{})
		if err != nil {
			return nil, err
		}
		s := &scope{group: g, prepared: narrowed, answerer: stress.NewAnswerer(narrowed, usualDuration)}
		s.cases = lists.Filter(whole.Cases, func(c problem.Case) bool { return s.counts(c.Groups) })
		scopes = append(scopes, s)
	}
	return scopes, nil
}

// counts reports whether a case that is in some groups counts for the scope: whether to fail it costs the
// points of the group.
func (s *scope) counts(groups []*problem.Group) bool {
	return s.group == nil || s.group.DependsOn(problem.Case{Groups: groups})
}

// proposalsOf returns those of some proposals that count for the scope.
func (s *scope) proposalsOf(proposals []*Proposal) []*Proposal {
	return lists.Filter(proposals, func(p *Proposal) bool { return s.counts(p.groups) })
}

// isValid reports whether the validators accept an input that fits the scope's format.
func (s *scope) isValid(ctx context.Context, input []byte) (bool, error) {
	rejection, err := s.prepared.Inputs().RunValidators(ctx, s.prepared.Problem.CaseFor(store.Bytes(input)))
	return rejection == nil && err == nil, err
}

// groupName is empty for the whole problem.
func (s *scope) groupName() string {
	if s.group == nil {
		return ""
	}
	return s.group.Name
}

// inGroup adds the scope's group to the reason for a case.
func (s *scope) inGroup(why string) string {
	if s.group == nil {
		return why
	}
	return "for the group " + s.group.Name + ": " + why
}
