package pool_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// yesOrNo is a program that answers YES or NO.
type yesOrNo func(input string) bool

func (p yesOrNo) solve(_ context.Context, inputs [][]byte) ([]pool.Reply, error) {
	return lists.Map(inputs, func(input []byte) pool.Reply {
		if p(string(input)) {
			return pool.Reply{IsValid: true, Answer: []byte("YES\n")}
		}
		return pool.Reply{IsValid: true, Answer: []byte("NO\n")}
	}), nil
}

// bestInputs fills a pool, and returns the inputs that it ranks first.
func bestInputs(t *testing.T, entry, source string, reference yesOrNo, known ...string) []string {
	t.Helper()
	describer := traits.Describer{
		Format:     formattest.Parse(t, formattest.Lines(entry)),
		Vocabulary: traits.VocabularyOf(source + " YES NO"),
	}
	p := pool.New(describer, reference.solve, rand.New(rand.NewPCG(1, 1)))
	formattest.Must(t, p.AddKnown(t.Context(), lists.Map(known, func(input string) []byte { return []byte(input) })))
	for range 50 {
		formattest.Must(t, p.Grow(t.Context(), 50))
	}
	ranked, err := p.Rank(t.Context(), 40)
	formattest.Must(t, err)
	return lists.Map(ranked, func(test pool.Ranked) string { return string(test.Input) })
}

func tellsApart(inputs []string, a, b yesOrNo) bool {
	return slices.ContainsFunc(inputs, func(input string) bool { return a(input) != b(input) })
}

func TestEachCharacterIsTriedWhereItCouldMatter(t *testing.T) {
	holdsAnyOf := func(chars string) yesOrNo {
		return func(input string) bool { return strings.ContainsAny(input, chars) }
	}
	reference := holdsAnyOf("K7w")
	inputs := bestInputs(t, `string: {name: s, length: 1..100, chars: "!-~"}`, `'K' '7' 'w'`, reference)
	for char := '!'; char <= '~'; char++ {
		wrong := "K7w" + string(char)
		if reference(string(char)) {
			wrong = strings.ReplaceAll(wrong, string(char), "")
		}
		if !tellsApart(inputs, reference, holdsAnyOf(wrong)) {
			t.Errorf("a program that looks for %q passes", wrong)
		}
	}
}

func TestBothSidesOfAnEdgeAreTried(t *testing.T) {
	exceeds := func(threshold int) yesOrNo {
		return func(input string) bool {
			var n int
			_, err := fmt.Sscan(input, &n)
			return err == nil && n > threshold
		}
	}
	const threshold = 123_456_789
	inputs := bestInputs(t, "line: [n in 1..10^9]", "", exceeds(threshold))
	for _, wrong := range []int{threshold - 1, threshold + 1} {
		if !tellsApart(inputs, exceeds(threshold), exceeds(wrong)) {
			t.Errorf("a program with the threshold %d passes", wrong)
		}
	}
}

func TestASmallDomainIsTriedWholeButForTheKnownTests(t *testing.T) {
	inputs := bestInputs(t, "line: [a b in 1..6]", "", func(string) bool { return true }, "3 4\n")
	if len(lists.Unique(inputs)) != 35 || slices.Contains(inputs, "3 4\n") {
		t.Errorf("got %q", inputs)
	}
}
