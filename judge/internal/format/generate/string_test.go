package generate_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func stringFormat(t *testing.T, keys string) *format.Format {
	t.Helper()
	return formattest.Parse(t, formattest.Lines("string: {name: s, "+keys+"}"))
}

func generateString(t *testing.T, f *format.Format, seed uint64, pins ...string) string {
	t.Helper()
	return strings.TrimSuffix(string(formattest.Generate(t, f, generate.Options{Seed: seed}, pins...)), "\n")
}

func TestPinnedShapesOfStrings(t *testing.T) {
	const twoLetters = "length: 13, chars: ab"
	for _, tc := range []struct{ keys, shape, want string }{
		{twoLetters, "one-letter", "a{13}|b{13}"},
		{twoLetters, "last-differs", "a{12}b|b{12}a"},
		{twoLetters, "fibonacci", "abaababaabaab|babbababbabba"},
		{twoLetters, "thue-morse", "abbabaabbaaba|baababbaabbab"},
		{twoLetters, "ascending", "a*b*"},
		{twoLetters, "descending", "b*a*"},
		{"length: 7, chars: abc", "abacaba", "abacaba|acabaca|babcbab|bcbabcb|cacbcac|cbcacbc"},
		{"length: 5, chars: ab", "periodic", "ababa|babab"},
		{"length: 5, chars: abc, count: {b: 1, c: 2}", "palindromic", "acbca|cabac"},
		{"length: 5, chars: abc, count: {b: 1, c: 2}", "descending", "ccbaa"},
		{"length: 5, chars: abc, count: {b: 1..9}", "one-letter", "bbbbb"},
		{`length: 3, pattern: "[12][0-2]*"`, "palindrome", "1[0-2]1|2[0-2]2"},
		{`length: 9, pattern: "[ab]+( [ab]+)*"`, "one-letter", "a{9}|b{9}"},
		{`length: 6, balanced: "<>"`, "nested", "<<<>>>"},
		{`length: 6, balanced: "<>ab"`, "flat", "(<>|ab){3}"},
		{`length: 6, balanced: "<>", chars: x, count: {x: 2}`, "nested", "x*<x*<x*>x*>x*"},
	} {
		f := stringFormat(t, tc.keys)
		want := regexp.MustCompile("^(" + tc.want + ")$")
		for seed := range uint64(20) {
			if got := generateString(t, f, seed, "shape(s)="+tc.shape); !want.MatchString(got) {
				t.Errorf("%s as %s: got %q", tc.keys, tc.shape, got)
			}
		}
	}
}

func TestEveryOfferedShapeOfAStringCanBeMade(t *testing.T) {
	for _, keys := range []string{
		"length: 0..9, chars: a-z", "length: 1..9, chars: a", "length: 1..9, chars: a-z, count: {a: 0..2}",
		"length: 1..9, chars: ab, count: {a: 1..4, b: 2..3}", "length: 0..9, chars: a-z, shape: distinct",
		`pattern: "[1-9][0-9]{0,8}"`, `length: 0..9, balanced: "()", chars: a-z`,
	} {
		f := stringFormat(t, keys)
		for _, shape := range f.Shapes[0].Options {
			for seed := range uint64(10) {
				generateString(t, f, seed, "shape(s)="+shape)
			}
		}
	}
}

// Each format has few inputs, so these seeds must make them all, and no others.
func TestEveryStringOfASmallFormatIsGenerated(t *testing.T) {
	for keys, want := range map[string]int{
		`pattern: "[0-2]:[05]|x+", length: 3`:                            7,
		`pattern: '[AB]*\.\.[AB]*', length: 6, count: {A: 2, B: 2}`:      30,
		`pattern: "(aa|b)*", length: 6, count: {a: 1..5}`:                11,
		`balanced: "()", length: 8`:                                      14,
		`balanced: "()[]", chars: x, length: 3`:                          7,
		`balanced: "()[]", length: 4, count: {"(": 0..1, ")": 1..2}`:     4,
		`chars: abc, length: 5, shape: palindrome, count: {a: 1, b: 2}`:  2,
		`chars: abcd, length: 2, shape: distinct, count: {a: 1, b: 0}`:   4,
		`chars: ab, length: 4, shape: ascending, count: {a: 1..9, b: 1}`: 1,
	} {
		f := stringFormat(t, keys)
		made := map[string]bool{}
		for seed := range uint64(1500) {
			made[generateString(t, f, seed)] = true
		}
		if len(made) != want {
			t.Errorf("%s: got %d strings, want %d: %v", keys, len(made), want, made)
		}
	}
}

