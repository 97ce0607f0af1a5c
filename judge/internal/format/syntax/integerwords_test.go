package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestIntegerWordsAreNumbersWhereARuleNeedsThat(t *testing.T) {
	for _, tc := range []struct{ lines, good, bad string }{
		{"[line: [t in 1|2|5, x in 1..9], assert: t * x <= 10]", "5 2\n", "5 3\n"},
		{"[line: [t in 1|2|5, x in 1..9], assert: t == 1 or x == 9]", "1 2\n", "2 2\n"},
		{"[line: [t in 5|7, x in 3..t]]", "7 7\n", "5 6\n"},
		{"[line: k in 1|3, array: {length: k, values: 0..9}]", "3\n1 2 3\n", "2\n1 2\n"},
		{`[line: [s t in 1|2], assert: ['s == "1"', t > 1]]`, "1 2\n", "1 1\n"},
		{"[array: {name: a, length: 4, values: -1|1}, assert: sum(a) == 2]", "1 1 -1 1\n", "1 1 1 1\n"},
		{"[array: {length: 3, values: 0|1, sum: 2}]", "1 0 1\n", "1 0 0\n"},
		{"[matrix: {name: g, rows: 1, cols: 2, values: 0|1}, assert: 'g[1][1] < g[1][2]']", "0 1\n", "1 1\n"},
		{"[matrix: {rows: 2, cols: 2, values: 0|1, diagonal: 0}]", "0 1\n0 0\n", "1 1\n0 0\n"},
		{"[repeat: {count: 2, line: t in 10|2, assert: prev(t) < t}]", "2\n10\n", "10\n2\n"},
		{"[repeat: {count: 2, line: t in 10|2, sum: {t: 12}}]", "2\n10\n", "10\n10\n"},
		{"[state: {h: 0}, repeat: {count: 2, line: d in -1|1, assert: h + d >= 0, then: h += d}]", "1\n-1\n", "-1\n1\n"},
	} {
		f := formattest.Parse(t, "lines: "+tc.lines)
		if !formattest.Valid(f, []byte(tc.good)) || formattest.Valid(f, []byte(tc.bad)) {
			t.Errorf("%s: want %q accepted and %q refused", tc.lines, tc.good, tc.bad)
		}
		formattest.Generate(t, f, generate.Options{Seed: 1})
	}
}

func TestIntegerWordsAreOtherwiseWords(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: t in 1|2|5", `assert: t != "2"`))
	if f.Vars[0].Role != format.RoleOption {
		t.Error("t is not a word")
	}
	for lines, want := range map[string]string{
		"[line: t in 01|02, assert: t > 1]":               "found text where a number is needed",
		"[line: {name: t, words: [1, 2]}, assert: t > 1]": "found text where a number is needed",
		"[line: t in 1|2, assert: u > 1]":                 `unknown variable "u"`,
		"[line: t in 1|2, line: x in 3..t]":               "is empty",
		`[line: t in 1|2, assert: [t > 1, 't == "2"']]`:   "found text where a number is needed",
	} {
		_, err := formattest.TryParse("lines: " + lines)
		if got := formattest.FirstFault(err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", lines, got, want)
		}
	}
}
