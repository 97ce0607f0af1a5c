package stress

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// timedInput is an input with the time that the program took on it.
type timedInput struct {
	// input is what gets mutated. It is usually a single test.
	input []byte
	// filled is the file that was timed, in which the tests of input are repeated.
	filled []byte
	time   time.Duration
	// result is that of the run that was timed. It serves if there is no time to judge the file again.
	result engine.Result
	// failed says that the program clearly failed on it.
	failed bool
}

// slowness is the time by which an input is ranked. A failure comes before any time.
func (t timedInput) slowness() time.Duration {
	if t.failed {
		return math.MaxInt64
	}
	return t.time
}

// clearlyFailed reports whether a run failed in a way that is likely to repeat. A program that went over the time
// limit, but finished before it had to be stopped, may pass the next time.
func clearlyFailed(verdict problem.Verdict, stopped bool) bool {
	if verdict == problem.TimeLimit {
		return stopped
	}
	return verdict.Failed()
}

// ranking holds the slowest inputs so far, with the slowest first.
type ranking []timedInput

// rankingSize is how many inputs a ranking keeps.
const rankingSize = 8

// add puts an input in its place, unless it is already there or is too quick to be kept.
func (r *ranking) add(t timedInput) {
	if slices.ContainsFunc(*r, func(known timedInput) bool { return bytes.Equal(known.input, t.input) }) {
		return
	}
	ranked := append(*r, t)
	slices.SortStableFunc(ranked, func(a, b timedInput) int { return cmp.Compare(b.slowness(), a.slowness()) })
	*r = ranked[:min(len(ranked), rankingSize)]
}

// pick chooses an input to mutate, or returns nil if the ranking is empty. It draws two places from the seed and
// takes the higher, so that slower inputs are picked more often.
func (r *ranking) pick(seed uint64) []byte {
	if len(*r) == 0 {
		return nil
	}
	first := seed % rankingSize
	second := seed / rankingSize % rankingSize
	place := min(first, second) % uint64(len(*r))
	return (*r)[place].input
}
