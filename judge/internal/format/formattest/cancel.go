package formattest

import (
	"context"
	"errors"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// EachLongFormat runs a subtest on a format for each kind of item and rule that makes a long loop.
func EachLongFormat(t *testing.T, test func(t *testing.T, f *format.Format)) {
	for name, entry := range map[string]string{
		"array":          "array: {length: n, values: 1..10^9}",
		"distinct array": "array: {length: n, values: 1..10^9, distinct: true, sorted: true}",
		"array with sum": "array: {length: n, values: 0..10^9, sum: 10^9}",
		"permutation":    "array: {length: n, permutation: true}",
		"strings":        "array: {length: n, values: {length: 5..9, chars: a-z}, distinct: true}",
		"matrix":         "matrix: {rows: 100, cols: 100, values: 1..9, symmetric: true}",
		"grid":           "grid: {rows: n, cols: 20, chars: abc, count: {a: 0..n}}",
		"lines":          "repeat: {count: n, line: [x y in 1..10^9], distinct: true}",
		"tree":           "tree: {vertices: n}",
		"simple graph":   "graph: {vertices: n, edges: n, connected: true, simple: true}",
		"acyclic graph":  "graph: {vertices: 5*n, edges: n, directed: true, acyclic: true}",
		"dense graph":    "graph: {vertices: 150, edges: n, simple: true}",
	} {
		t.Run(name, func(t *testing.T) { test(t, Parse(t, Lines("line: n in 10000..10001", entry))) })
	}
}

// StopsWhenCancelled demands that work looks at its context all along, and that it ends at once with the error of
// the context, wherever that is cancelled.
func StopsWhenCancelled(t *testing.T, work func(context.Context) error) {
	t.Helper()
	whole := testenv.CountPolls(t)
	Must(t, work(whole))
	polls := whole.Polls()
	if polls < 2 {
		t.Fatalf("it looked at its context %d times", polls)
	}
	for _, at := range []int{1, 1 + polls/4, 1 + polls/2, polls} {
		ctx := testenv.CancelAtPoll(t, at)
		err := work(ctx)
		const pollsToReturn = 3 // Each caller on the way out may look at the context once more.
		if !errors.Is(err, context.Canceled) || ctx.Polls() > at+pollsToReturn {
			t.Errorf("cancelled at poll %d of %d, it went on to poll %d and returned %v", at, polls, ctx.Polls(), err)
		}
	}
}
