package harden

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// largeInput says what one input of the largest size is like.
type largeInput struct {
	// pins fix the sizes and the values.
	pins []format.Pin
	// shapes are further pins. If they cannot all be met, the last ones are dropped.
	shapes []format.Pin
	why    string
}

// everySizeAtMaximum holds as far as the other rules allow. Under a limit on a sum, only the first test may be large.
const everySizeAtMaximum = "every size is at its maximum"

// patterns returns the pins on shapes that ask for some pattern.
func (l largeInput) patterns() []format.Pin {
	return lists.Filter(l.shapes, func(pin format.Pin) bool { return pin.Value != randomShape })
}

// reason words why the input is proposed.
func (l largeInput) reason() string {
	if l.patterns() == nil {
		return l.why
	}
	return l.why + ", with " + strings.Join(lists.Map(l.patterns(), format.Pin.String), " and ")
}

// randomShape is the option of every pin on a shape that asks for no pattern.
const randomShape = "random"

// largestPlanner lists the inputs of the largest size that a format has.
type largestPlanner struct {
	format *format.Format
	// sizes pins every size at its maximum, and the number of tests.
	sizes []format.Pin
	// families holds the pins on shapes, with those that take the same options together. Two strings or two arrays are
	// hardest when they have the same shape.
	families [][]generate.PinUsage
}

func newLargestPlanner(f *format.Format) largestPlanner {
	planner := largestPlanner{format: f, sizes: generate.LargestPins(f)}
	if f.MaxTests() > 1 && !f.TestCount().Unbounded {
		planner.sizes = append(planner.sizes, format.Pin{Name: "tests", Value: "max"})
	}
	shapes := lists.Filter(generate.ListPins(f), func(usage generate.PinUsage) bool {
		return slices.ContainsFunc(f.Shapes, func(s *format.Shape) bool { return s.Name == usage.Name })
	})
	families := lists.GroupBy(shapes, func(usage generate.PinUsage) string { return strings.Join(usage.Words, " ") })
	// The shape of a tree or of a string decides more running times than the order of a list does.
	isOrder := func(family []generate.PinUsage) bool { return strings.HasPrefix(family[0].Name, "order(") }
	planner.families = slices.Concat(
		lists.Filter(families, func(family []generate.PinUsage) bool { return !isOrder(family) }),
		lists.Filter(families, isOrder),
	)
	return planner
}

// plan returns inputs, the most useful first. If there is no room for an input for each shape, each input has a shape of
// every family. Those that are beyond the room take the place of any that turn out to be invalid.
func (p largestPlanner) plan(room int) []largeInput {
	if len(p.sizes) == 0 {
		return nil
	}
	first := slices.Concat([]largeInput{p.shaped(nil)}, p.valuesAt("max", "maximum"), p.manyTests(), p.firstSizeOnly())
	last := slices.Concat(p.valuesAt("min", "minimum"), p.oneSizeSmall())
	shaped := p.eachShape()
	if len(first)+len(shaped)+len(last) > room {
		shaped = p.shapesTogether()
	}
	return slices.Concat(first, shaped, last)
}

// shaped returns the input with some shapes, in which everything else is random.
func (p largestPlanner) shaped(shapes []format.Pin) largeInput {
	input := largeInput{pins: p.sizes, shapes: shapes, why: everySizeAtMaximum}
	for _, shape := range shapes {
		input.pins = p.withoutEdgeCount(input.pins, shape)
	}
	for _, usage := range slices.Concat(p.families...) {
		isPinned := slices.ContainsFunc(shapes, func(pin format.Pin) bool { return pin.Name == usage.Name })
		if !isPinned && slices.Contains(usage.Words, randomShape) {
			input.shapes = append(slices.Clip(input.shapes), format.Pin{Name: usage.Name, Value: randomShape})
		}
	}
	return input
}

// withoutEdgeCount drops the pin on the number of edges of a graph that has a shape, since more edges would hide it.
func (p largestPlanner) withoutEdgeCount(sizes []format.Pin, shape format.Pin) []format.Pin {
	format.EachBlock(p.format.Body, func(block []format.Item) {
		for _, item := range block {
			edges, ok := item.(*format.Repeat)
			if !ok || edges.Graph == nil || edges.Count == nil || edges.Graph.Shape == nil || edges.Graph.Shape.Name != shape.Name {
				continue
			}
			for _, v := range edges.Count.Vars() {
				if !slices.Contains(edges.Graph.Vertices.Vars(), v) {
					sizes = lists.Filter(sizes, func(size format.Pin) bool { return size.Name != v.Name })
				}
			}
		}
	})
	return sizes
}

