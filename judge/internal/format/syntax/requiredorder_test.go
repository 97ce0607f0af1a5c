package syntax_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// hasGroupShape says directly whether an input has the shape that a group requires.
func hasGroupShape(g formattest.GroupShape, input []byte) bool {
	numbers := formattest.Integers(input)
	for i := g.First; i < len(numbers); i += g.Step {
		x, previous := numbers[i], numbers[max(i-g.Step, g.First)]
		holds := map[string]bool{
			"ascending": previous <= x, "descending": previous >= x, "equal": previous == x, "path": x == int64(i), "star": x == 1,
		}
		if !holds[g.Shape] {
			return false
		}
	}
	return true
}

func TestRequiredOrdersAreGeneratedAndChecked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range formattest.GroupShapes() {
		whole, f := g.Whole(t), g.Parse(t)
		if whole.Digest() == f.Digest() {
			t.Errorf("%v: the shape does not change the digest", g)
		}
		refused := 0
		for seed := range uint64(30) {
			input := formattest.Generate(t, f, generate.Options{Seed: seed, Scale: int(seed % 8)})
			if !hasGroupShape(g, input) {
				t.Fatalf("%v: seed %d gives %q", g, seed, input)
			}
			for range 10 {
				changed := bytes.Clone(input)
				if at := random.IntN(len(changed)); changed[at] > ' ' {
					changed[at] = byte('1' + random.IntN(9))
				}
				if !formattest.Valid(whole, changed) {
					continue
				}
				valid := formattest.Valid(f, changed)
				if valid != hasGroupShape(g, changed) {
					t.Fatalf("%v: check is wrong about %q", g, changed)
				}
				if !valid {
					refused++
				}
			}
		}
		if refused == 0 {
			t.Errorf("%v: no change broke the shape", g)
		}
	}
}

func TestGroupOrdersTheElementsOfAnArrayOfStrings(t *testing.T) {
	f := formattest.GroupShape{Entry: "array: {name: a, length: n, values: {length: 2, chars: a-z}}", Shape: "ascending"}.Parse(t)
	if !formattest.Valid(f, []byte("2\nba ca\n")) || formattest.Valid(f, []byte("2\nbc ab\n")) {
		t.Error("the order is not that of the elements")
	}
	plain := formattest.Parse(t, formattest.Lines("array: {name: a, length: 2, values: {length: 2, chars: a-z}}"))
	if pins := plain.PinsForShapesOf(f); len(pins) != 1 || pins[0].String() != "order(a)=ascending" {
		t.Errorf("another group's format gets the pins %v", pins)
	}
}

func TestRequiredOrderFaults(t *testing.T) {
	for _, c := range []struct{ entry, shape, want string }{
		{"array: {name: a, length: n, values: 1..9}", "path", `group.yaml:1:4: a group cannot require a to be "path" / the choices are`},
		{"array: {name: a, length: n, values: 1..9}", "[equal]", "group.yaml:1:4: "},
		{"array: {name: b, length: n, values: 1..9}", "equal", `group.yaml:1:1: nothing named "a" can have a shape / the choices are b`},
		{"array: {name: a, length: n, permutation: true}", "equal", "the format keeps its values distinct"},
		{"array: {name: a, length: n, values: 1..9, sorted: true}", "descending", "the format keeps it in ascending order"},
		{"matrix: {name: a, rows: n, cols: n, values: 1..9, symmetric: true}", "ascending", "it is symmetric"},
		{"line: [a in 1..9]", "equal", `nothing named "a" can have a shape`},
	} {
		_, err := formattest.GroupShape{Entry: c.entry, Shape: c.shape}.TryParse(t)
		if got := formattest.FirstFault(err); !strings.Contains(got, c.want) {
			t.Errorf("%s as %s: got %s, want %s", c.entry, c.shape, got, c.want)
		}
	}
}
