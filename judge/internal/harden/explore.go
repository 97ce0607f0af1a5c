package harden

import (
	"context"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/harden/pool"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// inputsPerBatch is how many inputs are answered in parallel, before the next ones build on what they showed.
const inputsPerBatch = 50

// explorer fills the pool of one scope.
type explorer struct {
	run    *run
	scope  *scope
	solver *poolSolver
	// generated gives the inputs of the generators, or the changed cases. It is nil if the format makes them all.
	generated *stress.Inputs
	// batches and rounds count the batches and the generators' inputs so far.
	batches, rounds int
}

// explore fills the pools of the scopes, a batch for each in turn, until it has made as many inputs as the options say.
func (r *run) explore(ctx context.Context) error {
	batches := (r.options.Inputs + inputsPerBatch - 1) / inputsPerBatch
	stepDone := r.startStage(stageExploring, batches)
	vocabulary := traits.VocabularyOf(r.sourceOfAnswers())
	var explorers []*explorer
	for i, s := range r.scopes {
		explorers = append(explorers, r.newExplorer(s, vocabulary, firstPoolStream+i))
	}
	addBatches := func(ctx context.Context, end int) error {
		for batch := r.result.InputsReached / inputsPerBatch; batch < end; batch++ {
			if err := explorers[batch%len(explorers)].addBatch(ctx); err != nil {
				return err
			}
			r.result.InputsReached += inputsPerBatch
			stepDone()
		}
		return nil
	}

	usualEnd := afterShare(ctx, exploringShare)
	err := r.withinShare(ctx, firstBatchesShare, func(ctx context.Context) error { return addBatches(ctx, min(batches, len(explorers))) })
	if err != nil || !r.result.IsFinished() {
		return err
	}
	return r.until(ctx, usualEnd, func(ctx context.Context) error { return addBatches(ctx, batches) })
}

// sourceOfAnswers returns the text in which to look for the numbers and words that matter: the source of the first
// accepted solution or, if that is an executable, the start of the answers.
func (r *run) sourceOfAnswers() string {
	var source strings.Builder
	if len(r.accepted) > 0 && r.accepted[0].bundle != nil {
		bundle := r.accepted[0].bundle
		for _, file := range lists.Filter(bundle.Files, bundle.IsSource) {
			source.Write(file.Data)
		}
		return source.String()
	}
	for _, c := range r.prepared.Cases {
		start, _ := c.Answer.Head(64) // An answer that cannot be read gives no words.
		source.Write(start)
		source.WriteByte('\n')
	}
	return source.String()
}

func (r *run) newExplorer(s *scope, vocabulary traits.Vocabulary, stream int) *explorer {
	p := s.prepared.Problem
	describer := traits.Describer{Format: p.Format, Vocabulary: vocabulary, ManyAnswers: len(p.Checker.Programs()) > 0}
	e := &explorer{run: r, scope: s, solver: &poolSolver{run: r, scope: s}}
	s.pool = pool.New(describer, e.solver.solve, newRandom(r.options.Seed, stream))
	if len(p.Generators) > 0 || p.Format == nil {
		// This fails only for a problem with no way to make inputs.
		e.generated, _ = stress.NewInputs(s.prepared, stress.Options{Seed: r.options.Seed, Generators: p.Generators})
	}
	return e
}

// addKnownTests gives the pool the small tests of the scope's cases. New tests should differ from those, and can be
// made from them: a sample often has an answer that random tests never have.
func (e *explorer) addKnownTests(ctx context.Context) error {
	const mostTests, mostOfOneCase = 400, 100
	var tests [][]byte
	for _, c := range e.scope.cases {
		if c.Input.Size() > maxSmallInput || len(tests) >= mostTests {
			continue
		}
		input, err := c.Input.ReadAll()
		if err != nil {
			return err
		}
		tests = append(tests, splitTests(ctx, e.scope.prepared.Problem.Format, input, mostOfOneCase)...)
	}
	return e.scope.pool.AddKnown(ctx, tests)
}

// addBatch adds the next batch to the pool. The generators make every fourth, or all if there is no format. A batch is
// smaller where each input takes several runs of programs, and larger where one run answers many.
func (e *explorer) addBatch(ctx context.Context) error {
	const generatorsTurn = 4
	if e.batches == 0 {
		if err := e.addKnownTests(ctx); err != nil {
			return err
		}
	}
	p := e.scope.prepared.Problem
	isGeneratorsTurn := e.generated != nil && e.batches%generatorsTurn == 0
	e.batches++
	switch {
	case p.Format == nil:
		return e.addGenerated(ctx, inputsPerBatch/2)
	case isGeneratorsTurn:
		return e.addGenerated(ctx, inputsPerBatch/10)
	case e.solver.testsPerFile > 1:
		return e.scope.pool.Grow(ctx, 4*inputsPerBatch)
	case len(p.Validators) > 0 && e.solver.refused > e.solver.solved:
		return e.scope.pool.Grow(ctx, inputsPerBatch/4)
	}
	return e.scope.pool.Grow(ctx, inputsPerBatch)
}

// addGenerated runs the generators some number of times.
func (e *explorer) addGenerated(ctx context.Context, times int) error {
	const mostOfOneInput = 8
	inputs := make([][]byte, times)
	_, err := e.run.engine.Each(ctx, len(inputs), func(ctx context.Context, i int) (_ bool, err error) {
		inputs[i], err = e.generated.At(ctx, e.rounds+i)
		return false, err
	})
	if err != nil {
		return err
	}
	e.rounds += len(inputs)
	var tests, oversized [][]byte
	for _, input := range inputs {
		if len(input) > pool.MaxTestBytes {
			oversized = append(oversized, input)
		} else if input != nil {
			tests = append(tests, splitTests(ctx, e.scope.prepared.Problem.Format, input, mostOfOneInput)...)
		}
	}
	if err := e.scope.pool.AddInputs(ctx, tests); err != nil {
		return err
	}
	return e.keepOversized(ctx, oversized)
}

// keepOversized keeps the first of the generators' long inputs, as far as a bound on their total length allows.
func (e *explorer) keepOversized(ctx context.Context, inputs [][]byte) error {
	const mostInputs, mostBytes = 100, 32 << 20
	room := mostBytes
	for _, kept := range e.scope.oversized {
		room -= len(kept.Input)
	}
	fitting := 0
	for fitting < len(inputs) && len(e.scope.oversized)+fitting < mostInputs && len(inputs[fitting]) <= room {
		room -= len(inputs[fitting])
		fitting++
	}
	solved, err := e.run.solveAll(ctx, e.scope, inputs[:fitting])
	for _, one := range lists.Filter(solved, SolvedInput.exists) {
		e.scope.oversized = append(e.scope.oversized, e.scope.newProposal(Largest, "a long input of the generator", one))
	}
	return err
}
