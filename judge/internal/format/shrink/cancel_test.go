package shrink_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestACancelledShrinkingReturnsTheSmallestSoFar(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: n in 1..300", "tree: {vertices: n}"))
	input := formattest.Generate(t, f, generate.Options{Seed: 1}, "n=max")
	for name, reduce := range map[string]func(context.Context, shrink.Oracle) ([]byte, error){
		"format": func(ctx context.Context, o shrink.Oracle) ([]byte, error) { return shrink.Input(ctx, f, input, o) },
		"text":   func(ctx context.Context, o shrink.Oracle) ([]byte, error) { return shrink.Text(ctx, input, o) },
	} {
		for at := 1; at < 200; at += 7 {
			smallest := input
			ctx := testenv.CancelAtPoll(t, at)
			got, err := reduce(ctx, func(_ context.Context, candidates [][]byte) (int, error) {
				first := slices.IndexFunc(candidates, func(c []byte) bool { return bytes.Count(c, []byte("\n")) > 20 })
				if first >= 0 {
					smallest = candidates[first]
				}
				return first, nil
			})
			if !errors.Is(err, context.Canceled) || ctx.Polls() > at+1 || !bytes.Equal(got, smallest) {
				t.Fatalf("%s, cancelled at poll %d: %d polls, %d bytes in place of %d, and %v",
					name, at, ctx.Polls(), len(got), len(smallest), err)
			}
		}
	}
}
