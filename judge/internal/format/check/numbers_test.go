package check_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestDomainsAcceptExactlyTheirNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		values, allowed := formattest.RandomValues(r)
		f := formattest.Parse(t, formattest.Lines("array: {name: a, length: 2, values: "+values+"}"))
		start := fmt.Sprint(allowed[0], " ")
		cover := check.NewCoverage(f)
		for x := -22; x <= 42; x++ {
			input := fmt.Sprint(start, x, "\n")
			if slices.Contains(allowed, x) {
				formattest.Must(t, check.Input(t.Context(), f, "", strings.NewReader(input), cover))
				continue
			}
			err := check.Bytes(t.Context(), f, []byte(input))
			want := fmt.Sprintf("1:%d: a[2] is %d, but must be", len(start)+1, x)
			if got := formattest.FirstFault(err); !strings.HasPrefix(got, want) {
				t.Fatalf("%s: got %s, want %s", values, got, want)
			}
		}
		if missing := cover.Missing(); len(missing) > 0 {
			t.Errorf("%s: after every value, %s", values, missing[0].Message)
		}
	}
}

func TestJoinedNumbersAgreeWithARegularExpression(t *testing.T) {
	for _, tc := range []struct{ entry, good, expression string }{
		{`line: {join: ":", digits: 2, line: [h in 0..23, m in 0..59]}`, "09:30", `([01]\d|2[0-3]):[0-5]\d`},
		{`line: {join: ".", line: [a b c in 0..99]}`, "1.20.0", `(\d|[1-9]\d)(\.(\d|[1-9]\d)){2}`},
		{`line: [{before: "(", join: "-", after: ")", line: [x y in -9..9]}, z in 0..9]`, "(3--4) 5", `\((0|-?[1-9])-(0|-?[1-9])\) \d`},
		{`line: {join: "", line: [file in a|b|ab, rank in 1..8, {values: 0.0..9.9, after: "%"}]}`, "ab12.5%", `(a|b|ab)[1-8]\d\.\d%`},
		{`line: {values: -999..999, digits: 2}`, "-05", `00|-?(0[1-9]|[1-9]\d\d?)`},
		{`array: {length: 3, values: 0..99, separator: ", ", before: "[", after: "]"}`, "[1, 20, 0]", `\[(\d|[1-9]\d)(, (\d|[1-9]\d)){2}\]`},
		{`line: [x, {array: {length: 2, values: 0..59, digits: 2, separator: ""}}, y]`, "x 0759 y", `x ([0-5]\d){2} y`},
	} {
		f := formattest.Parse(t, formattest.Lines(tc.entry))
		expression := regexp.MustCompile(`^(` + tc.expression + `)$`)
		for at := range len(tc.good) + 1 {
			for _, stray := range append(strings.Split("0169-+.:, ab%()", ""), "") {
				for removed := range 2 {
					line := tc.good[:at] + stray + tc.good[min(at+removed, len(tc.good)):]
					err := check.Bytes(t.Context(), f, []byte(line+"\n"))
					if (err == nil) != expression.MatchString(line) {
						t.Errorf("%s: %q gives %v", tc.entry, line, err)
					}
				}
			}
		}
	}
}

func TestMessagesAboutNumbers(t *testing.T) {
	const clock = `line: {join: ":", digits: 2, line: [h in 0..23, m in 0..59]}`
	for _, tc := range []struct{ entry, input, want string }{
		{"line: x in -9..-1|1..9", "10", "1:1: x is 10, but must be in -9..-1|1..9"},
		{"line: x in 1..9 odd", "a", `1:1: expected x, an integer in 1..9 and odd, but found "a"`},
		{"line: x in 1..10 odd", "10", "1:1: x is 10, but must be odd"},
		{"line: [k in 0..9, x in -k..-1|1..k]", "0 0", "1:3: x is 0, but must be in -k..-1|1..k, where k = 0"},
		{"line: [k in 0..9, x in 0..9 multiple of k]", "0 0", "1:3: the bounds of x have no value: it divides by zero"},
		{"line: p in 2..2^64 prime", "18446744073709551557", "no error"},
		{"lines: [line: p in 2..10^30, assert: prime(p)]", "18446744073709551616", "a prime must be below 2^64"},
		{"array: {name: a, length: 2, values: 1..9, sum: 0..18 even}", "1 2", "1:1: the sum of a is 3, but must be even"},
		{"lines: [line: n in 1..9, array: {name: a, length: 2, values: 1..n prime, permutation: true}]", "5\n2 3", "2:1: a cannot be a permutation of 1..n and prime with 2 elements"},
		{clock, "9:30", `1:1: h must be padded with zeros to 2 digits: "9"`},
		{clock, "09:030", `1:4: m has a leading zero: "030"`},
		{clock, "09 30", `1:3: expected ":" before m, but found`},
		{`line: {name: x, values: 0..100, after: "%"}`, "50", `1:3: expected "%" after x, but found the end of the line`},
		{`array: {name: a, length: 3, values: 0..9, separator: ","}`, "1,2", "the line needs 3 values of a, and has 2"},
	} {
		source := tc.entry
		if !strings.HasPrefix(source, "lines") {
			source = formattest.Lines(source)
		}
		got := formattest.FirstFault(formattest.Check(formattest.Parse(t, source), tc.input+"\n"))
		if !strings.Contains(got, tc.want) {
			t.Errorf("%s\n got %s\nwant %s", tc.entry, got, tc.want)
		}
	}
}

func TestReportNamesTheAllowedEndsOfEachPart(t *testing.T) {
	for lines, want := range map[string][]string{
		"[line: x in 1..10|0|-9..-5 odd]": {
			"x never reaches its minimum, -9 [x=min]",
			"x never reaches its maximum, 9 [x=max]",
			"x never reaches the minimum of its range 1..10, 1 [x=part1.min]",
			"x never reaches the maximum of its range -9..-5, -5 [x=part3.max]",
		},
		"[line: x in -1|1..9]": {
			"x never reaches its minimum, -1 [x=min]",
			"x never reaches its maximum, 9 [x=max]",
			"x never reaches the minimum of its range 1..9, 1 [x=part2.min]",
		},
		"[line: p in 1..3000, assert: prime(p)]": {"p never reaches its minimum, 2 [p=min]", "p never reaches its maximum, 2999 [p=max]"},
		"[line: n in 1..9, assert: n % 2 != 1]":  {"n never reaches its minimum, 2 [n=min]", "n never reaches its maximum, 8 [n=max]"},
		"[line: n in 1..9, assert: n % 2 == 0 or n == 9, repeat: {count: n, lines: [text: x, assert: prime(n)]}]": {
			"n never reaches its minimum, 1 [n=min]",
			"n never reaches its maximum, 9 [n=max]",
		},
	} {
		var got []string
		for _, bound := range check.NewCoverage(formattest.Parse(t, "lines: "+lines)).Missing() {
			got = append(got, fmt.Sprint(bound.Message, " ", bound.Pins))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", lines, got, want)
		}
	}
}
