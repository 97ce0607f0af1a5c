package check_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

func TestCheckingStopsWhenCancelled(t *testing.T) {
	formattest.EachLongFormat(t, func(t *testing.T, f *format.Format) {
		input := formattest.Generate(t, f, generate.Options{Seed: 1})
		formattest.StopsWhenCancelled(t, func(ctx context.Context) error {
			return check.Input(ctx, f, "", bytes.NewReader(input), nil)
		})
	})
}

func TestACancelledCheckDoesNotCallAnInputInvalid(t *testing.T) {
	f := formattest.Parse(t, formattest.Knapsack)
	_, err := check.Valid(testenv.CancelAtPoll(t, 1), f, []byte("1\n1 5\n5\n9\n"))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Valid returned %v", err)
	}
	_, _, err = check.Join(testenv.CancelAtPoll(t, 1), f, []check.Test{{Text: []byte("1 5\n5\n9\n")}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Join returned %v", err)
	}
}

func TestTheRulesOfAWholeGraphLookAtTheContext(t *testing.T) {
	polls := func(rules string, input []byte) int {
		ctx := testenv.CountPolls(t)
		f := formattest.Parse(t, formattest.Lines("graph: {vertices: 10000, edges: 9999, directed: true, "+rules+"}"))
		formattest.Must(t, check.Bytes(ctx, f, input))
		return ctx.Polls()
	}
	var path []byte
	for v := 1; v < 10000; v++ {
		path = fmt.Appendln(path, v, v+1)
	}
	reading := polls("parallel: true", path)
	for _, rules := range []string{"parallel: false", "parallel: true, connected: true", "parallel: true, acyclic: true"} {
		if more := polls(rules, path) - reading; more < 100 {
			t.Errorf("%s adds only %d polls", rules, more)
		}
	}
}
