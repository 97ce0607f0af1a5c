package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// searchLongerForMutants tries mutants on the reserves, and then on the large proposals.
func (s *search) searchLongerForMutants(ctx context.Context, doubtful []*outcome) error {
	if err := s.tryReserves(ctx, doubtful); err != nil {
		return err
	}
	return s.tryAll(ctx, doubtful, func(_ *outcome, within *scope) []*Proposal { return s.tester.proposed[within] })
}

// searchLongerForOthers uses all the time that is left on programs that people wrote. After the reserves and the largest
// input of every shape, each gets the search that "gavel stress" makes.
func (s *search) searchLongerForOthers(ctx context.Context, doubtful []*outcome) error {
	err := s.withinShare(ctx, longerStepShare, func(ctx context.Context) error { return s.tryReserves(ctx, doubtful) })
	if err != nil {
		return err
	}
	err = s.withinShare(ctx, longerStepShare, func(ctx context.Context) error { return s.tryEveryShape(ctx, doubtful) })
	if err != nil {
		return err
	}
	// A known-bad solution that fails some group is mostly meant to pass the others.
	return s.stressAll(ctx, lists.Filter(doubtful, func(o *outcome) bool { return !o.isKnownBad || !o.killed }))
}

// tryAll tries each suspect that is still in doubt on some candidates, and records the witnesses.
func (s *search) tryAll(ctx context.Context, doubtful []*outcome, candidatesOf func(*outcome, *scope) []*Proposal) error {
	doubtful = lists.Filter(doubtful, func(o *outcome) bool { return len(o.openTrials()) > 0 })
	try := func(ctx context.Context, o *outcome) (*outcome, error) { return o.findWitnesses(ctx, candidatesOf) }
	record := func(_ context.Context, o *outcome) error { return s.recorder.recordWitnesses(s.recording, o) }
	return inOrder(ctx, s.engine, doubtful, try, record, s.startStage(stageSearchingLonger, len(doubtful)))
}

// firstChunk is how many inputs of a reserve every suspect gets before any gets more.
const firstChunk = 30

// tryReserves tries ever more of the reserves, so that every suspect gets the most promising inputs before any gets
// the rest. A suspect is not run again on an input that it has passed.
func (s *search) tryReserves(ctx context.Context, doubtful []*outcome) error {
	longest := slices.Max(lists.Map(s.scopes, func(within *scope) int { return len(within.reserve) }))
	for end := firstChunk; ; end *= 3 {
		start := func(_ *outcome, within *scope) []*Proposal { return within.reserve[:min(end, len(within.reserve))] }
		err := s.tryAll(ctx, doubtful, start)
		if err != nil || end >= longest {
			return err
		}
	}
}

// tryEveryShape makes the largest input of each shape on its own, which the budget may have had no room for.
func (s *search) tryEveryShape(ctx context.Context, doubtful []*outcome) error {
	random := newRandom(s.options.Seed, everyShapeStream)
	for _, within := range slices.Backward(s.scopes) {
		if within.prepared.Problem.Format == nil {
			continue
		}
		if err := s.tryShapesOf(ctx, &largestMaker{run: s.run, scope: within, random: random}, doubtful); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) tryShapesOf(ctx context.Context, maker *largestMaker, doubtful []*outcome) error {
	planned := newLargestPlanner(maker.scope.prepared.Problem.Format).eachShape()
	for chunk := range slices.Chunk(planned, largeAtOnce) {
		if !slices.ContainsFunc(openTrialsOf(doubtful), func(t *trial) bool { return t.scope == maker.scope }) {
			break
		}
		candidates, err := maker.candidatesFor(ctx, chunk)
		if err != nil {
			return err
		}
		ofThisScope := func(_ *outcome, within *scope) []*Proposal {
			return lists.Filter(candidates, func(candidate *Proposal) bool { return candidate.scope == within })
		}
		if err := s.tryAll(ctx, doubtful, ofThisScope); err != nil {
			return err
		}
		for _, o := range doubtful {
			clear(o.passed) // This lets go of the large inputs.
		}
	}
	return nil
}

func openTrialsOf(outcomes []*outcome) []*trial {
	return slices.Concat(lists.Map(outcomes, (*outcome).openTrials)...)
}

// stressAll gives each open trial an equal share of the time that is left, but no less than is of use.
func (s *search) stressAll(ctx context.Context, doubtful []*outcome) error {
	const leastTime = 100 * time.Millisecond
	left := len(openTrialsOf(doubtful))
	stepDone := s.startStage(stageStressing, left)
	for _, o := range doubtful {
		for _, t := range o.openTrials() {
			s.isInLastStressTest = left == 1
			duration := max(time.Until(afterShare(ctx, 1/float64(left))), leastTime)
			err := s.result.withoutFault(s.stress(ctx, o, t, duration))
			recordErr := s.recorder.recordWitnesses(s.recording, o)
			if err != nil || recordErr != nil {
				return cmp.Or(recordErr, err)
			}
			left--
			stepDone()
		}
	}
	return nil
}

// stress runs the search of "gavel stress" on a suspect, or that for slow inputs if it is expected to be slow.
// What that finds becomes the trial's witness.
func (s *search) stress(ctx context.Context, o *outcome, t *trial, duration time.Duration) error {
	find := stress.Search
	if o.expectSlow {
		find = stress.SearchSlow
	}
	options := stress.Options{Seed: s.options.Seed, Duration: duration, Started: time.Now(), SkipsShrinking: true, Answerer: t.scope.answerer}
	found, err := find(ctx, t.scope.prepared, o.program, options)
	if errors.Is(err, stress.ErrNothingTried) {
		return nil // Only this search's share of the time is up, so the run goes on.
	}
	if found == nil || !found.Found() {
		return err
	}
	solved, _, err := t.scope.solve(s.recording, found.Example.Input)
	if err != nil {
		return err
	}
	if !solved.exists() {
		message := fmt.Sprintf("%s gets %s on an input that the reference cannot answer, so no case was made of it", o.Name, found.Example.Verdict)
		s.result.warn(message, `"gavel stress" shows such an input`)
		return nil
	}
	t.setWitness(t.scope.newProposal(Witness, "", solved), found.Example.Result)
	return o.shrink(ctx, t)
}
