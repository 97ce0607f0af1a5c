package generate_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestDistinctLinesFillTheirSpace(t *testing.T) {
	for _, tc := range []struct {
		name, head, repeat, pins string
		lines                    int
	}{
		{"sorted", "k in 2..600", "line: [x in 1..k, y in 1..2], distinct: true, sorted: x", "", 600},
		{"words", "k in 1..900", "line: [side in L|R|U, x in 1..250], distinct: true, sorted: x descending", "", 750},
		{"ranges", "n in 1..30, k in 1..999", "line: [l in 1..n, r in l..n], distinct: true", "", 465},
		{"ranges within a pinned limit", "n in 1..30, k in 1..999", "line: [l in 1..n, r in l..n], distinct: true", "n=5", 15},
		{"ordered by a pin", "k in 1..900", "line: [x y in 1..30], distinct: true", "order(y)=descending", 900},
		{"a column with a free lower bound", "k in 1..300", "line: [l in 1..k, r in l..k], distinct: r", "", 300},
		{"a column that needs a later one", "k in 1..999", "line: [l in 1..300, r in l+1..300], distinct: l", "", 299},
		{"strings", "k in 1..999", "line: [{name: s, length: 1..6, chars: ab}], distinct: true", "", 126},
		{"strings with a sum", "k in 1..999", "line: [{name: s, length: 1..50, chars: ab}], distinct: true, sum: {len(s): 258}", "", 62},
		{"a union and primes", "k in 1..999", "line: [x in -9..-1|1..9, p in 2..30 prime], distinct: true, sorted: x", "", 180},
		{"decimals", "k in 1..999", "line: [x y in 0.0..2.0], distinct: true, sorted: y", "", 441},
		{"an assertion", "k in 1..999", "lines: [line: [a b in 1..9], assert: a < b], distinct: true", "", 36},
		{"remainders", "k in 1..400", "lines: [line: [a in 1..600], assert: a % 3 != 0], distinct: true", "", 400},
		{"a sum of values", "k in 1..999", "line: [x in 1..10^6], distinct: true, sum: {x: 5050}", "", 100},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := formattest.Parse(t, formattest.Lines("line: ["+tc.head+"]", "repeat: {count: k, "+tc.repeat+"}"))
			var inputs [2][]byte
			for seed := range inputs {
				inputs[seed] = generate.Directly(t, f, uint64(seed), formattest.Pins(t, strings.Fields("k=max "+tc.pins)...))
				if got := bytes.Count(inputs[seed], []byte("\n")) - 1; got != tc.lines {
					t.Errorf("seed %d gives %d lines, want %d", seed, got, tc.lines)
				}
			}
			if bytes.Equal(inputs[0], inputs[1]) {
				t.Errorf("two seeds give the same input %.60q", inputs[0])
			}
		})
	}
}

func TestEveryFormatCanBeBuiltDirectly(t *testing.T) {
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		for seed := range uint64(5) {
			if input := generate.Directly(t, f, seed, nil); !formattest.Valid(f, input) {
				t.Errorf("seed %d gives %.60q", seed, input)
			}
		}
	})
}

func TestDistinctLinesLeaveOutTheClosingLine(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines(`repeat: {until: "0 0", max: 999, line: [x y in 0..9], distinct: true}`))
	input := generate.Directly(t, f, 1, formattest.Pins(t, "repeats=max"))
	if got := bytes.Count(input, []byte("\n")); got != 100 {
		t.Errorf("got %d lines, want 99 and the closing one", got)
	}
}

