package generate_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// column returns one field of each line of an input after the first, from the lines that start with a word.
func column(input []byte, word string, field int) (values []int64) {
	for _, line := range strings.Split(string(input), "\n")[1:] {
		numbers := formattest.Integers([]byte(line))
		if strings.HasPrefix(line, word) && field < len(numbers) {
			values = append(values, numbers[field])
		}
	}
	return values
}

func ruleNamed(t *testing.T, name string, n int) *format.Format {
	t.Helper()
	rules := formattest.Rules()
	return formattest.Parse(t, rules[slices.IndexFunc(rules, func(r formattest.Rule) bool { return r.Name == name })].Sized(n))
}

func TestRunningStateGivesVariedInputs(t *testing.T) {
	const n = 400
	for _, tc := range []struct {
		rule, pin, wanted string
		is                func(input []byte) bool
	}{
		{"each interval starts after the last one ends", "n=max", "spread over the whole range", func(input []byte) bool {
			starts := column(input, "", 0)
			return starts[n/4] < 4e8 && starts[n/2] > 3e8 && starts[n/2] < 7e8 && starts[n-1] > 9e8
		}},
		{"each interval starts after the last one ends", "n=max", "that touch", func(input []byte) bool {
			return slices.Equal(lists.Map(column(input, "", 1)[:n-1], func(end int64) int64 { return end + 1 }), column(input, "", 0)[1:])
		}},
		{"the stack ends up empty", "n=max", "deep", func(input []byte) bool {
			return bytes.Count(input[:len(input)/2], []byte("+")) > n*4/10
		}},
		{"removes only what is present", "q=max", "with as many removals as additions", func(input []byte) bool {
			return min(len(column(input, "1 ", 1)), len(column(input, "2 ", 1))) > n*4/10
		}},
		{"at least one and at most two of a kind", "q=max", "with the rare kind in its second half", func(input []byte) bool {
			return bytes.Contains(input[len(input)/2:len(input)-20], []byte("\n3 "))
		}},
	} {
		f, found := ruleNamed(t, tc.rule, n), false
		for seed := uint64(0); seed < 100 && !found; seed++ {
			found = tc.is(formattest.Generate(t, f, generate.Options{Seed: seed}, tc.pin))
		}
		if !found {
			t.Errorf("%s: no input is %s", tc.rule, tc.wanted)
		}
	}
}

// Each of these has so few valid inputs that trying again would never find one.
func TestRareConditionsAreMetByConstruction(t *testing.T) {
	for _, tc := range []struct {
		pins  string
		lines []string
	}{
		{"", []string{"line: [a b s in 1..10^18]", "assert: a + b == s"}},
		{"", []string{"line: [a b in 1..10^9]", "assert: a * a + b * b == 25"}},
		{"m=max", []string{"line: [n m in 1..10^9]", "assert: n * m <= 10^9"}},
		{"n=max m=max", []string{"line: [n m in 1..10^9]", "assert: n * m <= 1000"}},
		{"n=300", []string{"line: n in 1..300", "state: {S: set}", "repeat: {count: n, line: x in 1..n, assert: x not in S, then: add x to S}"}},
		{"n=300", []string{"line: n in 1..300", "state: {left: n}", "repeat: {count: n, line: x in 1..10^9, then: left -= x, assert: x <= left}"}},
		{"n=300", []string{"line: [n in 1..300, s in 1..10^9]", "state: {t: 0}", "array: {name: a, length: n, values: 1..10^7, then: t += a}", "assert: t == s"}},
		{"n=300", []string{"line: n in 1..300", "array: {name: a, length: n, values: 1..n, assert: a < prev(a)}"}},
		{"n=300", []string{"line: n in 1..300", "repeat: {count: n, line: [s d in 1..2*n], assert: s >= prev(s + d) + 1}"}},
		{"q=300", []string{"line: q in 1..300", "grid: {name: g, rows: 90, cols: 90, chars: '#.', count: {.: 1}}",
			"repeat:\n    count: q\n    line: [r c in 1..90]\n    assert: g[r][c] == '.'"}},
		{"n=3000", []string{"line: n in 1..3000", "state: {M: multiset}", "array: {name: a, length: 2*n, values: 1..n, assert: 'count(M, a) < 2', then: add a to M}"}},
		{"n=60", []string{"line: n in 2..60", "state: {E: set}",
			"repeat:\n    count: n*(n-1)/2\n    line: [u v in 1..n]\n    assert: u != v and edge(u, v) not in E\n    then: add edge(u, v) to E"}},
		{"n=300", []string{"line: n in 1..900", "repeat: {count: n, line: [x y in 1..30], assert: 100*x + y > prev(100*x + y)}"}},
		{"q=min", []string{"line: q in 1..9", "state: {size: 0}",
			"repeat: {count: q, choice: [{line: a, then: size += 1}, {line: b, then: size -= 1}]}", "assert: size == 0"}},
		{"q=3 kind=b", []string{"line: q in 1..9", "state: {size: 0}",
			"repeat: {count: q, choice: [{line: a, then: size += 1}, {line: b, assert: size > 0, then: size -= 1}, {line: c, assert: size > 0, at_least: 1}]}"}},
		{"q=300 count(b)=150", []string{"line: q in 1..300", "repeat: {count: q, choice: [line: a, {line: b, at_least: 1}]}"}},
	} {
		f := formattest.Parse(t, formattest.Lines(tc.lines...))
		for seed := range uint64(3) {
			_, err := generate.Input(t.Context(), f, generate.Options{Seed: seed, Pins: formattest.Pins(t, strings.Fields(tc.pins)...)})
			if err != nil {
				t.Errorf("%s, seed %d: %v", tc.lines, seed, err)
			}
		}
	}
}

