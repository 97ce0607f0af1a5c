package harden

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// explorer proposes the cases that the format and the reference's answers call for.
type explorer struct {
	*hardener
	format *format.Format
	cover  *check.Coverage
	random *rand.Rand
	// sizes has the most values that a case with each kind of answer holds.
	sizes map[string]int
	// varieties has the variety of each case.
	varieties []int
}

// explore has a share of the time, so that a slow reference leaves some for the mutants.
func (h *hardener) explore(ctx context.Context) error {
	const generations = 24
	h.begin(exploring, generations+2)
	f := h.judge.Problem.Format
	e := &explorer{hardener: h, format: f, cover: check.NewCoverage(f), random: rand.New(rand.NewPCG(h.Seed, 1)), sizes: map[string]int{}}
	s, err := e.newSurvey(ctx)
	if err != nil {
		return err
	}
	share, cancel := context.WithTimeout(ctx, h.options.Duration/3)
	defer cancel()
	for i := 0; i < generations && h.judge.Problem.NeedsAnswers(); i++ {
		if err := s.generation(share, 32); share.Err() != nil && ctx.Err() == nil {
			h.Findings = append(h.Findings, diag.Warningf(diag.Pos{}, "the search for rare answers was cut short, so the seed may not repeat this run"))
			break
		} else if err != nil {
			return err
		}
		h.options.Progress(exploring, i+1, generations+2)
	}
	if err := e.proposeRare(ctx, s); err != nil {
		return err
	}
	if !s.small {
		if err := e.proposeTypical(ctx); err != nil {
			return err
		}
	}
	if err := e.proposeLargest(ctx); err != nil {
		return err
	}
	h.options.Progress(exploring, generations+1, generations+2)
	return e.proposeBounds(ctx)
}

// newSurvey starts from what the cases cover.
func (e *explorer) newSurvey(ctx context.Context) (*survey, error) {
	const mostPacked, largestSpecimen = 200, 2 << 10
	s := &survey{
		judge: e.judge, format: e.format, random: rand.New(rand.NewPCG(e.Seed, 2)),
		packed: min(e.format.MaxTests(), mostPacked), known: map[cell]*sighting{}, kinds: map[string]int{}, largest: largestSpecimen,
	}
	if s.packed > 1 {
		sample, err := e.make(ctx, generate.Options{Seed: e.Seed, Scale: 3, Tests: min(s.packed, 5)})
		if err != nil {
			return nil, err
		} else if len(s.dissect(probe{sample.Input, sample.Answer})) < 2 {
			s.packed = 1
		}
		whole, _ := generate.Input(e.format, generate.Options{Seed: e.Seed, Tests: 1, Pins: generate.LargestPins(e.format)}) // then it is not known to be small
		s.small = whole != nil && len(whole) <= largestSpecimen
	}
	for _, c := range e.suite.Cases {
		input, err1 := c.Input.ReadAll()
		answer, err2 := c.Answer.ReadAll()
		if err := cmp.Or(err1, err2, ctx.Err()); err != nil {
			return nil, err
		}
		e.covers(probe{input, answer})
		for _, x := range s.dissect(probe{input, answer}) {
			s.note(x, true)
		}
	}
	return s, nil
}

func values(input []byte) int {
	return bytes.Count(input, []byte(" ")) + bytes.Count(input, []byte("\n"))
}

// sizeKind is the kind of a large input's answer. That of many tests says little.
func (e *explorer) sizeKind(p probe) string {
	if e.format.MaxTests() > 1 {
		return ""
	}
	return kindOf(p.answer)
}

func (e *explorer) covers(p probe) {
	_ = check.Input(e.format, "", bytes.NewReader(p.input), e.cover) // an invalid case covers nothing
	e.sizes[e.sizeKind(p)] = max(e.sizes[e.sizeKind(p)], values(p.input))
	e.varieties = append(e.varieties, variety(p.input))
}

func (e *explorer) offer(ctx context.Context, p Proposal) (bool, error) {
	if slices.ContainsFunc(e.Proposals, func(known Proposal) bool { return bytes.Equal(known.Input, p.Input) }) {
		return true, nil
	}
	fit, err := e.propose(ctx, p)
	if fit {
		e.covers(probe{p.Input, p.Answer})
	}
	return fit, err
}

// make has no Input if the options cannot be met.
func (e *explorer) make(ctx context.Context, options generate.Options) (Proposal, error) {
	input, err := e.judge.Generate(ctx, problem.Recipe{Options: options})
	if _, impossible := errors.AsType[*diag.Error](err); impossible && len(options.Pins) > 0 {
		return Proposal{}, nil
	} else if err != nil {
		return Proposal{}, err
	}
	p, err := solve(ctx, e.judge, input)
	return Proposal{Input: p.input, Answer: p.answer, Recipe: &options}, err
}