func TestSumsOverTestsGoAsFarAsTheRulesAllow(t *testing.T) {
	first := func(line []int64) int64 { return line[0] }
	product := func(line []int64) int64 { return line[0] * line[1] }
	for _, tc := range []struct {
		tests, line, pins string
		cost              func(line []int64) int64
		count             int // 0 if any will do
		sum               int64
	}{
		{"count: 1..500, sum: {n: 100}", "n in 4..100", "tests=max", first, 25, 100},
		{"count: 1..500, sum: {n: 100}", "n in 1..100", "tests=max n=10", first, 10, 100},
		{"count: 1..20, sum: {n: 100}", "n in 1..100", "n=min sum(n)=max", first, 20, 20},
		{"count: 1..500, sum: {n: 100}", "n in 1..100", "n=2 sum(n)=max", first, 50, 100},
		{"count: 1..50, sum: {n*m: 2021}", "n m in 2..1000", "tests=1 sum(n*m)=max", product, 1, 2021},
		{"count: 1..99, sum: {n*m: 2000}", "n m in 1..44", "n=min sum(n*m)=max", product, 0, 2000},
	} {
		f := formattest.Parse(t, "tests: {"+tc.tests+"}\n"+formattest.Lines("line: ["+tc.line+"]"))
		for seed := range uint64(3) {
			lines := slices.Collect(bytes.Lines(formattest.Generate(t, f, generate.Options{Seed: seed}, strings.Fields(tc.pins)...)))[1:]
			var sum int64
			for _, line := range lines {
				sum += tc.cost(formattest.Integers(line))
			}
			if sum != tc.sum || tc.count > 0 && len(lines) != tc.count {
				t.Errorf("%s with %s, seed %d: %d tests with the sum %d", tc.tests, tc.pins, seed, len(lines), sum)
			}
		}
	}
}

func TestSumOfListsIsSharedAmongTests(t *testing.T) {
	for _, list := range []string{"array: {name: a, length: n, values: 1..300}", "repeat: {count: n, line: a in 1..300}"} {
		f := formattest.Parse(t, "tests: {count: 1..40, sum: {sum(a): 300}}\n"+formattest.Lines("line: n in 2", list))
		numbers := formattest.Integers(generate.Directly(t, f, 1, formattest.Pins(t, "tests=max", "sum(sum(a))=max")))
		var sum int64
		for test := range slices.Chunk(numbers[1:], 3) {
			sum += test[1] + test[2]
		}
		if numbers[0] != 40 || sum != 300 {
			t.Errorf("%s: %d tests with the sum %d", list, numbers[0], sum)
		}
	}
}

func TestAssertionsOnSumsAreMetByConstruction(t *testing.T) {
	lists := []string{
		"array: {name: w, length: n, values: 1..10^9}",
		"array: {name: w, length: n, values: 1..10^9, distinct: true, sum: 1..10^15}",
		"repeat: {count: n, line: w in 1..10^9}",
		"repeat: {count: n, line: [w in 1..10^9, v in w..10^9], sorted: w}",
		"repeat: {count: n, line: w in 1..10^9, distinct: true, sum: {w: 10^10}}",
	}
	for _, condition := range []string{"sum(w) <= 10^6", "sum(w) == s", "s < sum(w) and sum(w) < s + 3", "sum(w) % 9973 == 5"} {
		for _, list := range lists {
			for _, head := range []string{"", "tests: {count: 2}\n"} {
				f := formattest.Parse(t, head+formattest.Lines("line: [n in 1..200, s in 10^6..10^9]", list, "assert: "+condition))
				input := generate.Unscaled(t, f, formattest.Pins(t, "n=max"))
				if !bytes.Contains(input, []byte("200 ")) {
					t.Errorf("%s with %s: got %.60q", list, condition, input)
				}
			}
		}
	}
}

func TestAssertedSumLimitsTheCountOfARepeat(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: n in 1..999", "repeat: {count: n, line: w in 2..99}", "assert: sum(w) < 100"))
	input := generate.Unscaled(t, f, formattest.Pins(t, "n=max"))
	if got := formattest.Integers(input)[0]; got != 49 {
		t.Errorf("n is %d, want 49", got)
	}
}

func TestFreeBoundOfASumIsRaisedForAPinnedCount(t *testing.T) {
	for _, rule := range [][]string{
		{"repeat: {count: n, line: w in 1..9, sum: {w: s}}"},
		{"repeat: {count: n, line: w in 1..9}", "assert: sum(w) == s"},
	} {
		f := formattest.Parse(t, formattest.Lines(append([]string{"line: [n in 1..99, s in 1..500]"}, rule...)...))
		for seed := range uint64(10) {
			input := generate.Directly(t, f, seed, formattest.Pins(t, "n=max"))
			if got := formattest.Integers(input)[0]; got != 99 {
				t.Errorf("%s, seed %d: n is %d, want 99", rule, seed, got)
			}
		}
	}
}

