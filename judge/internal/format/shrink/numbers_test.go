package shrink_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

func TestShrinkLowersToTheNearestAllowedValue(t *testing.T) {
	array := func(size, keys string) string {
		return formattest.Lines("line: n in "+size, "array: {name: a, length: n, "+keys+"}")
	}
	above := func(limit int64) func([]byte) bool {
		return func(input []byte) bool { return slices.Max(formattest.Integers(input)[1:]) > limit }
	}
	for _, tc := range []struct {
		name, format string
		fails        func([]byte) bool
		want         string
	}{
		{"primes", array("1..2000", "values: 2..10^18 prime"), above(1e9), "1\n1000000007\n"},
		{"distinct primes", array("3..2000", "values: 2..10^9 prime, distinct: true, sorted: true"), above(1000), "3\n2 3 1009\n"},
		{"multiples", array("1..2000", "values: 0..10^9 multiple of 1000"), above(123456), "1\n124000\n"},
		{"a gap", array("1..2000", "values: -1|500..600|10^6..10^9"), above(0), "1\n500\n"},
		{"an even size", array("1..2000 even", "values: 1..10^9 odd, sorted: true"), above(100), "2\n1 101\n"},
		{"a size in tens", array("1..2000 multiple of 10", "values: 0..999, sorted: true"), above(8), "10\n0 0 0 0 0 0 0 0 0 9\n"},
		{"a sum", array("1..2000", "values: 1..10^6 odd, distinct: true, sorted: true, sum: 10^7"), above(0), ""},
		{
			"an asserted prime", formattest.Lines("line: [n in 1..2000, p in 2..10^9]", "assert: prime(p)", "array: {length: n, values: 0..9}"),
			above(90), "1 97\n0\n",
		},
		{
			"joined numbers", formattest.Lines("line: n in 1..2000", `repeat: {count: n, line: {join: ":", digits: 2, line: [h in 0..23, m in 0..59]}}`),
			func(input []byte) bool { return bytes.Contains(input, []byte(":4")) }, "1\n00:40\n",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := formattest.Parse(t, tc.format)
			p := probe{t: t, format: f, fails: tc.fails}
			got, err := shrink.Input(t.Context(), f, failing(t, f, tc.fails, "n=500"), p.oracle)
			formattest.Must(t, err)
			if tc.want == "" && bytes.HasPrefix(got, []byte("12\n")) {
				return // Twelve is the fewest elements that have the sum, which they can in many ways.
			}
			if string(got) != tc.want {
				t.Errorf("got %.200q, want %q", got, tc.want)
			}
		})
	}
}
