// Package harden proposes new cases that fail wrong programs, and finds wrong programs that a problem's cases accept.
//
// People write other algorithms than the reference and misread the statement, so most new cases are chosen without
// any wrong program: they are as unlike each other as the format allows. Wrong programs then show what is still missing.
//
// [Run] takes these steps in order, and collects what they find in a [Result]:
//
//  1. It builds the accepted solutions and times them on the cases (accepted.go).
//  2. It makes a scope of each group, or else one of the whole problem (scope.go), and fills a pool of small tests
//     for each (explore.go, poolsolver.go, package pool).
//  3. It proposes the largest input of each shape (largest.go, largestplan.go), spends the rest of the budget on the
//     tests of the pools that differ most (varied.go, package selection), and adds any that a bound needs (bounds.go).
//  4. It lists the suspects, which are the programs that may be wrong: the known-bad solutions, any programs that
//     the user names, and mutants of the accepted solutions (suspects.go).
//  5. A tester runs each suspect on the cases (kill.go). In each scope whose cases the suspect passes, it looks for
//     a witness, which is a valid input on which the suspect is wrong (witness.go).
//  6. A suspect with a witness is a gap in the cases. Unless a proposal fails it, a recorder proposes the witness in
//     place of the least useful proposal (record.go).
//  7. The suspects that have no witness yet get a longer search (longer.go). search.go takes these last three steps.
//
// Every new case goes through the proposer, which checks that all the accepted solutions pass it (propose.go).
//
// The order and the amount of all work follow from the seed, so the clock decides only how far a run gets
// (stages.go, random.go).
package harden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Options says what to try and for how long.
type Options struct {
	Seed     uint64
	Duration time.Duration
	// Started is when the Duration began. If it is zero, the Duration begins with the run.
	Started time.Time
	// Cases is the most cases to propose. If it is 0, the limit is DefaultCases, and the cases that earlier runs have
	// saved count toward it unless a new case closes a gap or reaches a bound.
	Cases int
	// Inputs is how many small inputs to make and choose from.
	Inputs int
	// Mutants is the most mutants to try. A negative number means all of them.
	Mutants int
	// Group, if set, is the only group to harden.
	Group *problem.Group
	// Against lists more programs that may be wrong.
	Against []Program
	// HasOtherReference says that the reference was named for this run. It may be a brute force that cannot pass every case.
	HasOtherReference bool
}

// These are the usual values of the Options.
const (
	DefaultCases  = 50
	DefaultInputs = 4000
)

// Program is a program that the user names.
type Program struct {
	Name string
	// Student is who handed the program in, if that is known.
	Student string
	Source  program.Source
}

// Run hardens a problem whose time limit is known. If the time runs out or ctx is cancelled, it returns what it
// has found so far.
func Run(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options) (*Result, error) {
	start := cmp.Or(options.Started, time.Now())
	limited, cancel := context.WithDeadline(ctx, start.Add(options.Duration))
	defer cancel()

	r := &run{engine: e, options: options, result: &Result{Seed: options.Seed, MostProposals: cmp.Or(options.Cases, DefaultCases)}}
	result := r.result
	result.MayBeInvalid = p.MayMakeInvalidInputs()
	result.storesInputs = p.GuessesInputs() || options.HasOtherReference
	err := r.takeSteps(limited, p)
	result.Elapsed = time.Since(start)
	if limited.Err() == nil {
		if err != nil {
			r.noteCutShort()
		}
		return result, err
	}
	if r.stage == stagePreparing && ctx.Err() == nil {
		return result, stress.NothingTriedError("the solutions were built and judged")
	}
	r.noteCutShort()
	result.Interrupted = ctx.Err() != nil
	return result, nil
}

// run is what the steps of one Run share. They add to the result as they go, so that it is of use wherever they stop.
type run struct {
	engine  *engine.Engine
	options Options
	result  *Result
	stage   string

	// prepared is the whole problem, with all its cases.
	prepared *engine.Prepared
	accepted []*acceptedSolution
	scopes   []*scope
	proposer *proposer
}

// takeSteps takes the steps that the package comment lists.
func (r *run) takeSteps(ctx context.Context, p *problem.Problem) error {
	if err := r.prepare(ctx, p); err != nil {
		return err
	}
	defer r.noteUnanswered()
	others := listOthers(r.prepared.Problem.Solutions, r.options.Against)
	mutants, err := listMutants(ctx, r.prepared.Builder, r.accepted, r.result)
	if err != nil {
		return err
	}
	r.result.Others.Untried = len(others)
	r.result.Mutants.Untried = len(mutants)
	mutants = sampleMutants(mutants, r.options.Seed, r.options.Mutants)
	r.result.MutantsWanted = len(mutants)

	if err := r.proposeCases(ctx); err != nil {
		return err
	}
	return newSearch(ctx, r).trySuspects(ctx, others, mutants)
}

// prepare readies the problem with all its cases. It fails if the problem cannot make and judge new inputs.
func (r *run) prepare(ctx context.Context, p *problem.Problem) error {
	r.startStage(stagePreparing, 1)
	if err := stress.RequireReference(p); err != nil {
		return err
	}
	cases, err := p.Select(nil)
	if err != nil {
		return err
	}
	r.prepared, err = r.engine.Prepare(ctx, p, engine.PrepareOptions{Cases: cases})
	if err != nil {
		return err
	}
	if r.prepared.Fault != nil {
		return r.prepared.Fault
	}
	r.scopes, err = newScopes(ctx, r.prepared, r.options)
	if err != nil {
		return err
	}
	r.accepted, err = timeAcceptedSolutions(ctx, r.prepared, r.options, r.result)
	r.proposer = &proposer{prepared: r.prepared, accepted: r.accepted, result: r.result}
	return err
}

// proposeCases spends the budget of cases without running any suspect.
func (r *run) proposeCases(ctx context.Context) error {
	if err := r.explore(ctx); err != nil {
		return err
	}
	budget := r.options.Cases
	if budget == 0 {
		saved := r.countSavedCases()
		r.noteSavedCases(saved)
		budget = max(DefaultCases-saved, 0)
	}
	if err := r.proposeLargest(ctx, budget); err != nil {
		return err
	}
	r.startStage(stageChoosing, 1)
	if err := r.proposeVaried(ctx, budget); err != nil {
		return err
	}
	defer r.proposer.noteTooSlow()
	return r.proposeBounds(ctx)
}

// countSavedCases counts the cases that earlier runs have saved for the scopes. Unless the user has set a number, they
// count toward the budget, so that to harden a problem twice does not double its cases.
func (r *run) countSavedCases() int {
	return lists.Count(r.prepared.Cases, func(c problem.Case) bool {
		counts := slices.ContainsFunc(r.scopes, func(s *scope) bool { return s.counts(c.Groups) })
		return counts && slices.Contains(strings.Split(c.Name, "/"), problem.HardenedSet)
	})
}

func (r *run) noteSavedCases(saved int) {
	if saved > 0 {
		message := fmt.Sprintf("the set %s has %s already, of the usual %d", problem.HardenedSet, text.Count(saved, "case"), DefaultCases)
		r.result.note(message, "--cases N proposes N more")
	}
}
