package generate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

const arrangedSeeds = 12

// listFormat makes a format whose first line is n, followed by some entries.
func listFormat(entries ...string) string {
	return formattest.Lines(append([]string{"line: [n in 1..200000]"}, entries...)...)
}

// rowsAfterFirst returns the integers on each line of an input but the first.
func rowsAfterFirst(input []byte) (rows [][]int64) {
	for _, line := range strings.Split(strings.TrimSuffix(string(input), "\n"), "\n")[1:] {
		rows = append(rows, formattest.Integers([]byte(line)))
	}
	return rows
}

// columnOf returns one integer of each row that has it, or all integers if the column is negative.
func columnOf(rows [][]int64, column int) (values []int64) {
	for _, row := range rows {
		if column < 0 {
			values = append(values, row...)
		} else if column < len(row) {
			values = append(values, row[column])
		}
	}
	return values
}

func countDifferent(values []int64) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}

// slopes writes each step of a list as +, - or nothing.
func slopes(values []int64) string {
	var steps []byte
	for i := 1; i < len(values); i++ {
		if values[i] > values[i-1] {
			steps = append(steps, '+')
		} else if values[i] < values[i-1] {
			steps = append(steps, '-')
		}
	}
	return string(steps)
}

// hasOrder says what each option of order(NAME) means, for lists with room for several values.
func hasOrder(order string, values []int64) bool {
	steps := slopes(values)
	runs := string(slices.Compact([]byte(steps)))
	switch order {
	case "ascending":
		return runs == "+"
	case "descending":
		return runs == "-"
	case "equal":
		return runs == ""
	case "few":
		return countDifferent(values) > 1 && countDifferent(values) <= 5
	case "distinct":
		return countDifferent(values) == len(values)
	case "alternating":
		return steps == strings.Repeat("+-", len(values))[:len(values)-1]
	case "nearly-sorted":
		return strings.Count(steps, "-") == 1 || strings.Count(steps, "-") == 2
	case "mountain":
		return runs == "+-"
	case "valley":
		return runs == "-+"
	}
	return len(runs) > len(values)/8
}

func TestOrderPins(t *testing.T) {
	const (
		all      = "ascending descending equal few distinct alternating nearly-sorted mountain valley random"
		distinct = "ascending descending distinct alternating nearly-sorted mountain valley random"
		monotone = "ascending descending equal random"
	)
	for _, c := range []struct {
		entry, pins, orders string
		column              int
	}{
		{"array: {name: a, length: n, values: -10^9..10^9}", "", all, -1},
		{"array: {name: a, length: n, values: 1..10^30}", "a=1..5", "ascending descending equal few alternating random", -1},
		{"array: {name: a, length: n, permutation: true}", "", distinct, -1},
		{"array: {name: a, length: n, values: 1..99, distinct: true}", "", distinct, -1},
		{"array: {name: a, length: n, values: 0..10^9, sum: 6000}", "", "ascending descending equal few alternating random", -1},
		{"array: {name: a, length: n, values: 1..10^9, sum: 1..10^6}", "sum(a)=max", "ascending descending few mountain", -1},
		{"array: {name: a, length: n, values: 1..999, sorted: true}", "", "ascending equal few distinct", -1},
		{"array: {name: a, length: n, values: -999..-1|10^6..10^6+999}", "", all, -1},
		{"array: {name: a, length: n, values: 2..10^6 prime}", "", all, -1},
		{"array: {name: a, length: n, values: 1..10^6 odd, sum: 6060}", "", "ascending descending equal few alternating", -1},
		{"array: {name: a, length: n, values: 1..10^6, distinct: true, sum: 6000}", "", distinct, -1},
		{"repeat: {count: n, line: [a in 2..10^6 prime]}", "", all, 0},
		{"array: {name: a, length: n, values: i..n+i}", "", monotone, -1},
		{"matrix: {name: a, rows: n, cols: 2, values: 1..10^6}", "", all, -1},
		{"repeat: {count: n, line: [x in 1..9, a in 1..10^6]}", "", all, 1},
		{"repeat: {count: n, line: [a in 1..10^6], distinct: true}", "", distinct, 0},
		{"repeat: {count: n, line: [a in 1..10^6, y in 1..999], distinct: true}", "", all, 0},
		{"repeat: {count: n, line: [a in 1..10^9], sum: {a: 6000}}", "sum(a)=max", "ascending descending equal few", 0},
		{"repeat: {count: n, line: [l in 1..999, a in l+1..999]}", "", monotone, 1},
		{"repeat: {count: n, line: [a in 1..99, r in a+1..99]}", "", "ascending descending equal few alternating", 0},
		{"repeat: {count: n, line: [x in 1..999, y in 1..x, a in 1..y]}", "", monotone, 2},
		{"repeat: {count: n, lines: [line: [l a in 1..10^6], assert: l < a]}", "", all, 1},
		{"repeat: {count: n, lines: [line: [a r in 1..10^6], assert: a < r]}", "", all, 0},
		{"repeat: {count: n, lines: [line: [a in 1..10^6], assert: a * a % 7 != 1]}", "", monotone, 0},
		{"repeat: {count: n, choice: [line: [add, a in 1..10^6], line: [pop]]}", "kind=add", "ascending descending equal few", 0},
		{"tree: {vertices: n, with: [a in 1..10^6]}", "", all, 2},
	} {
		f := formattest.Parse(t, listFormat(c.entry))
		for order := range strings.FieldsSeq(c.orders) {
			pins := append(strings.Fields(c.pins), "n=60", "order(a)="+order)
			for seed := range uint64(arrangedSeeds) {
				input, err := generate.Input(t.Context(), f, generate.Options{Seed: seed, Pins: formattest.Pins(t, pins...)})
				values := []int64{}
				if err == nil {
					values = columnOf(rowsAfterFirst(input), c.column)
				}
				if err != nil || !hasOrder(order, values) {
					t.Errorf("%s with %s and seed %d: %v %v", c.entry, pins, seed, values, err)
					break
				}
			}
		}
	}
}