// A bound that reads a whole list must not read it again for each line. The context is polled at regular steps of work.
func TestBoundsOverListsTakeLinearWork(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines(
		"line: n in 1..10^5", "array: {name: a, length: n, values: 1..9}", "string: {name: s, length: n, chars: ab}",
		`repeat: {count: n, line: [k in min(a)..sum(a)+max(a), 'c in 0..count(s, "a")']}`))
	work := func(pin string) int {
		ctx := testenv.CountPolls(t)
		_, err := generate.Input(ctx, f, generate.Options{Pins: formattest.Pins(t, pin)})
		formattest.Must(t, err)
		return ctx.Polls()
	}
	if small, large := work("n=3000"), work("n=30000"); large > 20*small {
		t.Errorf("ten times the size takes %d polls in place of %d", large, small)
	}
}

func TestLookupsOftenNameAnElement(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("state: {S: set}",
		"repeat: {count: 300, choice: [{line: [add, x in 1..10^9], assert: x not in S, then: add x to S}, line: [has, y in 1..10^9]]}"))
	hits, misses := 0, 0
	for seed := range uint64(10) {
		input := formattest.Generate(t, f, generate.Options{Seed: seed}, "x=1000..10^8")
		added := column(append([]byte("\n"), input...), "add", 0)
		for _, y := range column(input, "has", 0) {
			if slices.Contains(added, y) {
				hits++
			} else {
				misses++
			}
		}
	}
	if hits < misses/5 || misses < hits/5 {
		t.Errorf("%d lookups find their element, and %d do not", hits, misses)
	}
}

func TestAnEndStateLeavesTheValuesFree(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: n in 2..9", "state: {money: 0}",
		"repeat: {count: n, choice: [{line: [put, x in 1..9999], then: money += x}, {line: [get, y in 1..money], then: money -= y}]}",
		"assert: money == 0"))
	input := formattest.Generate(t, f, generate.Options{Seed: 1}, "n=4", "x=max")
	if !bytes.HasPrefix(input, []byte("4\nput 9999\n")) {
		t.Errorf("got %q", input)
	}
}

func TestPinsOnSizesGoAsFarAsTheStateAllows(t *testing.T) {
	const (
		rising    = "array: {name: a, length: n, values: 1..m, assert: a > prev(a)}"
		intervals = "repeat: {count: n, line: [l in 1..m, r in l+1..m], assert: l > prev(r)}"
		added     = "repeat: {count: n, line: x in 1..m, assert: x not in S, then: add x to S}"
		spent     = "repeat: {count: n, choice: [{line: [put, x in 1..m], then: c += x}, {line: [get, y in 1..c], then: c -= y}]}"
	)
	for _, tc := range []struct{ entry, pins, start string }{
		{rising, "n=max m=3", "3 3\n1 2 3\n"},
		{intervals, "n=max m=11", "5 11\n"},
		{intervals, "n=max", "50 100\n"},
		{"array: {length: n, values: 1..m, distinct: true}", "n=max m=3", "3 3\n"},
		{intervals, "m=min", "1 2\n1 2\n"},
		{added, "n=max m=7", "7 7\n"},
		{added, "n=max", "100 100\n"},
		{spent, "n=min m=5", "2 5\n"},
	} {
		f := formattest.Parse(t, formattest.Lines("line: [n in 1..1000, m in 1..100]", "state: {S: set, c: 0}", tc.entry, "assert: c == 0"))
		got := formattest.Generate(t, f, generate.Options{Seed: 1}, strings.Fields(tc.pins)...)
		if !bytes.HasPrefix(got, []byte(tc.start)) {
			t.Errorf("%s with %s: got %.40q", tc.entry, tc.pins, got)
		}
	}
}

func TestRangesThatFollowTheStateTakeShapes(t *testing.T) {
	f := ruleNamed(t, "each interval starts after the last one ends", 200)
	for shape, widest := range map[string]int64{"point": 0, "short": 10, "random": 1e9} {
		input := formattest.Generate(t, f, generate.Options{Seed: 1}, "n=max", "shape(l..r)="+shape)
		lefts, rights := column(input, "", 0), column(input, "", 1)
		for i := range 200 {
			if rights[i]-lefts[i] > widest {
				t.Fatalf("%s: range %d is %d..%d", shape, i, lefts[i], rights[i])
			}
		}
	}
}

func TestManyTestsEachGetRoomForTheirEndState(t *testing.T) {
	f := formattest.Parse(t, "tests: {count: 1..300, sum: {q: 700}}\n"+formattest.Lines("line: q in 1..700", "state: {size: 0}",
		"repeat: {count: q, choice: [{line: a, then: size += 1}, {line: b, then: size -= 1}]}", "assert: size == 0"))
	for seed := range uint64(4) {
		if input := formattest.Generate(t, f, generate.Options{Seed: seed}, "tests=max"); !bytes.HasPrefix(input, []byte("300\n")) {
			t.Errorf("got %.20q", input)
		}
	}
}
