package shrink_test

import (
	"context"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

func TestShrinkingKeepsTheShapesOfAGroup(t *testing.T) {
	for _, g := range formattest.GroupShapes() {
		f := g.Parse(t)
		fails := func(input []byte) bool { return formattest.Integers(input)[0] >= 3 }
		oracle := func(_ context.Context, candidates [][]byte) (int, error) {
			return slices.IndexFunc(candidates, fails), nil
		}
		large := formattest.Generate(t, f, generate.Options{Seed: 1}, "n=max")
		small, err := shrink.Input(t.Context(), f, large, oracle)
		formattest.Must(t, err)
		if !formattest.Valid(f, small) || formattest.Integers(small)[0] != 3 {
			t.Errorf("%v shrinks to %q", g, small)
		}
	}
}
