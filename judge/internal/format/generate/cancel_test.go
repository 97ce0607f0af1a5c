package generate_test

import (
	"context"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestGeneratingStopsWhenCancelled(t *testing.T) {
	formattest.EachLongFormat(t, func(t *testing.T, f *format.Format) {
		input := formattest.Generate(t, f, generate.Options{Seed: 1})
		checking := testenv.CountPolls(t)
		formattest.Must(t, check.Bytes(checking, f, input))
		generating := testenv.CountPolls(t)
		_, err := generate.Input(generating, f, generate.Options{Seed: 1})
		formattest.Must(t, err)
		if own := generating.Polls() - checking.Polls(); own < 100 {
			t.Errorf("besides checking its result, it looked at its context only %d times", own)
		}
		formattest.StopsWhenCancelled(t, func(ctx context.Context) error {
			_, err := generate.Input(ctx, f, generate.Options{Seed: 1})
			return err
		})
	})
}

func TestMutatingStopsWhenCancelled(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: n in 999..1000", "tree: {vertices: n, weights: 1..9}"))
	input := formattest.Generate(t, f, generate.Options{Seed: 1})
	formattest.StopsWhenCancelled(t, func(ctx context.Context) error {
		_, err := generate.Mutate(ctx, f, input, 1)
		return err
	})
}