func TestCountsWithinAPatternAreMetAtLength(t *testing.T) {
	for _, keys := range []string{
		`pattern: "0*(10+)*1?", length: 1999, count: {1: 1000}`,
		`pattern: "[a-z]+( [a-z]+)*", length: 2000, count: {" ": 7, e: 1990}`,
		`pattern: "(aa|bbb|c)*", length: 2000, count: {a: 1000, b: 900}`,
		`pattern: "a*b*c*d*", length: 2000, count: {a: 3, b: 1500, d: 20}`,
		`pattern: "(ab|c)*", length: 2000, count: {a: 600, b: 0..2000}`,
		`pattern: "(ab|ac|d)*", length: 2000, count: {a: 600, b: 100, c: 500}`,
		`pattern: "[01]*2[01]*", length: 2000, count: {0: 1, 1: 1998, 2: 1}`,
	} {
		f := stringFormat(t, keys)
		for seed := range uint64(4) {
			generateString(t, f, seed)
		}
	}
}

func TestClockTimesIncludeTheirExtremes(t *testing.T) {
	f := stringFormat(t, `pattern: "([01][0-9]|2[0-3]):[0-5][0-9]"`)
	made := map[string]bool{}
	for seed := range uint64(100) {
		made[generateString(t, f, seed)] = true
	}
	if !made["00:00"] || !made["23:59"] || len(made) < 40 {
		t.Errorf("got %v", made)
	}
}

func TestDistinctStringsCanUseUpTheirPattern(t *testing.T) {
	const clock = `{name: t, pattern: "([01][0-9]|2[0-3]):[0-5][0-9]"}`
	for _, list := range []string{
		"array: {length: 1440, distinct: true, values: " + clock + "}",
		`array: {length: 999, distinct: true, values: {pattern: "[1-9][0-9]{0,2}"}}`,
		`array: {length: 22, distinct: true, values: {length: 1..8, balanced: "()"}}`,
		"repeat: {count: 1440, distinct: true, lines: [string: " + clock + "]}",
	} {
		for seed := range uint64(3) {
			formattest.Generate(t, formattest.Parse(t, formattest.Lines(list)), generate.Options{Seed: seed})
		}
	}
}

func TestStringsThatCannotBeMade(t *testing.T) {
	for _, tc := range []struct{ keys, pin, want string }{
		{`pattern: "a+"`, "len(s)=max", "len(s) has no maximum"},
		{`pattern: "[A-Z][a-z]*"`, "shape(s)=palindrome", "shape(s) is one of random"},
		{`balanced: "()", length: 2..8`, "len(s)=5", "len(s) % 2 == 0"},
		{`pattern: "(aa|b)*", length: 6, count: {a: 0..9}`, "count(a)=3", "no match of the pattern of s had the length and the counts"},
		{"length: 4, chars: ab, count: {a: 1}", "shape(s)=palindrome", "did not let s have its shape"},
	} {
		_, err := generate.Input(t.Context(), stringFormat(t, tc.keys), generate.Options{Pins: formattest.Pins(t, tc.pin)})
		if got := formattest.FirstFault(err); !strings.Contains(got, tc.want) {
			t.Errorf("%s with %s: got %s", tc.keys, tc.pin, got)
		}
	}
}

func TestMutateChangesStringsThatHaveRules(t *testing.T) {
	for _, keys := range []string{
		`pattern: "[a-f]{2}(-[a-f]{2})*"`, `pattern: "[a-z]+( [a-z]+)*"`, `balanced: "()"`, `balanced: "()[]", chars: x`, "chars: a-z, shape: palindrome",
	} {
		for _, length := range []string{"n", "1..99"} {
			f := formattest.Parse(t, formattest.Lines("line: n in 1..99", fmt.Sprintf("string: {name: s, length: %s, %s}", length, keys)))
			input := formattest.Generate(t, f, generate.Options{Seed: 1}, "n=20", "len(s)=20", "shape(s)=random")
			var changes []int // of the length, with 0 for a change of characters alone
			for seed := range uint64(100) {
				text := strings.Split(string(mutate(t, f, input, seed)), "\n")[1]
				if !strings.HasSuffix(string(input), "\n"+text+"\n") {
					changes = append(changes, len(text)-20)
				}
			}
			if len(changes) < 50 || slices.Min(changes) >= 0 || slices.Max(changes) <= 0 || !slices.Contains(changes, 0) {
				t.Errorf("%s of length %s: got the changes %v", keys, length, changes)
			}
		}
	}
}
