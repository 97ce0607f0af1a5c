package traits_test

import (
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

const source = `int a[100005], bab_count; if (x % 60 == 0 && c == 'H') puts("YES"); else printf("%s\n", "no way");`

func describerOf(t *testing.T, entries ...string) traits.Describer {
	return traits.Describer{Format: formattest.Parse(t, formattest.Lines(entries...)), Vocabulary: traits.VocabularyOf(source)}
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		entries       []string
		input, answer string
		has, lacks    []string
	}{
		{
			entries: []string{"line: [n in 1..1000, k in 1..n]"}, input: "120 120\n", answer: "121\n",
			has:   []string{"k is at its maximum", "n is equal to k", "n is a multiple of 60", "the answer is one above n"},
			lacks: []string{"n is at its maximum"},
		},
		{
			entries: []string{"line: [a b in 0..10^18]"}, input: "9007199254740993 65536\n", answer: "99999999999999999999\n",
			has: []string{
				"a is a number too long for a double", "b is a power of two", "a times b is beyond 63 bits",
				"the answer is a number beyond 64 bits",
			},
		},
		{
			entries: []string{"array: {name: a, length: 4, values: -9..9}"}, input: "9 0 -2 9\n", answer: "0\n",
			has:   []string{"the greatest a is tied", "the greatest a is at both ends", "a holds a zero", "the answer is 0"},
			lacks: []string{"the least a is tied", "a is ascending"},
		},
		{
			entries: []string{`string: {name: s, length: 1..9, chars: "!-~"}`}, input: "+aH\n", answer: "YES\n",
			has:   []string{"s holds '+'", "s ends with 'H'", "s starts with a sign", "the answer is YES"},
			lacks: []string{"s holds 'Q'"},
		},
		{
			entries: []string{"matrix: {name: m, rows: 3, cols: 3, values: 0..1}"}, input: "0 0 0\n0 0 1\n0 0 0\n", answer: "",
			has: []string{"the greatest m is in the middle of the rows", "the greatest m is at the end of the columns"},
		},
		{
			entries: []string{"repeat: {count: 2, line: [l in 1..9, r in l..9]}"}, input: "1 3\n4 4\n", answer: "1\n",
			has: []string{"l is equal to r once", "l is next to the r before it"},
		},
	} {
		described, err := describerOf(t, c.entries...).Describe(t.Context(), []byte(c.input), []byte(c.answer))
		formattest.Must(t, err)
		sentences := lists.Map(described, traits.Trait.String)
		for _, wanted := range c.has {
			if !slices.Contains(sentences, wanted) {
				t.Errorf("%q lacks %q among %q", c.input, wanted, sentences)
			}
		}
		for _, unwanted := range c.lacks {
			if slices.Contains(sentences, unwanted) {
				t.Errorf("%q has %q", c.input, unwanted)
			}
		}
	}
}

func TestEveryFormatCanBeDescribed(t *testing.T) {
	answers := []string{"", "-\n", "1 2 x\n", "0.5\n", "\xff\n", "-9223372036854775808\n"}
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		d := traits.Describer{Format: f, Vocabulary: traits.VocabularyOf(source)}
		for i, answer := range answers {
			input := formattest.Generate(t, f, generate.Options{Seed: uint64(i), Scale: 1 + i, Tests: 1})
			described, err := d.Describe(t.Context(), input, []byte(answer))
			if err != nil || len(described) < 2 || described[0].Fact != "is "+d.KindOf([]byte(answer)) {
				t.Fatalf("%q has the traits %v and the error %v", input, described, err)
			}
		}
	})
}

func TestKindOf(t *testing.T) {
	for _, c := range []struct{ answer, exact, constructed string }{
		{"", "nothing", "nothing"},
		{"YES\n", "YES", "YES"},
		{"YES\nbab\n", "YES, some text", "YES"},
		{"bab\n", "some text", "some text"},
		{"x\n", "some text", "some text"},
		{"no way!\n", "no, way!", "no"},
		{"3\n7 8 -5\n", "a positive number, a negative number", "a positive number"},
		{"-1\n", "-1", "-1"},
		{"0.000\n", "0", "0"},
		{"nan\n", "some text", "some text"},
	} {
		d := traits.Describer{Vocabulary: traits.VocabularyOf(source)}
		exact := d.KindOf([]byte(c.answer))
		d.ManyAnswers = true
		constructed := d.KindOf([]byte(c.answer))
		if exact != c.exact || constructed != c.constructed {
			t.Errorf("%q is %q, and with a checker %q; want %q and %q", c.answer, exact, constructed, c.exact, c.constructed)
		}
	}
}

func TestVocabularyOf(t *testing.T) {
	v := traits.VocabularyOf(source)
	if !slices.Equal(v.Numbers, []int64{60}) || !slices.Equal(v.Words, []string{"H", "YES", "no way"}) {
		t.Errorf("got the numbers %v and the words %q", v.Numbers, v.Words)
	}
}

func TestDifferenceOf(t *testing.T) {
	d := describerOf(t, "line: [n in 1..99]", "string: {name: s, length: 1..9, chars: ab}")
	for other, want := range map[string][]string{
		"6\naab\n": {"the answer is A, but B if n is one more"},
		"5\naaa\n": {
			"the answer changes if s is changed at the end", "the answer is A, and changes if one 'b' of s does",
			"the answer is A, but B if s at the end has 'a'",
		},
		"7\naab\n": nil,
		"6\naaa\n": nil,
		"5\naa\n":  nil,
	} {
		difference, _, err := d.DifferenceOf(t.Context(), []byte("5\naab\n"), []byte(other))
		formattest.Must(t, err)
		if got := lists.Map(difference.Traits(0, "A", "B"), traits.Trait.String); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", other, got, want)
		}
	}
}

func TestRecordsAmong(t *testing.T) {
	records := traits.RecordsAmong([][]byte{[]byte("NO"), []byte("5 1"), nil, []byte("-2.5 7"), []byte("3")})
	got := lists.Map(records, func(r traits.Record) int { return r.Index })
	if want := []int{1, 3, 3, 1}; !slices.Equal(got, want) {
		t.Errorf("the records are held by %v, want %v", got, want)
	}
}
