package stress

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/textchange"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Inputs is an endless list of valid inputs, with the small ones first. The list depends on the seed alone.
// It is safe for concurrent use.
type Inputs struct {
	prepared *engine.Prepared
	pins     []format.Pin
	// format is nil if all inputs come from the generators.
	format     *format.Format
	generators []problem.Helper
	// corpus is nil unless all inputs come from changing the text of the cases.
	corpus   *textchange.Corpus
	schedule schedule

	// These record what the validators made of the format's inputs, to explain a search that has no valid one.
	accepted, rejected atomic.Int64
	lastRejection      atomic.Pointer[diag.Finding]
}

// NewInputs returns the inputs of a problem, or an error if the problem has no way to make any.
func NewInputs(prepared *engine.Prepared, options Options) (*Inputs, error) {
	p := prepared.Problem
	in := &Inputs{prepared: prepared, pins: options.Pins, format: p.Format, generators: p.Generators}
	if len(options.Generators) > 0 {
		in.format = nil
		in.generators = options.Generators
	}
	switch {
	case len(options.Pins) > 0 && in.format == nil:
		return nil, diag.Errorf(diag.Pos{}, "--set pins the values of a format, and these inputs do not come from one")
	case len(options.Pins) > 0:
		in.generators = nil // A generator would not keep to the pins.
	case in.format == nil && len(in.generators) == 0 && len(p.Originals) > 0:
		in.corpus = textchange.New(p.Originals)
	case in.format == nil && len(in.generators) == 0:
		hint := "add --generator PROGRAM, which is given a seed and prints an input"
		if !p.Storage.ReadOnly {
			hint = `declare the format under "input:" in the spec, or name a program with --generator`
		}
		return nil, diag.Errorf(diag.Pos{File: p.Path}, "the problem has no way to make inputs").WithHint(hint)
	}

	in.schedule = schedule{seed: options.Seed, generators: len(in.generators), hasValidators: len(p.Validators) > 0}
	in.schedule.hasOriginals = len(p.Originals) > 0 && len(in.pins) == 0
	if in.format != nil {
		in.schedule.hasFormat = true
		in.schedule.maxTests = in.format.MaxTests()
	}
	return in, nil
}

// At returns the input of a round, or nil if the validators reject it.
func (in *Inputs) At(ctx context.Context, round int) ([]byte, error) {
	return in.fromPlan(ctx, in.schedule.plan(round))
}

// fromPlan returns the input that a plan describes, or nil if the validators reject it.
func (in *Inputs) fromPlan(ctx context.Context, plan roundPlan) ([]byte, error) {
	if plan.generator == useOriginals {
		return in.fromOriginals(ctx, plan.seed)
	}
	if plan.generator != useFormat {
		return in.fromGenerator(ctx, plan.generator, plan.seed)
	}
	return in.fromFormat(ctx, generate.Options{Seed: plan.seed, Pins: in.pins, Scale: plan.scale, Tests: plan.tests})
}

// mayBeHuge reports whether the input of a round may be as large as the format allows.
func (in *Inputs) mayBeHuge(round int) bool {
	plan := in.schedule.plan(round)
	return plan.generator == useFormat && plan.scale == 0
}

// extraHugeInput returns one of the further inputs of a round, which hold one test that may be as large as the format allows.
func (in *Inputs) extraHugeInput(ctx context.Context, round, index int) ([]byte, error) {
	return in.fromPlan(ctx, roundPlan{seed: roundSeed(in.schedule.plan(round).seed, index), generator: useFormat, tests: 1})
}

// FromSeed returns the input that the seed itself makes. It comes from the format if there is one, and otherwise
// from the first generator or a changed case.
func (in *Inputs) FromSeed(ctx context.Context, scale int) ([]byte, error) {
	if in.corpus != nil {
		return in.firstValid(ctx)
	}
	if in.format == nil {
		return in.prepared.Inputs().Generate(ctx, in.generators[0].Seeded(in.schedule.seed))
	}
	options := generate.Options{Seed: in.schedule.seed, Pins: in.pins, Scale: scale}
	input, err := in.prepared.Inputs().Generate(ctx, problem.Recipe{Options: options})
	if in.isBadGuess(err) {
		return in.firstValid(ctx)
	}
	return input, err
}

// isBadGuess reports whether an error says that an inferred format gave no valid input, though no pin was in its way.
func (in *Inputs) isBadGuess(err error) bool {
	_, isImpossible := errors.AsType[*diag.Error](err)
	return isImpossible && in.prepared.Problem.FormatIsInferred && len(in.pins) == 0
}