// TestShapePinsAtEverySize also shows that a pin on a shape leaves the sizes to the seed and the scale.
func TestShapePinsAtEverySize(t *testing.T) {
	f := formattest.Parse(t, "tests: {count: 1..3}\n"+formattest.Lines(
		"line: [n q in 1..40]",
		"array: {name: a, length: n, values: 0..10^9}",
		"array: {name: p, length: n-1, values: 1..i}",
		"repeat: {count: q, choice: [line: [set, x in 1..10^9], line: [get, l in 1..n, r in l..n]]}",
		"line: [from in 1..10^18, to in from+1..10^18]",
	))
	for _, pin := range generate.ListPins(f) {
		if !strings.Contains(pin.Name, "(") {
			continue
		}
		for _, option := range pin.Words {
			sizes := map[int64]bool{}
			for seed := range 8 {
				input := formattest.Generate(t, f, generate.Options{Seed: uint64(seed), Scale: seed * seed}, pin.Name+"="+option)
				sizes[formattest.Integers(input)[1]] = true
			}
			if len(sizes) < 3 {
				t.Errorf("with %s=%s, n is only %v", pin.Name, option, sizes)
			}
		}
	}
}

// hasRangeShape says what each option of shape(l..r) means for the range i of some ranges within 1..1000.
func hasRangeShape(shape string, lefts, rights []int64, i int) bool {
	l, r := lefts[i], rights[i]
	switch shape {
	case "short":
		return r-l <= 10
	case "long":
		return l <= 100 && r > 900
	case "nested":
		return i == 0 || lefts[i-1] < l && r < rights[i-1]
	case "disjoint":
		return i == 0 || rights[i-1] < l
	case "point":
		return l == r
	case "whole":
		return l == 1 && r == 1000
	case "prefix":
		return l == 1 && countDifferent(rights) > 1
	case "suffix":
		return r == 1000 && countDifferent(lefts) > 1
	}
	return hasOrder("random", lefts) && hasOrder("random", rights)
}

func TestRangePins(t *testing.T) {
	const wide = "short long nested disjoint prefix suffix random"
	for _, c := range []struct{ entry, pins, shapes string }{
		{"repeat: {count: n, line: [l in 1..1000, r in l..1000]}", "", wide + " point whole"},
		{"repeat: {count: n, line: [l in 1..1000, r in l+1..1000, x in 1..9]}", "", wide + " whole"},
		{"repeat: {count: n, lines: [line: [l r in 1..1000], assert: l <= r]}", "", wide + " point whole"},
		{"repeat: {count: n, lines: [line: [l r in 1..1000], assert: 1 <= l < r <= 1000]}", "", wide + " whole"},
		{"repeat: {count: n, line: [l in 1..1000, r in l..1000], distinct: true}", "", wide + " point"},
		{"repeat: {count: n, line: [l in 1..1000, r in l..1000], distinct: l}", "", "short long nested disjoint point suffix random"},
		{"repeat: {count: n, line: [l in 1..1000, r in l..1000], sorted: l}", "", "short long nested disjoint point whole"},
		{"repeat: {count: n, line: [l in 1..1000, r in l..1000]}", "l=100..300 order(r)=ascending", "short disjoint point"},
		{"repeat: {count: n, choice: [line: [set], line: [sum, l in 1..1000, r in l..1000]]}", "", "short long nested disjoint point"},
	} {
		f := formattest.Parse(t, listFormat(c.entry))
		for shape := range strings.FieldsSeq(c.shapes) {
			for seed := range uint64(arrangedSeeds) {
				name := [...]string{"shape(l..r)", "shape(l)", "shape(r)"}[seed%3]
				pins := append(strings.Fields(c.pins), "n=60", name+"="+shape)
				rows := rowsAfterFirst(formattest.Generate(t, f, generate.Options{Seed: seed}, pins...))
				lefts, rights := columnOf(rows, 0), columnOf(rows, 1)
				for i := range lefts {
					if !hasRangeShape(shape, lefts, rights, i) {
						t.Fatalf("%s with %s and seed %d: range %d of %v", c.entry, pins, seed, i, rows)
					}
				}
			}
		}
	}
}

