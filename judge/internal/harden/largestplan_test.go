package harden

import (
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// plannedPins returns the pins of each planned input, as they are typed.
func plannedPins(f *format.Format, most int) []string {
	return lists.Map(newLargestPlanner(f).plan(most), func(input largeInput) string {
		return strings.Join(lists.Map(slices.Concat(input.pins, input.shapes), format.Pin.String), " ")
	})
}

func TestEveryShapeIsPlannedAtTheLargestSize(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines(
		"line: [n q in 2..10^5]", "tree: {name: g, vertices: n, weights: 1..9}", "repeat: {count: q, line: [l in 1..n, r in l..n]}"))
	for _, most := range []int{20, 100} {
		planned := plannedPins(f, most)
		planned = planned[:min(len(planned), most)]
		for _, family := range newLargestPlanner(f).families {
			for _, option := range optionsOf(family) {
				pin := family[0].Name + "=" + option
				has := func(pins string) bool {
					return strings.HasPrefix(pins, "n=max q=max ") && slices.Contains(strings.Fields(pins), pin)
				}
				if !slices.ContainsFunc(planned, has) {
					t.Errorf("with room for %d, no input has %s: %q", most, pin, planned)
				}
			}
		}
	}
}

func TestPlannedPins(t *testing.T) {
	const twoStrings = "lines:\n  - string: {name: s, length: 1..10^5, chars: a-z}\n  - string: {name: t, length: 1..10^5, chars: a-z}"
	graph := formattest.Lines("line: [n m in 1..10^5]", "graph: {name: g, vertices: n, edges: m}")
	tests := "tests: {count: 1..1000, sum: {n: 10^5}}\n" + formattest.Lines("line: [n in 1..10^5]", "array: {name: a, length: n, values: 0..9}")
	for _, c := range []struct{ format, want string }{
		{twoStrings, "len(s)=max len(t)=max shape(s)=one-letter shape(t)=one-letter"},
		{graph, "n=max shape(g)=path"},
		{graph, "n=max m=max shape(g)=random"},
		{graph, "m=max n=min"},
		{tests, "tests=max"},
		{tests, "n=max tests=max a=max"},
	} {
		if planned := plannedPins(formattest.Parse(t, c.format), 40); !slices.Contains(planned, c.want) {
			t.Errorf("%q is not among %q", c.want, planned)
		}
	}
}

func TestAFormatWithoutSizesHasNoLargestInput(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: [a b in 1..10^9]"))
	if planned := plannedPins(f, 20); len(planned) > 0 {
		t.Errorf("got %q", planned)
	}
}