// optionsOf returns the shapes of a family that are patterns, each under one name.
func optionsOf(family []generate.PinUsage) []string {
	return lists.Filter(family[0].Words, func(word string) bool { return word != randomShape && word != format.StringPalindromic })
}

func pinsOf(family []generate.PinUsage, option string) []format.Pin {
	return lists.Map(family, func(usage generate.PinUsage) format.Pin { return format.Pin{Name: usage.Name, Value: option} })
}

// eachShape returns an input for each shape.
func (p largestPlanner) eachShape() []largeInput {
	var inputs []largeInput
	for _, family := range p.families {
		for _, option := range optionsOf(family) {
			inputs = append(inputs, p.shaped(pinsOf(family, option)))
		}
	}
	return inputs
}

// shapesTogether returns the fewest inputs that have every shape among them.
func (p largestPlanner) shapesTogether() []largeInput {
	var rows [][]format.Pin
	for _, family := range p.families {
		for i, option := range optionsOf(family) {
			if i == len(rows) {
				rows = append(rows, nil)
			}
			rows[i] = append(rows[i], pinsOf(family, option)...)
		}
	}
	return lists.Map(rows, p.shaped)
}

// valuesAt returns the input in which each value with constant bounds is at one of them, or none if there is no such
// value. Sums and products are greatest there.
func (p largestPlanner) valuesAt(bound, boundInWords string) []largeInput {
	var pins []format.Pin
	for _, v := range p.format.Vars {
		isFree := v.Role == format.RoleValue && !v.IsSize && !v.IsMember() && v.Min != nil && !v.Fixed() && !v.Unbounded
		if isFree && format.LastSlot(v.Min, v.Max) < 0 {
			pins = append(pins, format.Pin{Name: v.Name, Value: bound})
		}
	}
	if len(pins) == 0 {
		return nil
	}
	return []largeInput{{pins: slices.Concat(p.sizes, lists.Unique(pins)), why: everySizeAtMaximum + ", and every value at its " + boundInWords}}
}

// manyTests returns the input with as many tests as there can be, or none if a file is one test.
func (p largestPlanner) manyTests() []largeInput {
	last := p.sizes[len(p.sizes)-1]
	if last.Name != "tests" || len(p.sizes) == 1 {
		return nil
	}
	return []largeInput{{pins: []format.Pin{last}, why: "it has as many tests as it can"}}
}

// firstSizeOnly returns, if there are several sizes, the input in which only the first is at its maximum and the others
// are halfway. A graph with all the edges that it can have is often an easy one.
func (p largestPlanner) firstSizeOnly() []largeInput {
	sizes := generate.LargestPins(p.format)
	if len(sizes) < 2 {
		return nil
	}
	input := p.shaped(nil)
	input.pins = slices.Clone(p.sizes)
	input.why = sizes[0].Name + " is at its maximum, and every other size about halfway"
	for i, size := range sizes[1:] {
		at := slices.IndexFunc(p.format.Vars, func(v *format.Var) bool { return v.Name == size.Name })
		highest := p.format.Vars[at].Span.Hi
		input.pins[i+1].Value = highest.ShiftRight(2).String() + ".." + highest.Plus(1).ShiftRight(1).String()
	}
	return []largeInput{input}
}

// oneSizeSmall returns, if there are several sizes, an input for each in which that one is small. Another then dominates,
// as in a dense graph, a thin grid or many queries on a short list.
func (p largestPlanner) oneSizeSmall() []largeInput {
	sizes := generate.LargestPins(p.format)
	if len(sizes) < 2 {
		return nil
	}
	return lists.Map(sizes, func(small format.Pin) largeInput {
		others := lists.Filter(p.sizes, func(size format.Pin) bool { return size != small })
		return largeInput{
			pins: append(others, format.Pin{Name: small.Name, Value: "min"}),
			why:  small.Name + " is at its minimum, and every other size at its maximum",
		}
	})
}

// otherAnswers returns inputs that each hold one value at a bound, which often leads to another kind of answer.
func (p largestPlanner) otherAnswers() []largeInput {
	const most = 8
	var inputs []largeInput
	for _, bound := range check.NewCoverage(p.format).Missing() {
		pin := pinOf(bound)
		isSize := slices.ContainsFunc(p.sizes, func(size format.Pin) bool { return size.Name == pin.Name })
		if !isSize && len(inputs) < most {
			inputs = append(inputs, largeInput{pins: slices.Concat(p.sizes, bound.Pins), why: everySizeAtMaximum})
		}
	}
	return inputs
}
