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

// largeAtOnce is how many large inputs are made in parallel.
const largeAtOnce = 4

// mostOtherKinds is how many large inputs may go beyond a quota, or be stored in full, for their kind of answer.
const mostOtherKinds = 2

// largestMaker proposes the largest inputs of one scope.
type largestMaker struct {
	*run
	scope  *scope
	random *rand.Rand
	// kinds holds the kinds of answer of those that it has proposed.
	kinds []string
	// budget is that of all the proposals.
	budget int
	// end is the number of proposals at which it stops.
	end int
	// lacksShapes says that it had no room for some shapes.
	lacksShapes bool
}

// proposeLargest spends up to two fifths of the budget on inputs of the largest size, or half if there are groups.
// The last group is mostly the widest, so it goes first and gets half of those. Each takes its part of their time.
func (r *run) proposeLargest(ctx context.Context, budget int) error {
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
		maker := &largestMaker{run: r, scope: s, random: random, budget: budget}
		before := len(r.result.Proposals)
		share := largestShare * float64(max(quota, 1)) / float64(max(left, 1))
		err := r.withinShare(ctx, share, func(ctx context.Context) error { return maker.propose(ctx, quota) })
		if err != nil {
			return err
		}
		if maker.lacksShapes {
			r.result.note(s.inGroup("there was no room for the largest input of every shape"), "a greater --cases makes room, and so does --group")
		}
		left = max(left-(len(r.result.Proposals)-before), 0)
		stepDone()
	}
	return ctx.Err()
}

// propose adds a quota of proposals, and perhaps a few more for other kinds of answer.
// It adds none if even the largest input is short, since the pool then
// has such inputs.
func (m *largestMaker) propose(ctx context.Context, quota int) error {
	const shortInput, middlingInput, ofGenerators = pool.MaxTestBytes / 4, 4 * pool.MaxTestBytes, 3
	m.end = len(m.result.Proposals) + quota
	longestFirst := slices.SortedStableFunc(slices.Values(m.scope.oversized), func(a, b *Proposal) int {
		return cmp.Compare(len(b.Input), len(a.Input))
	})
	f := m.scope.prepared.Problem.Format
	if f == nil {
		return m.offer(ctx, longestFirst[:min(len(longestFirst), ofGenerators)])
	}

	planner := newLargestPlanner(f)
	if len(planner.sizes) == 0 || quota == 0 {
		return nil
	}
	_, plain, err := m.generate(ctx, planner.shaped(nil), 0)
	if err != nil || (plain != nil && len(plain) <= shortInput) {
		return err
	}
	if plain != nil && len(plain) <= middlingInput {
		quota = (quota + 1) / 2
		m.end = len(m.result.Proposals) + quota
	}
	planned := lists.Filter(planner.plan(quota), m.isNew)
	if err := m.offerPlanned(ctx, planned); err != nil {
		return err
	}
	if err := m.offer(ctx, longestFirst[:min(len(longestFirst), 1)]); err != nil {
		return err
	}
	m.end = max(m.end, min(len(m.result.Proposals)+mostOtherKinds, m.budget*3/5))
	if err := m.offerOtherKinds(ctx, planner.otherAnswers()); err != nil {
		return err
	}
	return m.offerEnlarged(ctx)
}

// offerEnlarged repeats a small test to the largest size, for a few kinds of answer that no large input has. Random
// inputs that are large nearly all have one answer, which a program may reach without doing the work.
func (m *largestMaker) offerEnlarged(ctx context.Context) error {
	const longestList = 1_000_000
	lacking := m.lackingKinds()
	var inputs [][]byte
	for _, kind := range lacking[:min(len(lacking), mostOtherKinds, m.room())] {
		input, err := generate.Enlarge(ctx, m.scope.prepared.Problem.Format, m.scope.pool.LongestOf(kind).Input, longestList)
		if err != nil {
			return err
		}
		inputs = append(inputs, input)
	}
	solved, err := m.solveAll(ctx, m.scope, inputs)
	if err != nil {
		return err
	}
	candidates := lists.Map(lists.Filter(solved, SolvedInput.exists), func(one SolvedInput) *Proposal {
		return m.scope.newProposal(Largest, "a small test is repeated to the largest size", one)
	})
	return m.offer(ctx, m.withNewKinds(candidates))
}

