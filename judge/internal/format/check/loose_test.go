package check_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

func TestLooseSpacing(t *testing.T) {
	for _, tc := range formattest.LooseCases() {
		f := formattest.Parse(t, tc.Format)
		err := check.Input(t.Context(), f, "", iotest.OneByteReader(strings.NewReader(tc.Input)), nil)
		if got := formattest.FirstFault(err); !strings.HasPrefix(got, tc.Want) {
			t.Errorf("%s\non %q: got %s, want %s", tc.Format, tc.Input, got, tc.Want)
		}
	}
}

func TestDisturbedSpacingGivesTheSameTree(t *testing.T) {
	formattest.EachRule(t, func(t *testing.T, rule formattest.Rule, strict *format.Format) {
		loose := formattest.Parse(t, rule.Small()+"spacing: loose\n")
		r := rand.New(rand.NewPCG(1, 2))
		for seed := range uint64(4) {
			clean := formattest.Generate(t, loose, generate.Options{Seed: seed})
			want, err := check.Tree(t.Context(), strict, clean)
			formattest.Must(t, err)
			for _, input := range [][]byte{clean, formattest.Respace(r, loose, clean)} {
				got, err := check.Tree(t.Context(), loose, input)
				if err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%.300q has another tree than %.300q: %v", input, clean, err)
				}
				formattest.Must(t, check.Input(t.Context(), loose, "", iotest.HalfReader(bytes.NewReader(input)), nil))
			}
		}
		if formattest.Valid(loose, formattest.Respace(r, loose, []byte(rule.Bad))) {
			t.Errorf("%q is accepted", rule.Bad)
		}
	})
}

func TestLooseTestsCanBeJoinedInAnyOrder(t *testing.T) {
	f := formattest.Parse(t, "spacing: loose\ntests: {count: 1..9}\n"+formattest.Lines("line: n in 0..9", "string: {name: s, length: 0..3, chars: a-z}"))
	tests, err := check.Split(t.Context(), f, []byte("\n3\n\n1 \n ab\n\n\n2\n\n3"))
	formattest.Must(t, err)
	want := []check.Test{{Text: []byte("1 \n ab\n"), Line: 4}, {Text: []byte("2\n\n"), Line: 8}, {Text: []byte("3\n\n"), Line: 10}}
	if !reflect.DeepEqual(tests, want) {
		t.Fatalf("got %v, want %v", tests, want)
	}
	joined, ok, _ := check.Join(t.Context(), f, []check.Test{tests[2], tests[0]})
	if !ok || string(joined) != "2\n3\n\n1 \n ab\n" {
		t.Errorf("got %q", joined)
	}
}

func TestLooseStringsAreGeneratedWithoutSpacesAtTheirEnds(t *testing.T) {
	for _, rule := range []string{`chars: "a "`, `pattern: "[a-c ]+"`, `chars: "ab ", shape: palindrome`} {
		f := formattest.Parse(t, "spacing: loose\n"+formattest.Lines("repeat: {count: 200, lines: [string: {name: s, length: 1..5, "+rule+"}]}"))
		for seed := range uint64(10) {
			input := string(formattest.Generate(t, f, generate.Options{Seed: seed}))
			if strings.Contains(input, " \n") || strings.Contains("\n"+input, "\n ") {
				t.Errorf("%s: got %.100q", rule, input)
			}
		}
	}
}

func TestShrinkingALooseInputGivesCleanText(t *testing.T) {
	f := formattest.Parse(t, "spacing: loose\n"+formattest.Lines("line: n in 1..9", "array: {name: a, length: n, values: 1..9}"))
	fails := func(_ context.Context, candidates [][]byte) (int, error) {
		return slices.IndexFunc(candidates, func(input []byte) bool { return bytes.HasSuffix(input, []byte("7\n")) }), nil
	}
	small, err := shrink.Input(t.Context(), f, []byte("\n 3\n\n4   7\t5 "), fails)
	if err != nil || string(small) != "1\n7\n" {
		t.Errorf("got %q, %v", small, err)
	}
}

func TestMutatingALooseInputChangesMoreThanItsSpacing(t *testing.T) {
	f := formattest.Parse(t, "spacing: loose\n"+formattest.Lines("line: [a in 1..1, b in 1..2]"))
	for seed := range uint64(20) {
		mutated, err := generate.Mutate(t.Context(), f, []byte(" 1  2"), seed)
		if err != nil || string(mutated) == "1 2\n" {
			t.Fatalf("got %q, %v", mutated, err)
		}
	}
}