func TestForecastKnowsTheSumOfPinnedElements(t *testing.T) {
	for _, tc := range []struct {
		list, pins string
		hopeless   bool
	}{
		{"array: {name: w, length: n, values: 1..9}", "n=max w=max", true},
		{"array: {name: w, length: n, values: 1..9}", "n=max", false},
		{"array: {name: w, length: n, values: 1..9}", "n=9 w=max", false},
		{"array: {name: w, length: n, values: 1..9, sum: 1..51}", "n=max w=max", false},
		{"repeat: {count: n, line: w in 1..9}", "n=max w=min", true},
		{"repeat: {count: n, line: [w v in 1..9], distinct: true}", "n=max w=min", false},
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 1..20", tc.list, "assert: sum(w) % 2 == 1"))
		if got := generate.Hopeless(t, f, formattest.Pins(t, strings.Fields(tc.pins)...)); got != tc.hopeless {
			t.Errorf("%s with %s: hopeless is %v", tc.list, tc.pins, got)
		}
	}
}

func TestForecast(t *testing.T) {
	const sorted = "repeat: {count: n, line: [x in 1..%s, y in 1..2], distinct: true, sorted: x}"
	for _, tc := range []struct {
		list, pins string
		hopeless   bool
	}{
		{fmt.Sprintf(sorted, "n"), "n=max", true},
		{fmt.Sprintf(sorted, "n"), "n=100", false},
		{fmt.Sprintf(sorted, "n"), "x=max", false},
		{fmt.Sprintf(sorted, "n+2"), "n=max", false},
		{"repeat: {count: n, lines: [line: a in 1..10^9, assert: a % 2 == 1], distinct: true}", "n=max", true},
		{"repeat: {count: n, lines: [line: a in 1..10^9, assert: a % 2 == 1], distinct: true}", "n=20", false},
		{"repeat: {count: n, lines: [line: a in 1..10^9, assert: a % 2 == 1], sorted: a}", "n=max", false},
		{"repeat: {count: n, line: [{name: s, length: 1..3, chars: ab}], distinct: true}", "n=15", true},
		{"repeat: {count: n, line: [{name: s, length: 1..3, chars: ab}], distinct: true}", "n=14", false},
		{"repeat: {count: n, line: a in 1..99, distinct: true, sum: {a: 55}}", "n=11", true},
		{"repeat: {count: n, line: a in 1..99, distinct: true, sum: {a: 55}}", "n=10", false},
		{"array: {name: a, length: n, values: 1..9, sum: 1..100}", "n=51 a=2", true},
		{"array: {name: a, length: n, values: 1..9, sum: 1..100}", "n=50 a=2", false},
	} {
		f := formattest.Parse(t, formattest.Lines("line: n in 1..200000", tc.list))
		if got := generate.Hopeless(t, f, formattest.Pins(t, strings.Fields(tc.pins)...)); got != tc.hopeless {
			t.Errorf("%s with %s: hopeless is %v", tc.list, tc.pins, got)
		}
	}
}

func TestMoreDistinctLinesThanExistAreRefused(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: [n k in 1..99]", "repeat: {count: k, line: [l in 1..n, r in l..n], distinct: true}"))
	_, err := generate.Input(t.Context(), f, generate.Options{Pins: formattest.Pins(t, "n=2", "k=5")})
	if got := formattest.FirstFault(err); !strings.Contains(got, "there were not enough distinct lines") {
		t.Errorf("got %s", got)
	}
}

func TestWordListsAreWrittenLikeOtherRepeats(t *testing.T) {
	for _, tc := range []struct{ word, sum string }{
		{"length: 1..6, chars: ab", ""},
		{"length: 1..30, chars: a-z", ", sum: {len(w): 300}"},
		{"length: i..k, chars: a-d", ", sum: {len(w) * 2: 2000}"},
	} {
		// The assertion always holds, and only takes the Repeat off the shorter path.
		var formats []*format.Format
		for _, assert := range []string{"", ", assert: i > 0"} {
			repeat := fmt.Sprintf("repeat: {count: k, lines: [line: [{name: w, %s}]%s], distinct: true%s}", tc.word, assert, tc.sum)
			formats = append(formats, formattest.Parse(t, formattest.Lines("line: k in 1..40", repeat)))
		}
		for seed := range uint64(20) {
			got := formattest.Generate(t, formats[0], generate.Options{Seed: seed})
			want := formattest.Generate(t, formats[1], generate.Options{Seed: seed})
			if !bytes.Equal(got, want) {
				t.Errorf("%s, seed %d: got %.60q, want %.60q", tc.word, seed, got, want)
			}
		}
	}
}
