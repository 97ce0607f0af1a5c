// Package harden finds wrong programs that a problem's cases accept, and proposes new cases that fail them.
//
// [Run] takes these steps in order, and collects what they find in a [Result]:
//
//  1. It builds the accepted solutions and times them on the cases (accepted.go).
//  2. It lists the suspects, which are the programs that may be wrong: the known-bad solutions, any programs that
//     the user names, and mutants of the accepted solutions (suspects.go).
//  3. If the problem has a format, an explorer proposes the cases that are missing whatever the suspects do
//     (explore.go). Some have rare kinds of answer (answertable.go, answersearch.go, rare.go). The others have
//     varied values, the largest sizes, or a bound that no case reaches (extremes.go, coverage.go).
//  4. A tester runs each suspect on the cases (kill.go). A suspect that fails one is killed. For each of the
//     others it looks for a witness, which is a valid input on which the suspect is wrong (witness.go).
//  5. A suspect with a witness is a gap in the cases. A recorder shrinks the witness and proposes it, unless an
//     earlier proposal closes the gap by failing that suspect too (record.go).
//  6. The suspects that are still undecided get a longer search for a witness.
//
// Every new case goes through the proposer, which checks that all the accepted solutions pass it (propose.go).
//
// The order and the amount of all work follow from the seed, so the clock decides only how far a run gets.
package harden

import (
	"context"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// Options says what to try and for how long.
type Options struct {
	Seed     uint64
	Duration time.Duration
	// Mutants is the most mutants to try. A negative number means all of them.
	Mutants int
	// Against lists more programs that may be wrong.
	Against []program.Source
}

// These are the stages of a run, in the words that the user sees.
const (
	stagePreparing       = "preparing"
	stageExploring       = "exploring the extremes"
	stageTrying          = "trying programs"
	stageSearchingLonger = "searching longer for differences"
)

// Run hardens a problem whose time limit is known. If the time runs out or ctx is cancelled, it returns what it
// has found so far.
func Run(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options) (*Result, error) {
	start := time.Now()
	limited, cancel := context.WithTimeout(ctx, options.Duration)
	defer cancel()

	result := &Result{Seed: options.Seed}
	err := runSteps(limited, e, p, options, result)
	result.Elapsed = time.Since(start)
	if limited.Err() == nil {
		return result, err
	}
	if result.Unfinished == stagePreparing && ctx.Err() == nil {
		return result, stress.NothingTriedError("the solutions were built and judged")
	}
	result.Interrupted = ctx.Err() != nil
	result.NothingTried = !result.hasOutcome()
	return result, nil
}

// runSteps takes the steps that the package comment lists. It adds to the result as it goes, so that the result
// is of use wherever it stops.
func runSteps(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options, result *Result) error {
	startStage := func(name string, steps int) (stepDone func()) {
		result.Unfinished = name
		return e.StartStage(name, steps)
	}

	startStage(stagePreparing, 1)
	prepared, err := prepare(ctx, e, p)
	if err != nil {
		return err
	}
	inputs, err := newStressInputs(ctx, prepared, options.Seed)
	if err != nil {
		return err
	}
	accepted, err := timeAcceptedSolutions(ctx, prepared, result)
	if err != nil {
		return err
	}

	mutants, err := listMutants(ctx, accepted, result)
	if err != nil {
		return err
	}
	result.Tally.Untried = len(mutants)
	suspects := listOthers(prepared.Problem.Solutions, options.Against)
	suspects = append(suspects, sampleMutants(mutants, options.Seed, options.Mutants)...)
	result.suspects = len(suspects)

	proposer := &proposer{prepared: prepared, accepted: accepted, result: result}
	stageCutShort := ""
	if prepared.Problem.Format != nil {
		explorer := newExplorer(proposer, options, startStage(stageExploring, explorerSteps))
		timedOut, err := interrupt.RunUntil(ctx, exploringDeadline(ctx, len(suspects)), explorer.explore)
		if err != nil {
			return err
		}
		if timedOut {
			stageCutShort = stageExploring
			result.warnf(diag.Pos{}, "exploring the extremes was cut short, so the seed may not repeat this run")
		}
	}

	tester := &tester{
		prepared:   prepared,
		order:      newCaseOrder(len(prepared.Cases)),
		explored:   slices.Clone(result.Proposals),
		inputs:     inputs,
		slowSearch: stress.Options{Seed: options.Seed, Duration: options.Duration / 4},
	}
	recorder := newRecorder(tester, proposer)
	stepDone := startStage(stageTrying, len(suspects))
	if err := inOrder(ctx, e, suspects, tester.test, recorder.record, stepDone); err != nil {
		return err
	}

	stepDone = startStage(stageSearchingLonger, len(recorder.undecided))
	if err := inOrder(ctx, e, recorder.undecided, tester.searchLonger, recorder.recordLongerSearch, stepDone); err != nil {
		return err
	}
	result.Unfinished = stageCutShort
	return nil
}

// exploringDeadline is when exploring must end, so that the suspects get the last third of the time that ctx has left,
// however slow the largest inputs are to make. If there are no suspects it is zero, which means no deadline.
func exploringDeadline(ctx context.Context, suspects int) time.Time {
	if suspects == 0 {
		return time.Time{}
	}
	end, _ := ctx.Deadline() // Run always sets one.
	return end.Add(-time.Until(end) / 3)
}

// prepare readies a problem with all its cases. It fails if the problem cannot judge new inputs.
func prepare(ctx context.Context, e *engine.Engine, p *problem.Problem) (*engine.Prepared, error) {
	if err := stress.RequireReference(p); err != nil {
		return nil, err
	}
	cases, err := p.Select(nil)
	if err != nil {
		return nil, err
	}
	prepared, err := e.Prepare(ctx, p, engine.PrepareOptions{Cases: cases})
	if err != nil {
		return nil, err
	}
	if prepared.Fault != nil {
		return nil, prepared.Fault
	}
	return prepared, nil
}
