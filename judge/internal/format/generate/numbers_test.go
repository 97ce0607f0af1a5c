package generate_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestEachEndOfADomainIsReachedByItsPins(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(60) {
		values, allowed := formattest.RandomValues(r)
		n := 1 + r.IntN(len(allowed))
		for _, entry := range []string{
			"line: a in " + values,
			fmt.Sprintf("array: {name: a, length: %d, values: %s, distinct: true}", n, values),
			fmt.Sprintf("repeat: {count: %d, line: a in %s, distinct: true, sorted: a}", n, values),
		} {
			f := formattest.Parse(t, formattest.Lines(entry))
			for _, bound := range check.NewCoverage(f).Missing() {
				input := formattest.Generate(t, f, generate.Options{Seed: seed, Scale: int(seed % 3)}, bound.Pins[0].String())
				cover := check.NewCoverage(f)
				formattest.Must(t, check.Input(t.Context(), f, "", bytes.NewReader(input), cover))
				if slices.ContainsFunc(cover.Missing(), func(b check.Bound) bool { return b.Message == bound.Message }) {
					t.Errorf("%s with %v gives %q", entry, bound.Pins, input)
				}
			}
		}
	}
}

// sumsOf returns every sum of n of some numbers, in ascending order.
func sumsOf(numbers []int, n int, distinct bool) []int {
	sums := make([]map[int]bool, n+1) // by how many numbers are taken
	for i := range sums {
		sums[i] = map[int]bool{}
	}
	sums[0][0] = true
	for _, x := range numbers {
		for i := range n {
			taken := i
			if distinct {
				taken = n - 1 - i // Going down, a sum that holds x is not added to again.
			}
			for sum := range sums[taken] {
				sums[taken+1][sum+x] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(sums[n]))
}

func TestEverySumThatExistsIsFound(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for seed := range uint64(150) {
		values, allowed := formattest.RandomValues(r)
		n := 1 + r.IntN(min(len(allowed), 8))
		distinct := r.IntN(2) == 0
		sums := sumsOf(allowed, n, distinct)
		for _, sum := range []int{sums[0], sums[len(sums)-1], sums[r.IntN(len(sums))]} {
			entry := fmt.Sprintf("array: {length: %d, values: %s, distinct: %v, sum: %d}", n, values, distinct, sum)
			_, err := generate.Input(t.Context(), formattest.Parse(t, formattest.Lines(entry)), generate.Options{Seed: seed})
			if err != nil {
				t.Errorf("%s: %v", entry, err)
			}
		}
	}
}

func TestPinsOnDomainsAndFullArrays(t *testing.T) {
	// The last line has a new rule, which saves the time in which trying again would fail first.
	array := func(keys string) string {
		return "[line: n in 1..750, array: {name: a, length: n, " + keys + "}, line: z in 1..3 odd]"
	}
	for _, tc := range []struct{ lines, pins, start string }{
		{"[line: p in 2..3000, assert: prime(p)]", "p=max", "2999\n"},
		{"[line: p in 2..10^18 prime]", "p=max", "999999999999999989\n"},
		{"[line: n in 1..9, assert: n % 2 == 0]", "n=max", "8\n"},
		{"[line: [n m in 1..9], assert: n * m % 2 == 0]", "n=max m=max", "9 8\n"},
		{"[line: [n m in 1..99], assert: m * n % 12 == 0]", "n=10 m=min", "10 6\n"},
		{array("values: 1..9 odd, sum: 2001"), "n=max", "749\n"},
		{array("values: 1..9 odd, sum: 1..10^4 odd"), "n=max", "749\n"},
		{array("values: -1..-1|1, sum: 1"), "n=max", "749\n"},
		{array("values: 2..50 prime, sum: 1..200"), "n=3 sum(a)=min", "3\n2 2 2\n"},
		{array("values: 1..5, distinct: true, sorted: true, sum: 1..200"), "n=3 sum(a)=max", "3\n3 4 5\n"},
		{array("values: {length: 1..4, chars: ab}, distinct: true, sorted: true, sum: 1..40"), "n=6 sum(a)=min", "6\na aa ab b ba bb\n"},
		{array("values: 4..4|10, sum: 3002"), "n=max", "749\n"},
		{"[line: [n in 1..9, s in 1..40], array: {length: n, values: 1..9 odd, sum: s}]", "n=max s=max", "9 39\n"},
		{"[line: [k n in 1..10^9], assert: (n - k) % 10^6 == 7]", "k=5 n=min", "5 12\n"},
		{"[line: [k in 1..9, x in 1..100 multiple of k]]", "k=7 x=max", "7 98\n"},
		{"[line: [k in 0..9, x in -k..-1|1..k]]", "k=0..1 x=part1.max", "1 -1\n"},
		{"[line: x in -1|10..20]", "x=-5..9", "-1\n"},
		{"[line: x in 10..20|-1]", "x=part2", "-1\n"},
		{`[line: {join: "-", digits: 2, line: [y in 2024, m d in 1..12]}]`, "m=1 d=max", "2024-01-12\n"},
		{array("values: 1..100 prime, distinct: true, sorted: true"), "n=max", "25\n2 3 5 7 11 "},
		{array("values: -9..9|5..20 odd, distinct: true, sorted: true"), "n=max", "15\n-9 -7 "},
		{array("values: 1..10^9, distinct: true, sorted: true, sum: 5050"), "n=max", "100\n1 2 3 4 "},
		{array("values: 1..5000, distinct: true, sum: 281700"), "n=max", "750\n"},
		{array("values: {length: 1..2, chars: a-z}, distinct: true, sorted: true"), "n=max", "702\na aa ab "},
		{array("values: {length: 1..10^6, chars: a}, distinct: true, sum: 1..5050"), "n=100", "100\n"},
		{array("values: {length: 1..9, chars: ab}, distinct: true, sum: 1..98"), "n=max", "30\n"},
		{array(`values: {pattern: "(0[0-9]|1[01]):[0-5][0-9]"}, distinct: true, sorted: true`), "n=max", "720\n00:00 00:01 "},
		{array("values: {length: 6, chars: ab, count: {a: 3}}, distinct: true"), "n=20", "20\n"},
	} {
		for seed := range uint64(2) {
			o := generate.Options{Seed: seed, Scale: int(seed) * 3, Pins: formattest.Pins(t, strings.Fields(tc.pins)...)}
			got, err := generate.Input(t.Context(), formattest.Parse(t, "lines: "+tc.lines), o)
			if !bytes.HasPrefix(got, []byte(tc.start)) {
				t.Errorf("%s with %s, seed %d: got %.60q, %v", tc.lines, tc.pins, seed, got, err)
			}
		}
	}
}

func TestArraysOfStringsTakeAnOrder(t *testing.T) {
	different := func(words []string) int { return len(slices.Compact(slices.Sorted(slices.Values(words)))) }
	f := formattest.Parse(t, formattest.Lines("array: {name: w, length: 12, values: {length: 1..6, chars: a-c}}"))
	for order, holds := range map[string]func(words []string) bool{
		"ascending":     func(w []string) bool { return slices.IsSorted(w) && different(w) > 1 },
		"descending":    func(w []string) bool { slices.Reverse(w); return slices.IsSorted(w) && different(w) > 1 },
		"equal":         func(w []string) bool { return different(w) == 1 },
		"few":           func(w []string) bool { return different(w) == 2 || different(w) == 3 },
		"distinct":      func(w []string) bool { return different(w) == len(w) },
		"alternating":   func(w []string) bool { return w[0] < w[1] && w[1] > w[2] && w[10] < w[11] },
		"nearly-sorted": func(w []string) bool { return !slices.IsSorted(w) },
		"mountain":      func(w []string) bool { return slices.IsSorted(w[:slices.Index(w, slices.Max(w))]) },
	} {
		for seed := range uint64(10) {
			input := formattest.Generate(t, f, generate.Options{Seed: seed, Scale: int(seed % 3)}, "order(w)="+order)
			if !holds(strings.Fields(string(input))) {
				t.Errorf("order(w)=%s, seed %d: got %q", order, seed, input)
			}
		}
	}
}

func TestListedPinsShowADomain(t *testing.T) {
	got := fmt.Sprint(generate.ListPins(formattest.Parse(t, formattest.Lines("line: x in -9..-1|1..9 odd"))))
	if want := "[{x -9..-1|1..9 and odd [min max part1 part2]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPinsOutsideADomainAreRefused(t *testing.T) {
	for _, tc := range []struct{ lines, pin, want string }{
		{"[line: x in -9..-1|1..9]", "x=0", `cannot set "x=0": x is in -9..-1|1..9`},
		{"[line: x in 1..9 odd]", "x=4", "x is in 1..9 and odd"},
		{"[line: p in 1..99, assert: prime(p)]", "p=24..28", "p is in 1..99, and prime(p) holds"},
		{"[line: x in -1|1..9]", "x=part3.min", "the ranges of x are part1 to part2"},
		{"[line: x in 1|2..9 even]", "x=part1", "x has no value in 1"},
		{"[line: [n in 1..9, x in 0|n+2..20]]", "x=2", "x is in 0|n+2..20"},
	} {
		_, err := generate.Input(t.Context(), formattest.Parse(t, "lines: "+tc.lines), generate.Options{Pins: formattest.Pins(t, tc.pin)})
		if got := formattest.FirstFault(err); !strings.Contains(got, tc.want) {
			t.Errorf("%s with %s: got %s, want %s", tc.lines, tc.pin, got, tc.want)
		}
	}
}

func TestNarrowPartsAreDrawnOftenAndSmallScalesVary(t *testing.T) {
	const seeds = 200
	f := formattest.Parse(t, formattest.Lines("line: [x in -1|1..10^9, p in 2..10^18 prime, w in 0..10^9 multiple of 1000]"))
	narrow := 0
	smallPrimes, smallMultiples := map[int64]bool{}, map[int64]bool{}
	for seed := range uint64(seeds) {
		values := formattest.Integers(formattest.Generate(t, f, generate.Options{Seed: seed, Scale: 5}))
		if values[0] == -1 {
			narrow++
		}
		if values[1] < 30 && values[2] <= 5000 {
			smallPrimes[values[1]] = true
			smallMultiples[values[2]] = true
		}
	}
	if narrow < seeds/4 || narrow > 3*seeds/4 || len(smallPrimes) < 5 || len(smallMultiples) < 5 {
		t.Errorf("-1 came %d times, with the primes %v and the multiples %v", narrow, smallPrimes, smallMultiples)
	}
}
