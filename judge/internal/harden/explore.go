package harden

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// explorer proposes the cases that the format and the reference's answers call for. It runs no suspects.
type explorer struct {
	*proposer
	format   *format.Format
	options  Options
	coverage *coverage
	random   *rand.Rand
	// stepDone reports that one more of the explorerSteps is done.
	stepDone func()
}

func newExplorer(proposer *proposer, options Options, stepDone func()) *explorer {
	f := proposer.prepared.Problem.Format
	return &explorer{
		proposer: proposer,
		format:   f,
		options:  options,
		coverage: newCoverage(f),
		random:   newRandom(options.Seed, explorerStream),
		stepDone: stepDone,
	}
}

// The search for rare answers works in batches. The files of a batch are answered in parallel, and the next
// batch builds on what they showed.
const (
	searchBatches = 24
	filesPerBatch = 32
)

// explorerSteps counts one step for each batch, one for the large inputs, and one for the bounds.
const explorerSteps = searchBatches + 2

// explore finds out what the cases cover, and proposes what they lack.
func (e *explorer) explore(ctx context.Context) error {
	search, err := e.newAnswerSearch(ctx)
	if err != nil {
		return err
	}
	if err := e.readCases(ctx, search.table); err != nil {
		return err
	}
	if e.prepared.Problem.NeedsAnswers() {
		if err := e.searchAnswers(ctx, search); err != nil {
			return err
		}
	}
	for _, file := range planRareFiles(search.table) {
		if err := e.offerFile(ctx, file); err != nil {
			return err
		}
	}
	if !search.testsAreSmall {
		if err := e.proposeVaried(ctx); err != nil {
			return err
		}
	}
	if err := e.proposeLargest(ctx); err != nil {
		return err
	}
	e.stepDone()
	return e.proposeBounds(ctx)
}

// newAnswerSearch returns a search with an empty table. If a file may hold many tests, it has the reference answer
// a sample file, to see whether the answer can be split among the tests.
func (e *explorer) newAnswerSearch(ctx context.Context) (*answerSearch, error) {
	const maxTestsPerFile = 200
	seed := e.options.Seed
	table := newAnswerTable(min(max(e.format.MaxTests(), 1), maxTestsPerFile))
	search := &answerSearch{format: e.format, table: table, random: newRandom(seed, answerSearchStream)}
	if table.testsPerFile == 1 {
		return search, nil
	}

	sample, err := e.fromRecipe(ctx, generate.Options{Seed: seed, Scale: 3, Tests: min(table.testsPerFile, 5)})
	if err != nil {
		return nil, err
	}
	sampleTests := table.classify(ctx, e.format, sample.SolvedInput)
	if len(sampleTests) < 2 {
		table.testsPerFile = 1
	}
	largest, err := generate.Input(ctx, e.format, generate.Options{Seed: seed, Tests: 1, Pins: generate.LargestPins(e.format)})
	search.testsAreSmall = err == nil && len(largest) <= maxExampleBytes
	return search, nil
}

// readCases adds the problem's cases to the coverage and to the table.
func (e *explorer) readCases(ctx context.Context, table *answerTable) error {
	for _, c := range e.prepared.Cases {
		if err := ctx.Err(); err != nil {
			return err
		}
		input, err := c.Input.WithContext(ctx).ReadAll()
		if err != nil {
			return err
		}
		answer, err := c.Answer.WithContext(ctx).ReadAll()
		if err != nil {
			return err
		}
		solved := SolvedInput{Input: input, Answer: answer}
		e.coverage.add(ctx, solved)
		for _, test := range table.classify(ctx, e.format, solved) {
			table.add(test, true)
		}
	}
	return nil
}

