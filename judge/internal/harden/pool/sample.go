package pool

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// sampler draws tests from a format. Plain random tests are alike, so it gives most of them a few pins.
type sampler struct {
	format *format.Format
	random *rand.Rand
	// sizes holds the variables that decide how long a test is.
	sizes []*format.Var
	// pins holds, for each value and each shape, the pins that it takes.
	pins [][]format.Pin
	// largestFailures counts the draws in a row at the largest sizes that gave no test that is small enough.
	largestFailures int
	// failures counts the draws that have failed with each list of pins.
	failures map[string]int
	drawn    int
}

// newSampler returns a sampler. The format may be nil, if nothing is ever drawn.
func newSampler(f *format.Format, random *rand.Rand) *sampler {
	s := &sampler{format: f, random: random, failures: map[string]int{}}
	if f == nil {
		return s
	}
	var sizeNames []string
	for _, v := range f.Vars {
		isSize := v.IsSize && v.Pinnable() && v.Role != format.RoleTally && !v.Fixed()
		if isSize && v.Name != "tests" && !slices.Contains(sizeNames, v.Name) {
			s.sizes = append(s.sizes, v)
			sizeNames = append(sizeNames, v.Name)
		}
	}
	for _, usage := range generate.ListPins(f) {
		if usage.Name == "tests" || slices.Contains(sizeNames, usage.Name) || len(usage.Words) == 0 {
			continue
		}
		var pins []format.Pin
		for _, word := range usage.Words {
			pins = append(pins, format.Pin{Name: usage.Name, Value: word})
		}
		s.pins = append(s.pins, pins)
	}
	return s
}

// draw returns a test, or no input if its pins cannot be met or it takes too long to make. The first two have every
// value at its minimum and at its maximum.
func (s *sampler) draw(ctx context.Context) draft {
	const maxLargestFailures = 5
	s.drawn++
	options := generate.Options{Seed: s.random.Uint64(), Tests: 1}
	pins := s.somePins()
	wantsLargest := s.random.IntN(5) == 0 && s.largestFailures < maxLargestFailures
	switch {
	case s.drawn <= 2:
		pins = s.allAt([]string{"min", "max"}[s.drawn-1])
	case wantsLargest:
		options.Pins = generate.LargestPins(s.format)
		options.Scale = pick(s.random, []int{0, 0, 0, 3, 20, 100}) // Small values in a long list are dense.
	case s.random.IntN(2) == 0:
		options.Scale = pick(s.random, []int{1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 40, 100})
	default:
		options.Pins = s.smallSizes() // The other values then come from their whole ranges.
	}
	options.Pins = append(options.Pins, pins...)

	input, err := generate.Input(ctx, s.format, options)
	fits := err == nil && len(input) <= MaxTestBytes
	switch {
	case wantsLargest && fits:
		s.largestFailures = 0
	case wantsLargest:
		s.largestFailures++
	case err != nil:
		s.failures[fmt.Sprint(pins)]++
	}
	if !fits {
		return draft{}
	}
	return draft{input: input, traits: traitsOfShapes(pins)}
}

// allAt returns the pins that put every size and value at a bound, which is "min" or "max".
func (s *sampler) allAt(bound string) []format.Pin {
	var pins []format.Pin
	for _, v := range s.format.Vars {
		isFree := (v.Role == format.RoleValue || v.Role == format.RoleLength) && !v.Fixed() && !v.Unbounded && !v.IsMember()
		if isFree && v.Name != "tests" {
			pins = append(pins, format.Pin{Name: v.Name, Value: bound})
		}
	}
	return lists.Unique(pins)
}

// smallSizes returns pins that keep each size near its minimum, and some nearer than others.
func (s *sampler) smallSizes() []format.Pin {
	var pins []format.Pin
	for _, v := range s.sizes {
		highest := v.Span.Lo.Plus(pick(s.random, []int64{1, 3, 6, 10, 20, 60, 200}))
		pins = append(pins, format.Pin{Name: v.Name, Value: "0.." + highest.String()})
	}
	return pins
}

// somePins returns a few pins on values and shapes, or one on each, or none. To find out that pins cannot be met takes
// far longer than to make a test, so it avoids those that have failed, and takes only one once many have.
func (s *sampler) somePins() []format.Pin {
	const mostFailedSets, mostFailuresOfASet = 30, 2
	wanted := pick(s.random, []int{0, 0, 0, 1, 1, 2, 3, len(s.pins)})
	if len(s.failures) > mostFailedSets {
		wanted = min(wanted, 1)
	}
	chosen := s.random.Perm(len(s.pins))[:min(wanted, len(s.pins))]
	slices.Sort(chosen)
	pins := lists.Map(chosen, func(i int) format.Pin { return pick(s.random, s.pins[i]) })
	if s.failures[fmt.Sprint(pins)] >= mostFailuresOfASet {
		return nil
	}
	return pins
}

// traitsOfShapes returns a trait for each pin on a shape, since those are hard to tell from the input.
func traitsOfShapes(pins []format.Pin) []traits.Trait {
	var shapes []traits.Trait
	for _, pin := range pins {
		if strings.HasPrefix(pin.Name, "shape(") {
			aspect := traits.Aspect{Subject: pin.Name, Weight: traits.Medium}
			shapes = append(shapes, traits.Trait{Aspect: aspect, Fact: "is " + pin.Value})
		}
	}
	return shapes
}

// pick returns a random element of a list that is not empty.
func pick[Element any](random *rand.Rand, list []Element) Element {
	return list[random.IntN(len(list))]
}
