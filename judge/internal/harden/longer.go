package harden

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

// searchLongerForMutants tries mutants on the rest of the reserves, and then on the large proposals.
func (s *search) searchLongerForMutants(ctx context.Context, doubtful []*outcome) error {
	if err := s.tryReserves(ctx, stageSearchingLonger, doubtful); err != nil {
		return err
	}
	return s.tryAll(ctx, stageSearchingLonger, doubtful, func(_ *outcome, part *scope) []*Proposal { return s.tester.proposed[part] })
}

// searchLongerForOthers uses all the time that is left on programs that people wrote. After the reserves and the largest
// input of every shape, each gets the search that "gavel stress" makes.
func (s *search) searchLongerForOthers(ctx context.Context, doubtful []*outcome) error {
	const shareOfEach = 0.4
	for _, try := range []func(context.Context, string, []*outcome) error{s.tryReserves, s.tryEveryShape} {
		_, err := interrupt.RunUntil(ctx, afterShare(ctx, shareOfEach), func(ctx context.Context) error {
			return try(ctx, stageStressing, doubtful)
		})
		if err != nil {
			return err
		}
	}
	return s.stressAll(ctx, doubtful)
}

func stillInDoubt(outcomes []*outcome) []*outcome {
	return lists.Filter(outcomes, func(o *outcome) bool { return len(o.openTrials()) > 0 })
}

// tryAll tries each suspect that is still in doubt on some candidates, and records the witnesses.
func (s *search) tryAll(ctx context.Context, stage string, doubtful []*outcome, candidatesOf func(*outcome, *scope) []*Proposal) error {
	doubtful = stillInDoubt(doubtful)
	try := func(ctx context.Context, o *outcome) (*outcome, error) { return o.findWitnesses(ctx, candidatesOf) }
	record := func(_ context.Context, o *outcome) error { return s.recorder.recordWitnesses(s.recording, o) }
	return inOrder(ctx, s.engine, doubtful, try, record, s.startStage(stage, len(doubtful)))
}

// firstStretch is how many inputs of a reserve every suspect gets before any gets more.
const firstStretch = 30

// tryReserves goes through the reserves in ever longer stretches, so that every suspect gets the most promising inputs
// before any gets the rest. A suspect is not run again on an input that it has passed.
func (s *search) tryReserves(ctx context.Context, stage string, doubtful []*outcome) error {
	longest := slices.Max(lists.Map(s.scopes, func(part *scope) int { return len(part.reserve) }))
	for end := firstStretch; end/3 < longest; end *= 3 {
		stretch := func(_ *outcome, part *scope) []*Proposal { return part.reserve[:min(end, len(part.reserve))] }
		if err := s.tryAll(ctx, stage, doubtful, stretch); err != nil {
			return err
		}
	}
	return nil
}

// tryEveryShape makes the largest input of each shape on its own, which the budget may have had no room for.
func (s *search) tryEveryShape(ctx context.Context, stage string, doubtful []*outcome) error {
	const atOnce = 4
	random := newRandom(s.options.Seed, everyShapeStream)
	for _, part := range slices.Backward(s.scopes) {
		f := part.prepared.Problem.Format
		if f == nil {
			continue
		}
		maker := &largestMaker{run: s.run, scope: part, random: random}
		for chunk := range slices.Chunk(newLargestPlanner(f).eachShape(), atOnce) {
			if !slices.ContainsFunc(openTrialsOf(doubtful), func(t *trial) bool { return t.scope == part }) {
				break
			}
			candidates, err := maker.make(ctx, chunk)
			if err != nil {
				return err
			}
			ofThisScope := func(_ *outcome, other *scope) []*Proposal {
				return lists.Filter(candidates, func(candidate *Proposal) bool { return candidate.scope == other })
			}
			if err := s.tryAll(ctx, stage, doubtful, ofThisScope); err != nil {
				return err
			}
			for _, o := range doubtful {
				clear(o.passed) // This lets go of the large inputs.
			}
		}
	}
	return nil
}

func openTrialsOf(outcomes []*outcome) []*trial {
	return slices.Concat(lists.Map(outcomes, (*outcome).openTrials)...)
}

// stressAll gives each open trial an equal share of the time that is left, but no less than is of use.
func (s *search) stressAll(ctx context.Context, doubtful []*outcome) error {
	const leastTime = 500 * time.Millisecond
	left := len(openTrialsOf(doubtful))
	stepDone := s.startStage(stageStressing, left)
	for _, o := range doubtful {
		for _, t := range o.openTrials() {
			duration := max(time.Until(afterShare(ctx, 1/float64(left))), leastTime)
			searchErr := s.stress(ctx, o, t, duration)
			if t.witness != nil {
				if err := s.answerWitness(s.recording, o, t); err != nil {
					return err
				}
			}
			if searchErr != nil {
				return searchErr
			}
			left--
			stepDone()
		}
	}
	return nil
}

// stress runs the search of "gavel stress" on a suspect, or that for slow inputs if it is expected to be slow.
func (s *search) stress(ctx context.Context, o *outcome, t *trial, duration time.Duration) error {
	find := stress.Search
	if o.expectSlow {
		find = stress.SearchSlow
	}
	options := stress.Options{Seed: s.options.Seed, Duration: duration, Started: time.Now()}
	found, err := find(ctx, t.scope.prepared, o.program, options)
	if found != nil && found.Found() {
		t.setWitness(t.scope.newProposal(witnessName, "", SolvedInput{Input: found.Example.Input}), found.Example.Result)
	}
	if errors.Is(err, stress.ErrNothingTried) {
		return nil // Only this search'part share of the time is up, so the run goes on.
	}
	return err
}

// answerWitness gives a witness that a stress search has found its answer, and records it.
func (s *search) answerWitness(ctx context.Context, o *outcome, t *trial) (err error) {
	input := t.witness.Input
	t.witness.SolvedInput, err = solve(ctx, t.scope.prepared, input)
	if err != nil && ctx.Err() == nil {
		return err
	}
	t.witness.Input = input
	return s.recorder.recordWitnesses(ctx, o)
}
