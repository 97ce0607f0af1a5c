// Package pool gathers a few thousand small tests with their answers, from which the new cases are chosen.
//
// A [Pool] grows in batches. Some tests of a batch are drawn from the format, at many scales and with many pins
// (sample.go). The others are variations of tests that showed something new, and midpoints between two tests with
// different kinds of answer, which close in on the place where the answer changes (draft.go). The caller gives the
// tests their answers, and package traits describes them.
//
// What a pool holds depends only on the seed and on the number of batches.
package pool

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
)

// MaxTestBytes is the length of the longest test in a pool.
const MaxTestBytes = 8 << 10

// Test is a valid input that holds one test.
type Test struct {
	Input, Answer []byte
	// Kind is the kind of the answer.
	Kind string
	// Traits holds indexes into Pool.Traits. The first is that of the Kind.
	Traits []int
	// IsKnown says that one of the problem's cases has the test.
	IsKnown bool
	// Time is that of the Reply. It has no part in how the pool grows, so that a seed repeats.
	Time time.Duration
}

// Reply is what the reference makes of an input.
type Reply struct {
	// IsValid is false if a validator rejects the input, or if the reference cannot answer it.
	IsValid bool
	Answer  []byte
	// Files is the content of the output files. It is described as if it were the end of the Answer.
	Files []byte
	// Time is how long the reference took, or 0 if that is not known.
	Time time.Duration
}

// Solver returns a Reply for each of some inputs.
type Solver func(ctx context.Context, inputs [][]byte) ([]Reply, error)

// Pool is the tests so far. It is not safe for concurrent use.
type Pool struct {
	Tests []*Test
	// Traits holds every trait of the Tests once.
	Traits []traits.Trait

	describer traits.Describer
	solve     Solver
	random    *rand.Rand
	sampler   *sampler

	traitIndex map[traits.Trait]int
	// byInput holds every input that was drafted. The test is nil if the input was not valid.
	byInput map[string]*Test
	// seen holds the traits of all the tests.
	seen combinations
	// parents holds the tests that are worth varying, in a list for each kind of answer.
	parents [][]*Test
	// unlike holds pairs of tests with different kinds of answer, between which there may be others.
	unlike [][2]*Test
	// answerBytes is the length of all the answers.
	answerBytes int
}

// New returns an empty pool.
func New(describer traits.Describer, solve Solver, random *rand.Rand) *Pool {
	return &Pool{
		describer:  describer,
		solve:      solve,
		random:     random,
		sampler:    newSampler(describer.Format, random),
		traitIndex: map[traits.Trait]int{},
		byInput:    map[string]*Test{},
		seen:       combinations{},
	}
}

// AddKnown adds tests that the problem's cases have.
func (p *Pool) AddKnown(ctx context.Context, inputs [][]byte) error {
	before := len(p.Tests)
	err := p.AddInputs(ctx, inputs)
	for _, test := range p.Tests[before:] {
		test.IsKnown = true
	}
	return err
}

// AddInputs adds tests that were made elsewhere, as by a generator.
func (p *Pool) AddInputs(ctx context.Context, inputs [][]byte) error {
	drafts := make([]draft, len(inputs))
	for i, input := range inputs {
		drafts[i].input = input
	}
	return p.addDrafts(ctx, drafts)
}

// Grow makes a batch of inputs from the format, and adds those that are new and valid.
func (p *Pool) Grow(ctx context.Context, size int) error {
	drafts, err := p.draftBatch(ctx, size)
	if err != nil {
		return err
	}
	return p.addDrafts(ctx, drafts)
}

func (p *Pool) addDrafts(ctx context.Context, drafts []draft) error {
	var fresh []draft
	var inputs [][]byte
	for _, d := range drafts {
		_, seen := p.byInput[string(d.input)]
		if d.input != nil && len(d.input) <= MaxTestBytes && !seen {
			p.byInput[string(d.input)] = nil
			fresh = append(fresh, d)
			inputs = append(inputs, d.input)
		}
	}
	replies, err := p.solve(ctx, inputs)
	if err != nil {
		return err
	}
	for i, d := range fresh {
		if err := p.addTest(ctx, d, replies[i]); err != nil {
			return err
		}
	}
	for _, d := range drafts {
		if err := p.compareWithOrigins(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

// addTest adds a draft if it is valid.
func (p *Pool) addTest(ctx context.Context, d draft, reply Reply) error {
	result := slices.Concat(reply.Answer, reply.Files)
	if !reply.IsValid || !p.hasRoomFor(result) {
		return nil
	}
	p.answerBytes += len(reply.Answer)
	described, err := p.describer.Describe(ctx, d.input, result)
	if err != nil {
		return err
	}
	test := &Test{Input: d.input, Answer: reply.Answer, Kind: p.describer.KindOf(result), Time: reply.Time}
	p.Tests = append(p.Tests, test)
	p.byInput[string(d.input)] = test
	p.addTraits(test, slices.Concat(described, d.traits)...)
	return nil
}

// hasRoomFor reports whether an answer may be kept. A short input can have a very long answer.
func (p *Pool) hasRoomFor(answer []byte) bool {
	const longest, inAll = 256 << 10, 32 << 20
	return len(answer) <= MaxTestBytes || (len(answer) <= longest && p.answerBytes < inAll)
}

// addTraits gives a test some traits. It becomes a parent if no test with its kind of answer had one of them.
func (p *Pool) addTraits(test *Test, added ...traits.Trait) {
	isNew := false
	for _, trait := range added {
		index, ok := p.traitIndex[trait]
		if !ok {
			index = len(p.Traits)
			p.traitIndex[trait] = index
			p.Traits = append(p.Traits, trait)
		}
		if slices.Contains(test.Traits, index) {
			continue
		}
		test.Traits = append(test.Traits, index)
		isNew = isNew || (!p.seen.has(test, index) && trait.Topic != traits.ExactValue)
	}
	p.seen.add(test)
	if isNew {
		p.addParent(test)
	}
}

func (p *Pool) addParent(test *Test) {
	at := slices.IndexFunc(p.parents, func(same []*Test) bool { return same[0].Kind == test.Kind })
	if at < 0 {
		p.parents = append(p.parents, []*Test{test})
		return
	}
	p.parents[at] = append(p.parents[at], test)
}

// compareWithOrigins gives a draft and each test that it was made from the traits of their difference, if that changes
// the answer. If it changes the kind of answer and there may be tests between the two, they are kept for a midpoint.
func (p *Pool) compareWithOrigins(ctx context.Context, d draft) error {
	test := p.byInput[string(d.input)]
	for _, origin := range d.origins {
		if test == nil || bytes.Equal(test.Answer, origin.Answer) {
			continue
		}
		difference, isSingle, err := p.describer.DifferenceOf(ctx, test.Input, origin.Input)
		if err != nil {
			return err
		}
		if isSingle {
			p.addTraits(test, difference.Traits(0, test.Kind, origin.Kind)...)
			p.addTraits(origin, difference.Traits(1, origin.Kind, test.Kind)...)
		}
		if test.Kind != origin.Kind && !difference.IsLeast {
			p.unlike = append(p.unlike, [2]*Test{test, origin})
		}
	}
	return nil
}
