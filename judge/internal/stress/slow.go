package stress

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// climb is a search for the slowest input. It keeps the slowest few, and tries
// their neighbours between fresh random inputs.
type climb struct {
	inputs     *Inputs
	contestant *grade.Contestant

	mu      sync.Mutex
	result  Result
	slowest []specimen // slowest first
}

// specimen is an input to mutate, and the file that was timed for it.
type specimen struct {
	genes, file []byte
	time        time.Duration
	failed      bool
}

const population = 8

// Slow climbs toward the valid input on which a program takes longest. It stops
// early at one on which the program runs out of time or crashes.
func Slow(ctx context.Context, judge *grade.Judge, p *program.Program, options Options) (*Result, error) {
	inputs, err := NewInputs(judge, options)
	if err == nil {
		err = judge.BuildJury(ctx, options.Generators...)
	}
	if err != nil {
		return nil, err
	}
	c := &climb{inputs: inputs, contestant: judge.Enter(p), result: Result{Seed: options.Seed}}
	c.contestant.Unchecked, c.contestant.Hurry = true, true
	start := time.Now()
	_, err = judge.Each(ctx, math.MaxInt, func(ctx context.Context, round int) (bool, error) {
		if round > 0 && time.Since(start) > options.Duration {
			return true, nil
		}
		genes, err := c.next(ctx, round)
		if genes == nil || err != nil {
			return false, err
		}
		return c.measure(ctx, genes)
	})
	c.result.Elapsed = time.Since(start)
	if err == nil && len(c.slowest) == 0 {
		err = inputs.noneValid()
	}
	if err != nil {
		return nil, err
	}
	c.result.Example, err = examine(ctx, judge, p, c.slowest[0].file)
	return &c.result, err
}

func (c *climb) next(ctx context.Context, round int) ([]byte, error) {
	const exploring = 30
	in, seed := c.inputs, mix(c.inputs.options.Seed, round)
	c.mu.Lock()
	var parent []byte
	if len(c.slowest) > 0 {
		// The slower a specimen, the more often it is picked.
		parent = c.slowest[min(seed%population, seed/population%population)%uint64(len(c.slowest))].genes
	}
	c.mu.Unlock()
	switch {
	case in.format == nil || len(in.generators) > 0 && round%4 == 0:
		return in.judge.Generate(ctx, in.generators[round/4%len(in.generators)].Seeded(seed))
	case parent == nil || round < exploring || round%3 == 0 || len(in.options.Pins) > 0: // a mutation would not keep to the pins
		return in.fromFormat(ctx, generate.Options{Seed: seed, Pins: in.options.Pins, Tests: 1})
	}
	for step := range 1 + seed%3 {
		parent = generate.Mutate(in.format, parent, seed<<2+step)
	}
	return in.admit(ctx, parent)
}

func (c *climb) measure(ctx context.Context, genes []byte) (failed bool, err error) {
	file, err := c.inputs.fill(ctx, genes)
	if err != nil {
		return false, err
	}
	attempt, err := c.contestant.Try(ctx, problem.Case{Input: store.Bytes(file)})
	if err != nil {
		return false, err
	}
	attempt.Close()
	// A narrow miss may pass the next time, so the climb goes on from it.
	result := attempt.Result("")
	s := specimen{genes, file, result.Time, result.Verdict.Failed() && (result.Verdict != grade.TimeLimit || result.Stopped)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.result.Files++
	c.result.Tests += CountTests(c.inputs.judge.Problem, genes)
	if !slices.ContainsFunc(c.slowest, func(known specimen) bool { return slices.Equal(known.genes, genes) }) {
		c.slowest = append(c.slowest, s)
	}
	slices.SortStableFunc(c.slowest, func(a, b specimen) int { return cmp.Compare(b.rank(), a.rank()) })
	c.slowest = c.slowest[:min(len(c.slowest), population)]
	c.inputs.options.report(Progress{Tests: c.result.Tests, Slowest: c.slowest[0].time})
	return s.failed, nil
}

func (s specimen) rank() time.Duration {
	if s.failed {
		return math.MaxInt64
	}
	return s.time
}
