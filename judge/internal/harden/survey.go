package harden

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// specimen is one test, with the kind of its answer.
type specimen struct {
	test    check.Test
	kind    string
	scalars []check.Scalar
}

// cell is a kind of answer at one value of one of a test's integers.
type cell struct {
	name  string
	value int64
	kind  string
}

func (c cell) String() string {
	switch {
	case c.name == "":
		return c.kind
	case strings.Contains(c.name, "="):
		return c.kind + " at " + c.name
	}
	return fmt.Sprintf("%s at %s = %d", c.kind, c.name, c.value)
}

// survey maps which kinds of answer occur at which values. It keeps a specimen
// for each cell, and mutates those of the rare cells to find their neighbours.
type survey struct {
	judge  *grade.Judge
	format *format.Format
	random *rand.Rand
	// packed is how many tests go in a file. It is 1 unless each has one line of the answer.
	packed int

	cells   []cell // in the order found
	known   map[cell]*sighting
	kinds   map[string]int
	largest int  // bytes of a specimen
	small   bool // no test is larger
}

type sighting struct {
	specimen
	count   int
	covered bool // the cases have it
	beside  []nearMiss
}

// nearMiss is two specimens that are one step apart and have different kinds of answer.
type nearMiss struct{ hit, miss specimen }

// cellsOf takes every value of an integer with few, and else only its bounds.
func (s *survey) cellsOf(x specimen) []cell {
	const fewValues = 64
	var cells []cell
	for _, scalar := range x.scalars {
		few := s.packed > 1 && float64(scalar.Max)-float64(scalar.Min) < fewValues
		if scalar.Min != scalar.Max && (few || scalar.Value == scalar.Min || scalar.Value == scalar.Max) {
			if !few { // a bound may depend on other values, and counts once
				scalar.Name, scalar.Value = scalar.Name+map[bool]string{true: lowest, false: highest}[scalar.Value == scalar.Min], 0
			}
			cells = append(cells, cell{scalar.Name, scalar.Value, x.kind})
		}
	}
	return append(cells, cell{kind: x.kind})
}

// The endings of the name of a cell that is about a bound.
const (
	lowest  = " = min"
	highest = " = max"
)

// dissect splits an answered input into specimens, if it can tell which part of the answer is whose.
func (s *survey) dissect(p probe) []specimen {
	tests, err := check.Split(s.format, p.input)
	scalars, _ := check.Scalars(s.format, p.input) // it fails when Split does
	answers := [][]byte{p.answer}
	if len(tests) > 1 {
		answers = slices.Collect(bytes.Lines(bytes.TrimSpace(p.answer)))
	}
	if err != nil || len(answers) != len(tests) {
		return nil
	}
	specimens := make([]specimen, len(tests))
	for i, test := range tests {
		const mostKinds = 12 // past that the answers are text of the input's making
		kind := kindOf(answers[i])
		if s.kinds[kind] == 0 && len(s.kinds) >= mostKinds {
			kind = "something else"
		}
		s.kinds[kind]++
		specimens[i] = specimen{test: check.Test{Text: bytes.Clone(test.Text)}, kind: kind}
	}
	for _, scalar := range scalars {
		if scalar.Name != "tests" {
			specimens[scalar.Test].scalars = append(specimens[scalar.Test].scalars, scalar)
		}
	}
	return specimens
}

func (s *survey) note(x specimen, covered bool) {
	for _, c := range s.cellsOf(x) {
		seen := s.known[c]
		if seen == nil {
			seen = &sighting{specimen: x}
			s.known[c], s.cells = seen, append(s.cells, c)
		}
		// A larger test has more ways to go wrong, but a case of its own should be readable.
		if longer := len(x.test.Text) - len(seen.test.Text); s.packed > 1 && longer >= 0 && len(x.test.Text) <= s.largest || s.packed == 1 && longer < 0 {
			seen.specimen = x
		}
		seen.count, seen.covered = seen.count+1, seen.covered || covered
	}
}

// rare reports whether a cell's kind of answer is not the usual one at its value.
func (s *survey) rare(c cell) bool {
	for kind := range s.kinds {
		if other := s.known[cell{c.name, c.value, kind}]; other != nil && other.count > s.known[c].count {
			return true
		}
	}
	return false
}

// batch is a file to be answered. Its tests are mutations if they have parents.
type batch struct {
	input   []byte
	parents []parent
}

type parent struct {
	cell
	specimen specimen
}

// draft makes a file of random tests, or of neighbours of the rarest specimens.
func (s *survey) draft(round int) batch {
	if round%2 == 0 || len(s.cells) == 0 {
		options := generate.Options{Seed: s.random.Uint64() >> 33, Tests: s.packed, Scale: []int{2, 5, 12, 40}[round/2%4]}
		if s.packed > 1 && round%4 == 0 && s.small {
			options.Scale = 0
		}
		input, _ := generate.Input(s.format, options) // a format that cannot be satisfied has shown that already
		return batch{input: input}
	}
	var b batch
	var tests []check.Test
	for range s.packed {
		pick := func() cell { return s.cells[s.random.IntN(len(s.cells))] }
		rarest := slices.MinFunc([]cell{pick(), pick(), pick()}, func(a, b cell) int { return s.known[a].count - s.known[b].count })
		alone, ok := check.Join(s.format, []check.Test{s.known[rarest].test})
		if !ok || len(alone) > s.largest {
			continue
		}
		if children, _ := check.Split(s.format, generate.Mutate(s.format, alone, s.random.Uint64())); len(children) == 1 {
			tests, b.parents = append(tests, children[0]), append(b.parents, parent{rarest, s.known[rarest].specimen})
		}
	}
	if len(tests) > 0 {
		b.input, _ = check.Join(s.format, tests) // it is nil if a sum forbids
	}
	return b
}

// generation answers some files at once, and takes them in their order.
func (s *survey) generation(ctx context.Context, files int) error {
	batches, answered := make([]batch, files), make([]probe, files)
	for i := range batches {
		batches[i] = s.draft(i)
	}
	_, err := s.judge.Each(ctx, files, func(ctx context.Context, i int) (bool, error) {
		input := batches[i].input
		if input == nil || len(input) > 8*largestProbe {
			return false, nil
		}
		fault, err := s.judge.RunValidators(ctx, store.Bytes(input))
		if fault == nil && err == nil {
			answered[i], err = solve(ctx, s.judge, input)
		}
		return false, err
	})
	if err != nil {
		return err
	}
	for i, p := range answered {
		if p.input == nil {
			continue
		}
		for n, x := range s.dissect(p) {
			const mostBeside = 3
			if parents := batches[i].parents; parents != nil && x.kind != parents[n].kind {
				seen := s.known[parents[n].cell]
				if seen.beside = append(seen.beside, nearMiss{parents[n].specimen, x}); len(seen.beside) > mostBeside {
					seen.beside = seen.beside[1:]
				}
			}
			s.note(x, false)
		}
	}
	return nil
}
