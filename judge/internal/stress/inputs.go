package stress

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Inputs is an endless list of valid inputs, small ones first, that depends on the seed alone.
type Inputs struct {
	judge      *grade.Judge
	options    Options
	format     *format.Format // nil if only generators serve
	generators []problem.Helper

	accepted, rejected atomic.Int64
	lastFault          atomic.Pointer[diag.Finding]
}

// NewInputs fails for a problem that has no way to make inputs.
func NewInputs(judge *grade.Judge, options Options) (*Inputs, error) {
	p := judge.Problem
	in := &Inputs{judge: judge, options: options, format: p.Format, generators: p.Generators}
	if len(options.Generators) > 0 {
		in.format, in.generators = nil, options.Generators
	}
	switch {
	case len(options.Pins) > 0 && in.format == nil:
		return nil, diag.Errorf(diag.Pos{}, "--set pins the values of a format, and these inputs do not come from one")
	case len(options.Pins) > 0:
		in.generators = nil
	case in.format == nil && len(in.generators) == 0:
		hint := "add --generator PROGRAM, which is given a seed and prints an input"
		if p.Package == "" {
			hint = `declare the format under "input:" in the spec, or name a program with --generator`
		}
		return nil, diag.Errorf(diag.Pos{File: p.Path}, "the problem has no way to make inputs").WithHint(hint)
	}
	return in, nil
}

// mix makes the seed of a round, in a range that any generator can read as an int.
func mix(seed uint64, round int) uint64 {
	x := (seed*0x9e3779b97f4a7c15 ^ uint64(round)) * 0xbf58476d1ce4e5b9
	return (x ^ x>>29) * 0x94d049bb133111eb >> 33
}

// scaleOf is the size of a round's input. The first rounds grow from nothing.
// Then small sizes take turns, with now and then one of any size at all.
func scaleOf(round int) int {
	const growing = 24
	if round < growing {
		return 1 + round/3
	}
	scales := [...]int{0, 3, 6, 10, 4, 20, 8, 50, 5, 12, 2, 200, 7, 30, 6, 1000}
	return scales[(round-growing)%len(scales)]
}

// Small is false for a round whose input may be as large as the format allows, and slow to make.
func (in *Inputs) Small(round int) bool {
	sources := len(in.generators) + 1
	return in.format == nil || round%sources < len(in.generators) || scaleOf(round/sources) > 0
}

// At returns the input of a round, or nil if the validators refuse it.
func (in *Inputs) At(ctx context.Context, round int) ([]byte, error) {
	seed, sources := mix(in.options.Seed, round), len(in.generators)
	if in.format != nil {
		sources++
	}
	if source := round % sources; source < len(in.generators) {
		return in.judge.Generate(ctx, in.generators[source].Seeded(seed))
	}
	round /= sources
	options := generate.Options{Seed: seed, Pins: in.options.Pins, Scale: scaleOf(round)}
	switch {
	case len(in.judge.Problem.Validators) > 0 && round%3 != 0:
		options.Tests = 1 + round%2 // many tests are unlikely all to pass
	case options.Scale > 0:
		const packed = 4000 // numbers a file, roughly
		options.Tests = min(in.format.MaxTests(), max(packed/options.Scale, 1))
	}
	return in.fromFormat(ctx, options)
}

func (in *Inputs) fromFormat(ctx context.Context, options generate.Options) ([]byte, error) {
	input, err := generate.Input(in.format, options)
	if err != nil {
		return nil, err
	}
	return in.admit(ctx, input)
}

// admit returns an input that fits the format unless a validator refuses it.
func (in *Inputs) admit(ctx context.Context, input []byte) ([]byte, error) {
	const patience = 300
	fault, err := in.judge.RunValidators(ctx, store.Bytes(input))
	if fault == nil {
		in.accepted.Add(1)
		return input, err
	}
	in.lastFault.Store(fault)
	if in.rejected.Add(1) >= patience && in.accepted.Load() == 0 && len(in.generators) == 0 {
		return nil, grade.RejectsAll(patience, fault)
	}
	return nil, nil
}

// noneValid is the error of a search that ended before it had an input.
func (in *Inputs) noneValid() error {
	if fault := in.lastFault.Load(); fault != nil {
		return grade.RejectsAll(int(in.rejected.Load()), fault)
	}
	return errors.New("no valid input could be made in the time given")
}

// CountTests is how many tests a valid input holds.
func CountTests(p *problem.Problem, input []byte) int {
	if p.Format == nil || p.Format.MaxTests() == 1 {
		return 1
	}
	tests, _ := check.Split(p.Format, input)
	return max(len(tests), 1)
}

// One returns the input of the seed itself: from the format if there is one, else from the first generator.
func (in *Inputs) One(ctx context.Context, scale int) ([]byte, error) {
	if in.format == nil {
		return in.judge.Generate(ctx, in.generators[0].Seeded(in.options.Seed))
	}
	return in.judge.Generate(ctx, problem.Recipe{Options: generate.Options{Seed: in.options.Seed, Pins: in.options.Pins, Scale: scale}})
}