// searchAnswers runs the search for rare answers. It takes at most a third of the run's time, so that a slow
// reference leaves some for the suspects.
func (e *explorer) searchAnswers(ctx context.Context, search *answerSearch) error {
	timedOut, err := interrupt.RunUntil(ctx, time.Now().Add(e.options.Duration/3), func(ctx context.Context) error {
		for range searchBatches {
			if err := e.answerBatch(ctx, search); err != nil {
				return err
			}
			e.stepDone()
		}
		return nil
	})
	if timedOut {
		e.result.warnf(diag.Pos{}, "the search for rare answers was cut short, so the seed may not repeat this run")
	}
	return err
}

// answerBatch has the reference answer one batch of files. The search learns from them in the order in which they
// were drafted, so that it does not depend on the number of jobs.
func (e *explorer) answerBatch(ctx context.Context, search *answerSearch) error {
	const maxFileBytes = 1 << 20
	drafts := search.draftBatch(ctx, filesPerBatch)
	solved := make([]SolvedInput, len(drafts))
	_, err := e.prepared.Engine.Each(ctx, len(drafts), func(ctx context.Context, i int) (_ bool, err error) {
		input := drafts[i].input
		if input != nil && len(input) <= maxFileBytes {
			solved[i], err = solveIfValid(ctx, e.prepared, input)
		}
		return false, err
	})
	if err != nil {
		return err
	}
	for i, d := range drafts {
		if solved[i].exists() {
			search.learn(ctx, d, solved[i].Answer)
		}
	}
	return nil
}

// offerFile proposes a file of tests. If the file is invalid, or too hard for an accepted solution, it tries each
// half in its place.
func (e *explorer) offerFile(ctx context.Context, file plannedFile) error {
	proposed, err := e.offerWholeFile(ctx, file)
	if err != nil {
		return err
	}
	if proposed || len(file.tests) == 1 {
		return nil
	}
	middle := len(file.tests) / 2
	half := file
	half.tests = file.tests[:middle]
	if err := e.offerFile(ctx, half); err != nil {
		return err
	}
	if file.repetitive {
		return nil
	}
	half.tests = file.tests[middle:]
	return e.offerFile(ctx, half)
}

func (e *explorer) offerWholeFile(ctx context.Context, file plannedFile) (proposed bool, err error) {
	input, ok, err := check.Join(ctx, e.format, file.tests)
	if !ok {
		return false, err
	}
	solved, err := solveIfValid(ctx, e.prepared, input)
	if err != nil {
		return false, err
	}
	return e.offer(ctx, file.name, file.why, Proposal{SolvedInput: solved})
}

// offer gives a proposal its name and reason and passes it to the proposer, unless it has no input. It reports
// whether the input is now among the proposals, which it may have been before.
func (e *explorer) offer(ctx context.Context, name, why string, p Proposal) (proposed bool, err error) {
	if !p.exists() {
		return false, nil
	}
	if slices.ContainsFunc(e.result.Proposals, func(known Proposal) bool { return bytes.Equal(known.Input, p.Input) }) {
		return true, nil
	}
	p.Name = name
	p.Why = why
	proposed, err = e.propose(ctx, p)
	if proposed {
		e.coverage.add(ctx, p.SolvedInput)
	}
	return proposed, err
}

// offerRecipe is offer for the input that a recipe makes.
func (e *explorer) offerRecipe(ctx context.Context, name, why string, recipe generate.Options) (proposed bool, err error) {
	proposal, err := e.fromRecipe(ctx, recipe)
	if err != nil {
		return false, err
	}
	return e.offer(ctx, name, why, proposal)
}

// fromRecipe makes a valid input and its answer. The proposal has no input if the recipe's pins cannot be met.
func (e *explorer) fromRecipe(ctx context.Context, recipe generate.Options) (Proposal, error) {
	input, err := e.prepared.Inputs().Generate(ctx, problem.Recipe{Options: recipe})
	_, impossible := errors.AsType[*diag.Error](err)
	if impossible && len(recipe.Pins) > 0 {
		return Proposal{}, nil
	}
	if err != nil {
		return Proposal{}, err
	}
	solved, err := solve(ctx, e.prepared, input)
	if err != nil {
		return Proposal{}, err
	}
	return Proposal{SolvedInput: solved, Recipe: &recipe}, nil
}
