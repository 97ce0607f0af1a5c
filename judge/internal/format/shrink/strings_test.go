package shrink_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

func TestStringsShrinkWithinTheirRules(t *testing.T) {
	const size = "line: n in 1..2000"
	for _, tc := range []struct {
		name, format, pins string
		fails, want        string // want has the length of the smallest failure
	}{
		{
			"words", formattest.Lines(`string: {name: s, length: 1..2000, pattern: "[a-z]+( [a-z]+)*"}`),
			"len(s)=max shape(s)=random", `q [a-z]+ z`, "q a z\n",
		},
		{
			"groups of five", formattest.Lines(`string: {name: s, length: 1..2000, pattern: "[0-9]{4}(-[0-9]{4})*"}`),
			"len(s)=max", `7-.*-3`, "0007-0000-3000\n",
		},
		{
			"addresses", formattest.Lines(size, `array: {length: n, distinct: true, values: {pattern: '[a-z]{1,8}@[a-z]{2,5}\.(com|org)'}}`),
			"n=300", `k[a-z]*@[a-z]*\.org`, "1\nk@aa.org\n",
		},
		{
			"counts", formattest.Lines(size, `string: {length: 2*n, pattern: '[AB]*\.\.[AB]*', count: {A: n-1, B: n-1}}`),
			"n=500", `BB\.\.A`, "3\nBB..AA\n",
		},
		{
			"brackets", formattest.Lines(size, `string: {length: n, balanced: "()[]{}"}`, "array: {length: n, values: 0..9}"),
			"n=max", `\{\[\(\)`, "6\n{[()]}\n0 0 0 0 0 0\n",
		},
		{
			"pairs", formattest.Lines(size, `string: {length: 2*n, balanced: "()"}`),
			"n=1000", `\)\)\)\(\(`, "5\n((()))(())\n",
		},
		{
			"counted pairs", formattest.Lines("line: [n in 2..2000, k in 1..n/2]", `string: {length: n, chars: a-c, balanced: "()", count: {"(": k}}`),
			"n=max k=500", `\(\(c\)`, "5 2\n((c))\n",
		},
		{
			"palindrome", formattest.Lines(size, "string: {length: n, chars: a-e, shape: palindrome}"),
			"n=max", `cde`, "5\ncdedc\n",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := formattest.Parse(t, tc.format)
			p := probe{t: t, format: f, fails: regexp.MustCompile(tc.fails).Match}
			got, err := shrink.Input(t.Context(), f, failing(t, f, p.fails, strings.Fields(tc.pins)...), p.oracle)
			if err != nil || len(got) != len(tc.want) || p.calls > 400 {
				t.Errorf("got %q, %v in %d calls; want the like of %q", got, err, p.calls, tc.want)
			}
		})
	}
}