// proposeTypical gives each of a few middling scales a varied case. At the extremes
// an input is often a path, or all one value, which hides faults in the main idea.
func (e *explorer) proposeTypical(ctx context.Context) error {
	had, sizes := slices.Clone(e.varieties), generate.LargestPins(e.format)
	for _, scale := range []int{8, 50, 200, 800} {
		even := e.mostVaried(generate.Options{Scale: scale})
		if slices.ContainsFunc(had, func(v int) bool { return v > variety(even.Input)/2 && v < 2*variety(even.Input) }) {
			continue
		}
		even.Why = fmt.Sprintf("many different values, at sizes of about %d", scale)
		wanted := []Proposal{even}
		// Keeping one size small makes another dominate: a dense graph, or many queries on a short list.
		for i := 0; i < len(sizes) && len(sizes) > 1 && scale > 8; i++ {
			small := format.Pin{Name: sizes[i].Name, Value: fmt.Sprintf("0..%.0f", 3*math.Sqrt(float64(scale)))}
			if p := e.mostVaried(generate.Options{Scale: scale, Pins: []format.Pin{small}}); 2*values(p.Input) > values(even.Input) {
				p.Why = even.Why + " but a small " + small.Name
				wanted = append(wanted, p)
			}
		}
		for _, draft := range wanted {
			if draft.Input == nil {
				continue
			}
			p, err := e.make(ctx, *draft.Recipe)
			if p.Name, p.Why = "varied", draft.Why; err == nil && p.Input != nil {
				_, err = e.offer(ctx, p)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// mostVaried is the best of a few seeds, not yet validated or answered.
func (e *explorer) mostVaried(options generate.Options) (best Proposal) {
	const tries = 16
	for range tries {
		options.Seed = e.seed()
		if input, err := generate.Input(e.format, options); err == nil && len(input) <= largestProbe && variety(input) > variety(best.Input) {
			best = Proposal{Input: input, Recipe: new(options)}
		}
	}
	return best
}

// seed is the next of the explorer's, short enough to read in a case set.
func (e *explorer) seed() uint64 { return e.random.Uint64N(1_000_000) }

// proposeLargest gives each kind of answer that it can a case with every size at its maximum.
func (e *explorer) proposeLargest(ctx context.Context) error {
	largest := generate.LargestPins(e.format)
	if most := e.format.MaxTests(); most > 1 && len(largest) == 0 {
		largest = []format.Pin{{Name: "tests", Value: "max"}}
	}
	const plain, mostTries = 4, 12
	variants := make([][]format.Pin, plain)
	for _, bound := range check.NewCoverage(e.format).Missing() {
		last := bound.Pins[len(bound.Pins)-1]
		if !slices.ContainsFunc(largest, func(p format.Pin) bool { return p.Name == last.Name }) && len(variants) < mostTries {
			variants = append(variants, bound.Pins)
		}
	}
	if len(largest) == 0 {
		return nil
	}
	made, first := make([]Proposal, len(variants)), e.seed()
	_, err := e.judge.Each(ctx, len(made), func(ctx context.Context, i int) (_ bool, err error) {
		made[i], err = e.make(ctx, generate.Options{Seed: first + uint64(i), Pins: slices.Concat(largest, variants[i])})
		return false, err
	})
	// The most varied goes first, as it is the least likely to be easy.
	slices.SortStableFunc(made, func(a, b Proposal) int {
		return cmp.Or(values(b.Input)/1000-values(a.Input)/1000, variety(b.Input)-variety(a.Input))
	})
	for _, p := range made {
		kind := e.sizeKind(probe{p.Input, p.Answer})
		if err != nil || p.Input == nil || e.sizes[kind] >= values(p.Input)*9/10 {
			continue
		}
		if p.Name, p.Why = "largest", "every size is at its maximum"; kind != "" && e.judge.Problem.NeedsAnswers() {
			p.Why += ", and the answer is " + kind
		}
		_, err = e.offer(ctx, p)
	}
	return err
}

// variety counts the different values near the start of an input.
func variety(input []byte) int {
	words := strings.Fields(string(input[:min(len(input), 16<<10)]))
	slices.Sort(words)
	return len(slices.Compact(words))
}

func (e *explorer) proposeBounds(ctx context.Context) error {
	for _, bound := range e.cover.Missing() {
		if !slices.ContainsFunc(e.cover.Missing(), func(b check.Bound) bool { return b.Message == bound.Message && b.Pos == bound.Pos }) {
			continue
		}
		p, err := e.make(ctx, generate.Options{Seed: e.seed(), Pins: bound.Pins, Scale: 5})
		fit := false
		if p.Name, p.Why = "bound", "it reaches "+bound.Pins[len(bound.Pins)-1].String(); err == nil && p.Input != nil {
			fit, err = e.offer(ctx, p)
		}
		if err != nil {
			return err
		} else if !fit {
			e.Findings = append(e.Findings, diag.Warningf(bound.Pos, "%s, and no fit case was found that does", bound.Message))
		}
	}
	return nil
}