// isNew reports whether none of the scope's cases was made with the pins of an input.
func (m *largestMaker) isNew(input largeInput) bool {
	pins := slices.Concat(input.pins, input.shapes)
	return !slices.ContainsFunc(m.scope.cases, func(c problem.Case) bool {
		isInScope := m.scope.group == nil || slices.Contains(c.Groups, m.scope.group)
		return isInScope && c.Recipe != nil && slices.Equal(c.Recipe.Pins, pins)
	})
}

// room returns how many more proposals it may add.
func (m *largestMaker) room() int {
	if m.result.proposedBytes() > maxLargeBytes {
		return 0
	}
	return max(m.end-len(m.result.Proposals), 0)
}

// offerPlanned makes and offers inputs, a few at a time, as long as there is room. It notes if shapes are left over.
func (m *largestMaker) offerPlanned(ctx context.Context, planned []largeInput) error {
	for len(planned) > 0 && m.room() > 0 {
		next := planned[:min(len(planned), largeAtOnce, m.room())]
		planned = planned[len(next):]
		candidates, err := m.candidatesFor(ctx, next)
		if err != nil {
			return err
		}
		if err := m.offer(ctx, candidates); err != nil {
			return err
		}
	}
	m.lacksShapes = slices.ContainsFunc(planned, func(input largeInput) bool { return input.patterns() != nil })
	return nil
}

// offerOtherKinds makes inputs, and offers those whose kind of answer no large input has, until none is lacking.
func (m *largestMaker) offerOtherKinds(ctx context.Context, planned []largeInput) error {
	for chunk := range slices.Chunk(planned, largeAtOnce) {
		if m.room() == 0 || m.lackingKinds() == nil {
			break
		}
		candidates, err := m.candidatesFor(ctx, chunk)
		if err != nil {
			return err
		}
		if err := m.offer(ctx, m.withNewKinds(candidates)); err != nil {
			return err
		}
	}
	return nil
}

// offer passes as many candidates to the proposer as there is room for.
func (m *largestMaker) offer(ctx context.Context, candidates []*Proposal) error {
	before := len(m.result.Proposals)
	_, err := m.proposer.addAll(ctx, candidates[:min(len(candidates), m.room())])
	for _, proposal := range m.result.Proposals[before:] {
		m.kinds = append(m.kinds, m.scope.pool.KindOf(proposal.result()))
	}
	return err
}

// lackingKinds returns the pool's kinds of answer that no large input has. The answer to many tests has no kind.
func (m *largestMaker) lackingKinds() []string {
	if m.scope.prepared.Problem.Format.MaxTests() > 1 {
		return nil
	}
	return lists.Filter(m.scope.pool.Kinds(), func(kind string) bool { return !slices.Contains(m.kinds, kind) })
}

// withNewKinds returns one candidate for each kind of answer that no large input has.
func (m *largestMaker) withNewKinds(candidates []*Proposal) []*Proposal {
	var chosen []*Proposal
	kindOf := func(candidate *Proposal) string { return m.scope.pool.KindOf(candidate.result()) }
	for _, same := range lists.GroupBy(candidates, kindOf) {
		if kind := kindOf(same[0]); !slices.Contains(m.kinds, kind) {
			same[0].Why += ", and the answer is " + kind
			chosen = append(chosen, same[0])
		}
	}
	return chosen
}

// candidatesFor returns a candidate for each planned input that can be made and is valid.
func (m *largestMaker) candidatesFor(ctx context.Context, planned []largeInput) ([]*Proposal, error) {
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
			candidate := m.scope.newProposal(Largest, input.reason(), solved[i])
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