// firstValid returns the input of the first round that has one.
func (in *Inputs) firstValid(ctx context.Context) ([]byte, error) {
	for round := range maxRejections {
		input, err := in.At(ctx, round)
		if input != nil || err != nil {
			return input, err
		}
	}
	return nil, in.noValidInputError()
}

// fromOriginals changes a case, within the format if there is one. It returns nil if that gives no valid input.
func (in *Inputs) fromOriginals(ctx context.Context, seed uint64) ([]byte, error) {
	if in.corpus != nil {
		return in.ifValid(ctx, in.corpus.Change(seed))
	}
	const mostChanges = 4
	random := rng.New(seed)
	input := rng.Pick(&random, in.prepared.Problem.Originals)
	for range 1 + random.Below(mostChanges) {
		varied, err := generate.Vary(ctx, in.format, input, random.Next(), generate.Hints{})
		if varied == nil || err != nil {
			return nil, err
		}
		input = varied
	}
	return in.ifValid(ctx, input)
}

// fromGenerator runs a generator. That knows nothing of the group to which the problem may have been narrowed, so an
// input that is valid but outside the group is no fault, and the result is then nil.
func (in *Inputs) fromGenerator(ctx context.Context, index int, seed uint64) ([]byte, error) {
	input, err := in.prepared.Inputs().OfWholeProblem().Generate(ctx, in.generators[index].Seeded(seed))
	if err != nil || in.prepared.Problem.NarrowedTo() == nil {
		return input, err
	}
	rejection, err := in.prepared.Inputs().Validate(ctx, in.prepared.Problem.CaseFor(store.Bytes(input)), nil)
	if rejection != nil {
		in.rejected.Add(1)
		in.lastRejection.Store(rejection)
		return nil, err
	}
	return input, err
}

// fromFormat generates an input, and returns nil if the validators reject it.
func (in *Inputs) fromFormat(ctx context.Context, options generate.Options) ([]byte, error) {
	input, err := generate.Input(ctx, in.format, options)
	if in.isBadGuess(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return in.ifValid(ctx, input)
}

// maxRejections is how many inputs the validators may reject before they have accepted any.
const maxRejections = 300

// ifValid takes an input that fits the format, and returns it unless a validator rejects it. It returns an error
// once so many were rejected that no valid input is to be expected.
func (in *Inputs) ifValid(ctx context.Context, input []byte) ([]byte, error) {
	rejection, err := in.prepared.Inputs().RunValidators(ctx, in.prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return nil, err
	}
	if rejection == nil {
		in.accepted.Add(1)
		return input, nil
	}

	in.lastRejection.Store(rejection)
	rejected := in.rejected.Add(1)
	if rejected >= maxRejections && in.accepted.Load() == 0 && len(in.generators) == 0 {
		return nil, in.allRejectedError(maxRejections, rejection)
	}
	return nil, nil
}

// noValidInputError explains why a search ended before it had tried any input.
func (in *Inputs) noValidInputError() error {
	rejection := in.lastRejection.Load()
	if rejection == nil {
		return NothingTriedError("any input was generated and validated")
	}
	return in.allRejectedError(int(in.rejected.Load()), rejection)
}

func (in *Inputs) allRejectedError(tries int, last *diag.Finding) error {
	if !in.prepared.Problem.GuessesInputs() {
		return engine.AllRejectedError(tries, last)
	}
	return diag.Errorf(diag.Pos{}, "all %d inputs that were guessed from the cases were invalid; of the last, %s", tries, last.Message).
		WithHint("add --generator PROGRAM, which is given a seed and prints an input")
}

// smallest returns one of the smallest inputs, or nil if it finds none that is valid.
func (in *Inputs) smallest(ctx context.Context) ([]byte, error) {
	const tries = 8
	var smallest []byte
	for round := range tries {
		plan := in.schedule.plan(round)
		plan.scale, plan.tests = 1, 1
		input, err := in.fromPlan(ctx, plan)
		if err != nil {
			return nil, err
		}
		if input != nil && (smallest == nil || len(input) < len(smallest)) {
			smallest = input
		}
	}
	return smallest, nil
}

func (in *Inputs) hasDeclaredFormat() bool {
	return in.format != nil && !in.prepared.Problem.FormatIsInferred
}

// hasSmallScale reports whether the input of a round is among the first and smallest that the format makes.
func (in *Inputs) hasSmallScale(round int) bool {
	const smallScale = 4
	scale := in.schedule.plan(round).scale
	return scale > 0 && scale <= smallScale && len(in.pins) == 0
}
