package check_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// cancelsOut reports whether nothing is left of a text when x and adjacent pairs of brackets are removed again and again.
func cancelsOut(text string) bool {
	remove := strings.NewReplacer("x", "", "()", "", "[]", "")
	for remove.Replace(text) != text {
		text = remove.Replace(text)
	}
	return text == ""
}

func reversed(text string) string {
	chars := []byte(text)
	slices.Reverse(chars)
	return string(chars)
}

func TestStringRulesAgreeWithTheirDefinitions(t *testing.T) {
	const tried = "abx ()[]"
	inAlphabet := func(text string) bool { return strings.Trim(text, "abx") == "" }
	ascending := func(text string) bool { return inAlphabet(text) && slices.IsSorted([]byte(text)) }
	for keys, holds := range map[string]func(text string) bool{
		`pattern: "[ab]+( [ab]+)*"`:               regexp.MustCompile(`^[ab]+( [ab]+)*$`).MatchString,
		`pattern: "(ab|.x)*", chars: abx`:         regexp.MustCompile(`^(ab|[abx]x)*$`).MatchString,
		`pattern: "(aa|b)*", count: {a: 1..3}`:    regexp.MustCompile(`^b*aab*$`).MatchString,
		`balanced: "()[]", chars: x`:              cancelsOut,
		`balanced: "()[]", count: {"]": 1}`:       func(s string) bool { return cancelsOut(s) && !strings.Contains(s, "x") && strings.Count(s, "[") == 1 },
		`chars: abx, shape: palindrome`:           func(s string) bool { return inAlphabet(s) && s == reversed(s) },
		`chars: abx, shape: ascending`:            ascending,
		`chars: abx, shape: descending`:           func(s string) bool { return ascending(reversed(s)) },
		`chars: abx, shape: one-letter`:           regexp.MustCompile(`^(a*|b*|x*)$`).MatchString,
		`chars: abx, shape: distinct`:             func(s string) bool { return inAlphabet(s) && !regexp.MustCompile(`a.*a|b.*b|x.*x`).MatchString(s) },
		`pattern: "[ab][abx]*", shape: ascending`: func(s string) bool { return ascending(s) && s != "" && s[0] != 'x' },
	} {
		f := formattest.Parse(t, formattest.Lines("string: {length: 0..8, "+keys+"}"))
		r := rand.New(rand.NewPCG(1, 2))
		for seed := range uint64(150) {
			text := strings.TrimSuffix(string(formattest.Generate(t, f, generate.Options{Seed: seed})), "\n")
			at := r.IntN(len(text) + 1)
			corrupted := text[:at] + string(tried[r.IntN(len(tried))])[r.IntN(2):] + text[min(at+r.IntN(2), len(text)):]
			err := formattest.Check(f, corrupted+"\n")
			if !holds(text) || (err == nil) != (holds(corrupted) && len(corrupted) <= 8) {
				t.Fatalf("%s: %q was generated, and of %q check says %v", keys, text, corrupted, err)
			}
		}
	}
}

func TestMessagesAboutStrings(t *testing.T) {
	long := strings.Repeat("()", 50_000)
	for _, tc := range []struct{ keys, input, want string }{
		{`pattern: "a(b| c)"`, "a\n", `1:2: s does not match its pattern: expected one of the characters " b", but found the end of the line / the pattern is a(b| c)`},
		{`pattern: "a b"`, "ab\n", `1:2: s does not match its pattern: expected a space, but found "b"`},
		{`pattern: "a+"`, "aé\n", `1:2: s does not match its pattern: expected "a" or its end, but found "é"`},
		{`pattern: "a+"`, "a\r\n", "but found a carriage return"},
		{`pattern: "a+"`, "a \n", "1:2: the line ends with a space"},
		{`pattern: "a+", length: 1..2`, "aaa\n", "1:1: the length of s is 3, but must be at most 2"},
		{`balanced: "()", length: 2..8`, "(a)\n", `1:2: expected one of the characters "()" in s, but found "a"`},
		{`balanced: "()", length: 2..10^6`, long + "(" + long + "\n", `1:100001: s is not balanced: this "(" is never closed`},
		{`chars: a-z, length: 3, shape: one-letter`, "aab\n", `1:3: the characters of s must all be the same, but "b" follows "a"`},
	} {
		f := formattest.Parse(t, formattest.Lines("string: {name: s, "+tc.keys+"}"))
		if got := formattest.FirstFault(formattest.Check(f, tc.input)); !strings.Contains(got, tc.want) {
			t.Errorf("%s\n got %s\nwant %s", tc.keys, got, tc.want)
		}
	}
}

func TestCountOfLengthCountsTheValidStrings(t *testing.T) {
	for _, keys := range []string{
		`balanced: "()[]"`, `balanced: "()", chars: xy`, `pattern: "(a|bc)*"`, "chars: abc, shape: palindrome", "chars: abc, shape: one-letter",
	} {
		f := formattest.Parse(t, formattest.Lines("string: {length: 0..8, "+keys+"}"))
		s := format.FieldsOf(f.Body)[0].(*format.String)
		texts := []string{""}
		for length := range int64(6) {
			valid := lists.Count(texts, func(text string) bool { return formattest.Valid(f, []byte(text+"\n")) })
			if got := s.CountOfLength(length, 1000); length > 0 && got != int64(valid) {
				t.Errorf("%s: got %d of length %d, want %d", keys, got, length, valid)
			}
			var longer []string
			for _, char := range s.Chars {
				longer = append(longer, lists.Map(texts, func(text string) string { return text + string(char) })...)
			}
			texts = longer
		}
	}
}

func TestGoalsOfAStringAreLengthsThatItCanHave(t *testing.T) {
	const never = "len(s) never reaches its "
	for keys, want := range map[string][]string{
		`pattern: "[0-9]{2}:[0-9]{2}"`:               nil,
		`pattern: "[a-z]{2,7}"`:                      {never + "minimum, 2", never + "maximum, 7"},
		`pattern: "ab+"`:                             {never + "minimum, 2"},
		`pattern: "(abc)+", length: 1..10`:           {never + "minimum, 3", never + "maximum, 9"},
		`balanced: "()", length: 1..99`:              {never + "minimum, 2", never + "maximum, 98"},
		`balanced: "()", chars: x, length: 1..99`:    {never + "minimum, 1", never + "maximum, 99"},
		`chars: a-z, shape: distinct, length: 1..99`: {never + "minimum, 1", never + "maximum, 26"},
	} {
		var got []string
		for _, bound := range check.NewCoverage(formattest.Parse(t, formattest.Lines("string: {name: s, "+keys+"}"))).Missing() {
			got = append(got, bound.Message)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", keys, got)
		}
	}
}
