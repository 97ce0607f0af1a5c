package harden

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// maxLargeBytes bounds the total length of the proposals, which are all in memory.
const maxLargeBytes = 256 << 20

// largestMaker proposes the largest inputs of one scope.
type largestMaker struct {
	*run
	scope  *scope
	random *rand.Rand
	// kinds holds the kinds of answer of those that it has proposed.
	kinds []string
}

// proposeLargest spends up to two fifths of the budget on inputs of the largest size, or half if there are groups.
// The last group is mostly the widest, so it goes first and gets half of those. Each takes its part of a share of the time.
func (r *run) proposeLargest(ctx context.Context, budget int, timeShare float64) error {
	left := (2*budget + 4) / 5
	if len(r.scopes) > 1 {
		left = (budget + 1) / 2
	}
	stepDone := r.startStage(stageLargest, len(r.scopes))
	random := newRandom(r.options.Seed, largestStream)
	for i, s := range slices.Backward(r.scopes) {
		quota := left / (i + 1)
		if i == len(r.scopes)-1 {
			quota = max(quota, (left+1)/2)
		}
		maker := &largestMaker{run: r, scope: s, random: random}
		before := len(r.result.Proposals)
		share := timeShare * float64(max(quota, 1)) / float64(max(left, 1))
		if err := r.withinShare(ctx, share, func(ctx context.Context) error { return maker.propose(ctx, quota) }); err != nil {
			return err
		}
		left -= len(r.result.Proposals) - before
		stepDone()
	}
	return ctx.Err()
}

// propose adds at most some number of proposals. It adds none if even the largest input is short, since the pool then
// has such inputs.
func (m *largestMaker) propose(ctx context.Context, quota int) error {
	const shortInput, ofGenerators = pool.MaxTestBytes / 4, 3
	end := len(m.result.Proposals) + quota
	longestFirst := slices.SortedStableFunc(slices.Values(m.scope.oversized), func(a, b *Proposal) int {
		return cmp.Compare(len(b.Input), len(a.Input))
	})
	f := m.scope.prepared.Problem.Format
	if f == nil {
		return m.offer(ctx, longestFirst[:min(len(longestFirst), ofGenerators)], end)
	}

	planner := newLargestPlanner(f)
	planned := planner.plan(quota)
	if len(planned) == 0 {
		return nil
	}
	_, plain, err := m.generate(ctx, planned[0], 0)
	if err != nil || (plain != nil && len(plain) <= shortInput) {
		return err
	}
	if plain != nil && len(plain) <= pool.MaxTestBytes {
		planned = planner.plan(quota / 2)
	}
	if err := m.offerPlanned(ctx, lists.Filter(planned, m.isNew), end, false); err != nil {
		return err
	}
	if err := m.offer(ctx, longestFirst[:min(len(longestFirst), 1)], end); err != nil {
		return err
	}
	return m.offerPlanned(ctx, planner.otherAnswers(), end, true)
}

// isNew reports whether none of the scope's cases was made with the pins of an input.
func (m *largestMaker) isNew(input largeInput) bool {
	pins := slices.Concat(input.pins, input.shapes)
	return !slices.ContainsFunc(m.scope.cases, func(c problem.Case) bool {
		return c.Recipe != nil && slices.Contains(c.Groups, m.scope.group) == (m.scope.group != nil) && slices.Equal(c.Recipe.Pins, pins)
	})
}

// offerPlanned makes and offers inputs, a few at a time, until the proposals number end. With onlyNewKinds it
// offers only those whose kind of answer no large input has yet, and stops once all the kinds of the pool are there.
func (m *largestMaker) offerPlanned(ctx context.Context, planned []largeInput, end int, onlyNewKinds bool) error {
	const atOnce = 4
	for chunk := range slices.Chunk(planned, atOnce) {
		if len(m.result.Proposals) >= end || m.result.proposedBytes() > maxLargeBytes || (onlyNewKinds && !m.lacksKind()) {
			break
		}
		candidates, err := m.make(ctx, chunk)
		if err != nil {
			return err
		}
		if onlyNewKinds {
			candidates = m.withNewKinds(candidates)
		}
		if err := m.offer(ctx, candidates, end); err != nil {
			return err
		}
	}
	return nil
}

func (m *largestMaker) offer(ctx context.Context, candidates []*Proposal, end int) error {
	before := len(m.result.Proposals)
	_, err := m.proposer.offer(ctx, candidates[:min(len(candidates), end-before)])
	for _, proposal := range m.result.Proposals[before:] {
		m.kinds = append(m.kinds, m.scope.pool.KindOf(proposal.Answer))
	}
	return err
}

// lacksKind reports whether the pool has a kind of answer that no large input has. The answer to many tests has none.
func (m *largestMaker) lacksKind() bool {
	isLacking := func(kind string) bool { return !slices.Contains(m.kinds, kind) }
	return m.scope.prepared.Problem.Format.MaxTests() == 1 && slices.ContainsFunc(m.scope.pool.Kinds(), isLacking)
}

// withNewKinds returns one candidate for each kind of answer that no large input has.
func (m *largestMaker) withNewKinds(candidates []*Proposal) []*Proposal {
	var chosen []*Proposal
	kindOf := func(candidate *Proposal) string { return m.scope.pool.KindOf(candidate.Answer) }
	for _, same := range lists.GroupBy(candidates, kindOf) {
		if kind := kindOf(same[0]); !slices.Contains(m.kinds, kind) {
			same[0].Why += ", and the answer is " + kind
			chosen = append(chosen, same[0])
		}
	}
	return chosen
}

// make returns a candidate for each planned input that can be made and is valid.
func (m *largestMaker) make(ctx context.Context, planned []largeInput) ([]*Proposal, error) {
	firstSeed := shortSeed(m.random)
	seedOf := func(i int) uint64 { return firstSeed + uint64(i) }
	made := make([]largeInput, len(planned))
	inputs := make([][]byte, len(planned))
	_, err := m.engine.Each(ctx, len(planned), func(ctx context.Context, i int) (_ bool, err error) {
		made[i], inputs[i], err = m.generate(ctx, planned[i], seedOf(i))
		return false, err
	})
	if err != nil {
		return nil, err
	}
	solved, err := m.solveAll(ctx, m.scope, inputs)
	if err != nil {
		return nil, err
	}
	var candidates []*Proposal
	for i, input := range made {
		if solved[i].exists() {
			candidate := m.scope.newProposal(largestName, input.reason(), solved[i])
			candidate.Recipe = &generate.Options{Seed: seedOf(i), Pins: slices.Concat(input.pins, input.shapes)}
			candidates = append(candidates, candidate)
		}
	}
	return candidates, nil
}

// generate makes a planned input with all its shapes, or else with the first, or else with none if that is random.
// It returns the plan that it followed. The input is nil if there is none.
func (m *largestMaker) generate(ctx context.Context, planned largeInput, seed uint64) (largeInput, []byte, error) {
	for {
		options := generate.Options{Seed: seed, Pins: slices.Concat(planned.pins, planned.shapes)}
		input, err := generate.Input(ctx, m.scope.prepared.Problem.Format, options)
		if _, isImpossible := errors.AsType[*diag.Error](err); !isImpossible {
			return planned, input, err
		}
		switch {
		case len(planned.shapes) > 1:
			planned.shapes = planned.shapes[:1]
		case len(planned.shapes) == 1 && planned.shapes[0].Value == randomShape:
			planned.shapes = nil
		default:
			return planned, nil, nil
		}
	}
}
