package compare

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// withSlips returns a text with a few of the slips that students make, some of which change its meaning.
func withSlips(r *rand.Rand, text string) string {
	replace := func(old, with string) func(string) string {
		return func(s string) string { return strings.Replace(s, old, with, 1+r.IntN(2)) }
	}
	before := func(lead string) func(string) string { return func(s string) string { return lead + s } }
	slips := []func(string) string{
		strings.ToUpper, strings.ToLower, strings.TrimSpace,
		replace(" ", "  "), replace(" ", ""), replace("\n", " "), replace("\n", "\r\n"), replace("\n", "\ni=1\n"), replace("\n", "\nn? "),
		replace(".5", ".50"), replace(".5", ".501"), replace(".5", ".500001"), replace("7", "7.0"), replace("7", "8"), replace("1000", "1001"),
		before("Enter n: "), before("Enter a number\n"), before("debug 1\n"), before("total: 3\n"), before("The result is "), before("not "),
	}
	for range r.IntN(4) {
		text = slips[r.IntN(len(slips))](text)
	}
	return text
}

// A note promises that the cases with a near miss pass under the union of their keys, and that no other verdict changes.
func TestTheKeysOfNearMissesPassJustThoseOutputs(t *testing.T) {
	answers := []string{"7\n", "Yes\n2.5\n", "Sum: 7, mean: 0.5\n", "1000 7\n0.5 a\n", "Enter x: 7\n", "no\n"}
	strict := []Options{
		{}, byLines, exactly, rawBytes, tolerant, noPrompts, noDebug, anySpacing, containing, byNumbers, byPattern,
		{ExactSpaces: true, IgnoreCase: true}, {Mode: UnorderedLines}, {Mode: UnorderedTokens},
	}
	r := rand.New(rand.NewPCG(17, 1))
	forgiven := 0
	for round := range 20 * len(strict) {
		o := strict[round%len(strict)]
		outputs := make([]string, len(answers))
		promised := make([]bool, len(answers))
		var union Leniency
		for i, answer := range answers {
			outputs[i] = withSlips(r, answer)
			promised[i] = mustCompare(t, answer, outputs[i], o) == nil
			if promised[i] {
				continue
			}
			for _, miss := range explain(t, answer, outputs[i], o).NearMisses {
				promised[i] = miss.Leniency != Leniency{}
				union = union.Union(miss.Leniency)
			}
			if promised[i] {
				forgiven++
			}
		}
		for i, answer := range answers {
			if m := mustCompare(t, answer, outputs[i], o.With(union)); (m == nil) != promised[i] {
				t.Errorf("%q for %q, from %v to %v: %+v", outputs[i], answer, o, o.With(union), m)
			}
		}
	}
	if forgiven < 200 {
		t.Errorf("only %d outputs were near misses", forgiven)
	}
}

func TestANearMissNamesTheLeastKeys(t *testing.T) {
	for _, c := range []struct {
		expected, actual string
		options          Options
		want             string
	}{
		{"YES\n", "yes\n", Options{}, "{ignore_case: true}"},
		{"YES\n", "yes\n", exactly, "{mode: lines, ignore_case: true}"},
		{"1\n", "1", exactly, "{mode: lines}"},
		{"1 2\n", "1\n2\n", byLines, "{mode: tokens}"},
		{"1, 2\n", "1,2\n", byLines, "{mode: lines, ignore_spacing: true}"},
		{"2.5\n", "2.50\n", Options{}, "{ignore_notation: true}"},
		{"0.3333\n", "0.333\n", Options{}, "{tolerance: 0.001, exact_integers: true}"},
		{"0.3333\n", "0.333\n", tolerant, "{tolerance: 0.001}"},
		{countTo(20_000, "%d\n"), countTo(20_000, "%d\n") + "Press any key", Options{}, "{ignore_prompts: true}"},
		{"5\n", "Enter n: 5\n", exactly, "{mode: exact, ignore_prompts: true}"},
		{"5\n", "i=1\n5\n", Options{MustNotContain: `a "b"`}, `{ignore_debug: true, must_not_contain: ["a \"b\""]}`},
		{"Sum: 2.5\n", "n? i=1\nsum:2.50\n", Options{}, "{ignore_prompts: true, ignore_debug: true, ignore_case: true, ignore_spacing: true, ignore_notation: true}"},
	} {
		misses := explain(t, c.expected, c.actual, c.options).NearMisses
		if len(misses) == 0 || c.options.With(misses[0].Leniency).YAML() != c.want {
			t.Errorf("%.80q for %.80q: got %+v, want %s", c.actual, c.expected, misses, c.want)
		}
	}
}

// Whatever surrounds them, an output passes for at most one of several answers.
func TestNoOutputPassesForTwoAnswers(t *testing.T) {
	parts := strings.Split("Enter |Enter n: |a number|Sum|Sum: |x=|debug |is |or |not |: |? |> |\n|\n| |(|)|.|Press any key", "|")
	r := rand.New(rand.NewPCG(17, 2))
	for _, answers := range [][]string{{"1", "2", "12"}, {"yes", "no"}, {"prime", "not prime"}, {"Sum: 1", "Sum: 2"}, {"red", "green"}} {
		knowingRivals := withRivals(t, answers...)
		for range 120 {
			var output strings.Builder
			for range 2 + r.IntN(3) {
				for range r.IntN(3) {
					output.WriteString(parts[r.IntN(len(parts))])
				}
				output.WriteString(answers[r.IntN(len(answers))] + []string{" ", "\n"}[r.IntN(2)])
			}
			for _, o := range []Options{noPrompts, noDebug, byNumbers, knowingRivals} {
				var passed []string
				for _, answer := range answers {
					if mustCompare(t, answer, output.String(), o) == nil {
						passed = append(passed, answer)
					}
				}
				if len(passed) > 1 {
					t.Errorf("%v: %q passes for %q", o, output.String(), passed)
				}
			}
		}
	}
}

func FuzzForgiving(f *testing.F) {
	f.Add("Sum: 7\n", "Enter n (1-9): i=0\nThe sum is 7.", uint8(0b11100))
	f.Add("> a? 请输入：−5", "Enter a numberyes\n[x] 1e3", uint8(0b11001))
	f.Add("a(b\n", "A+ ab", uint8(0b01011))
	f.Fuzz(func(t *testing.T, answer, output string, keys uint8) {
		o := Options{Mode: []Mode{Tokens, Contains, Numbers, Regex}[keys%4], IgnorePrompts: keys&8 != 0, IgnoreDebug: keys&16 != 0}
		o.IgnoreSpacing = keys&4 != 0 && o.Mode == Tokens
		if keys&32 != 0 {
			o.MustNotContain = "a b\n5"
		}
		if o.Mode == Regex && CheckPattern(memory(answer)) != nil {
			return
		}
		if m := mustCompare(t, answer, output, o); m != nil {
			if explain(t, answer, output, o).Mismatch.Message == "" {
				t.Error("the mismatch has no message")
			}
		}
		if m := mustCompare(t, answer, answer, o); m != nil && o.Mode != Regex {
			t.Errorf("%v: the answer itself is refused: %s", o, m.Message)
		}
	})
}