func TestParentPins(t *testing.T) {
	const n = 63
	type limits struct{ minDepth, maxDepth, minChildren, maxChildren int }
	for entry, root := range map[string]int64{
		"array: {name: p, length: n-1, values: 1..i}":        1,
		"array: {name: p, length: n-1, values: 0..i-1}":      0,
		"repeat: {count: n-1, line: [p in 1..i, w in 1..9]}": 1,
	} {
		f := formattest.Parse(t, listFormat(entry))
		column := -1
		if strings.HasPrefix(entry, "repeat") {
			column = 0
		}
		for shape, want := range map[string]limits{
			"path": {n - 1, n - 1, 1, 1}, "star": {1, 1, n - 1, n - 1}, "binary": {5, 5, 2, 2}, "random": {3, 14, 3, 14},
			"caterpillar": {n/3 - 1, 2*n/3 + 2, 2, 9}, "broom": {n / 3, 2*n/3 + 2, n/3 - 2, 2 * n / 3}, "deep": {n / 4, n - 2, 2, 4},
		} {
			for seed := range uint64(arrangedSeeds) {
				input := formattest.Generate(t, f, generate.Options{Seed: seed}, fmt.Sprint("n=", n), "shape(p)="+shape)
				depths, children := make([]int, n), make([]int, n)
				for i, parent := range columnOf(rowsAfterFirst(input), column) {
					depths[i+1] = depths[parent-root] + 1
					children[parent-root]++
				}
				depth, most := slices.Max(depths), slices.Max(children)
				if depth < want.minDepth || depth > want.maxDepth || most < want.minChildren || most > want.maxChildren {
					t.Errorf("%s as a %s has depth %d and up to %d children: %s", entry, shape, depth, most, input)
				}
			}
		}
	}
}

func TestShapePinFaults(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines(
		"line: [n in 1..50]",
		"array: {name: a, length: n, values: 1..9}",
		"array: {name: b, length: n, permutation: true}",
		"array: {name: p, length: n-1, values: 1..i}",
		"repeat: {count: n, line: [l in 1..n, r in l+1..n+1]}",
	))
	for pins, want := range map[string]string{
		"order(b)=equal":                   `cannot set "order(b)=equal": the values of b are distinct / here order(b) is one of ascending,`,
		"order(a)=acending":                `/ did you mean "ascending"?`,
		"order(a)=reversed":                `/ did you mean "descending"?`,
		"order(p)=star":                    `/ did you mean "shape(p)=star"?`,
		"order(p)=few":                     "the bounds of p differ from one value to the next",
		"shape(a)=equal":                   `the format has no such pin / did you mean "order(a)=equal"?`,
		"shape(a)=star":                    "/ order(a) is one of ascending,",
		"order(l..r)=short":                `/ did you mean "shape(l..r)=short"?`,
		"shape(z)=star":                    "/ the format has order(a), order(b), shape(p), order(p), order(l), order(r), shape(l..r)",
		"a=ascending":                      `ascending is a shape, not a value / did you mean "order(a)=ascending"?`,
		"shape(l)=point":                   "l is less than r",
		"shape(p)=path order(p)=equal":     "cannot set both shape(p)=path and order(p)=equal",
		"shape(l..r)=short order(l)=equal": "cannot set both shape(l..r)=short and order(l)=equal",
		"n=9 shape(l..r)=disjoint":         "there was no room for so many ranges with shape(l..r)=disjoint",
		"n=9 a=3 order(a)=alternating":     "left no way to keep to order(a)=alternating",
		"n=9 p=1..3 shape(p)=path":         "left no way to keep to shape(p)=path",
		"n=10 order(a)=distinct":           "not enough distinct values of a",
	} {
		_, err := generate.Input(t.Context(), f, generate.Options{Pins: formattest.Pins(t, strings.Fields(pins)...)})
		if got := formattest.FirstFault(err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", pins, got, want)
		}
	}
}

// BenchmarkShapePins generates and validates each shape of a list at two sizes, of which one is ten times the other.
func BenchmarkShapePins(b *testing.B) {
	for _, entry := range []string{
		"array: {name: a, length: n, values: 1..10^9}",
		"array: {name: p, length: n-1, values: 1..i}",
		"repeat: {count: n, line: [l in 1..10^9, r in l..10^9]}",
	} {
		f := formattest.Parse(b, listFormat(entry))
		for _, shape := range f.Shapes {
			if shape.AliasOf != nil {
				continue
			}
			for _, option := range shape.Options {
				benchmarkPin(b, f, shape.Name+"="+option)
			}
		}
	}
}

func benchmarkPin(b *testing.B, f *format.Format, pin string) {
	for _, n := range []int{20_000, 200_000} {
		b.Run(fmt.Sprintf("%s/n=%d", pin, n), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				formattest.Generate(b, f, generate.Options{Seed: seed}, fmt.Sprint("n=", n), pin)
			}
		})
	}
}
