package generate_test

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestVariationsAreValidAndDiffer(t *testing.T) {
	hints := generate.Hints{Numbers: []int64{7, -1, 1 << 62}, Words: []string{"ab", "é", "("}}
	formattest.EachFormat(t, func(t *testing.T, f *format.Format) {
		input := formattest.Generate(t, f, generate.Options{Seed: 1, Scale: 4})
		for seed := range uint64(25) {
			varied, err := generate.Vary(t.Context(), f, input, seed, hints)
			formattest.Must(t, err)
			if varied == nil {
				continue
			}
			if !formattest.Valid(f, varied) || bytes.Equal(varied, input) {
				t.Fatalf("seed %d makes %q of %q", seed, varied, input)
			}
			_, err = generate.Midpoint(t.Context(), f, input, varied)
			formattest.Must(t, err)
			if len(varied) < 2000 {
				input = varied
			}
		}
	})
}

func TestVaryReachesWhatChanceWouldNot(t *testing.T) {
	for _, c := range []struct{ name, entry, input, wanted string }{
		{"equal values", "line: [a b in 1..10^9]", "123456789 5\n", `^123456789 123456789\n`},
		{"neighbouring values", "line: [a b in 1..10^9]", "123456789 5\n", `^123456789 1234567(88|90)\n`},
		{"a hint", "line: [a in 1..10^9]", "5\n", `^86400\n`},
		{"a sorted list", "array: {length: 6, values: 1..99}", "60 10 50 20 40 30\n", `^10 20 30 40 50 60\n`},
		{"a missing character", "string: {length: 9, chars: a-z}", "axaxaxaxa\n", `^(?:[^a]x){4}[^a]\n`},
		{"a word", "string: {length: 1..50, chars: a-z}", "abc\n", `hello`},
	} {
		f := formattest.Parse(t, formattest.Lines(c.entry))
		hints := generate.Hints{Numbers: []int64{86400}, Words: []string{"hello"}}
		wanted := regexp.MustCompile(c.wanted)
		found := false
		for seed := uint64(0); seed < 1000 && !found; seed++ {
			varied, err := generate.Vary(t.Context(), f, []byte(c.input), seed, hints)
			formattest.Must(t, err)
			found = wanted.Match(varied)
		}
		if !found {
			t.Errorf("no variation of %q has %s", c.input, c.name)
		}
	}
}

func TestMidpoint(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: [n in 1..9, k in -99..99]", "array: {length: n, values: 0..99}"))
	for _, c := range []struct{ a, b, want string }{
		{"1 -10\n5\n", "1 30\n5\n", "1 10\n5\n"},
		{"2 0\n0 8\n", "2 1\n8 0\n", "2 0\n4 4\n"},
		{"1 7\n5\n", "1 8\n5\n", ""},
		{"1 0\n5\n", "2 50\n5 5\n", ""},
	} {
		got, err := generate.Midpoint(t.Context(), f, []byte(c.a), []byte(c.b))
		if err != nil || string(got) != c.want {
			t.Errorf("between %q and %q: got %q and %v, want %q", c.a, c.b, got, err, c.want)
		}
	}
}

func TestEnlarge(t *testing.T) {
	for _, c := range []struct {
		entries     []string
		input, want string
	}{
		{[]string{"line: [n in 1..5]", "array: {length: n, values: 0..9}"}, "2\n7 8\n", "5\n7 8 7 8 7\n"},
		{[]string{"line: [n in 1..3]", "repeat: {count: n, line: [a b in 0..9]}"}, "2\n1 2\n3 4\n", "3\n1 2\n3 4\n1 2\n"},
		{[]string{"string: {length: 1..99, chars: a-z}"}, "abc\n", "abcabcab\n"},
		{[]string{"line: [a b in 1..99]"}, "1 2\n", ""},
	} {
		got, err := generate.Enlarge(t.Context(), formattest.Parse(t, formattest.Lines(c.entries...)), []byte(c.input), 8)
		if err != nil || string(got) != c.want {
			t.Errorf("%q: got %q and %v, want %q", c.input, got, err, c.want)
		}
	}
}
