package harden

import (
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// search takes the suspects through their trials, and shares out the time among them.
type search struct {
	*run
	tester   *tester
	recorder *recorder
	// recording is the context of the whole run. A gap that a stage has found is closed even if the stage's time is up.
	recording context.Context
	// isInLastStressTest says that the last stress test has begun. That has no end of its own, so to run out of time in it
	// leaves nothing unfinished.
	isInLastStressTest bool
}

func newSearch(ctx context.Context, r *run) *search {
	return &search{run: r, tester: newTester(r.prepared, r.scopes, r.result.Proposals), recorder: newRecorder(r.proposer), recording: ctx}
}

// trySuspects stops searching a little before the time is up, so that the last gaps can still be closed.
func (s *search) trySuspects(ctx context.Context, others, mutants []suspect) error {
	timedOut, err := interrupt.RunUntil(ctx, afterShare(ctx, searchingShare), func(ctx context.Context) error {
		return s.tryInTurn(ctx, others, mutants)
	})
	if timedOut && !s.isInLastStressTest {
		s.noteCutShort()
	}
	return err
}

// tryInTurn tests the programs that people wrote first, since they matter more than mutants. If some of them are
// still in doubt after that, the mutants leave time for their longer search, and more if they pass all the cases.
func (s *search) tryInTurn(ctx context.Context, others, mutants []suspect) error {
	doubtful, err := s.testAll(ctx, stageTrying, others)
	if err != nil {
		return err
	}
	if len(doubtful) == 0 {
		return s.tryMutants(ctx, mutants)
	}
	share := mutantsBesideDoubtful
	if slices.ContainsFunc(doubtful, func(o *outcome) bool { return !o.killed }) {
		share = mutantsBesideUndecided
	}
	err = s.withinShare(ctx, share, func(ctx context.Context) error { return s.tryMutants(ctx, mutants) })
	if err != nil {
		return err
	}
	return s.searchLongerForOthers(ctx, doubtful)
}

func (s *search) tryMutants(ctx context.Context, mutants []suspect) error {
	var doubtful []*outcome
	err := s.withinShare(ctx, mutantStepShare, func(ctx context.Context) (err error) {
		doubtful, err = s.testAll(ctx, stageTryingMutants, mutants)
		return err
	})
	if err != nil {
		return err
	}
	if err := s.shrinkShownMutants(ctx); err != nil {
		return err
	}
	if s.result.Mutants.Tried() < len(mutants) {
		return nil
	}
	err = s.withinShare(ctx, mutantStepShare, func(ctx context.Context) error { return s.searchLongerForMutants(ctx, doubtful) })
	if err != nil {
		return err
	}
	return s.shrinkShownMutants(ctx)
}

// shrinkShownMutants leaves nothing unfinished if it is cut short, since some witnesses are then only longer than they need be.
func (s *search) shrinkShownMutants(ctx context.Context) error {
	_, err := interrupt.RunUntil(ctx, afterShare(ctx, shrinkingShare), s.recorder.shrinkShownMutants)
	return err
}

// testAll tests and records some suspects, and returns those that need a longer search.
func (s *search) testAll(ctx context.Context, stage string, suspects []suspect) ([]*outcome, error) {
	record := func(_ context.Context, o *outcome) error { return s.recorder.record(s.recording, o) }
	err := inOrder(ctx, s.engine, suspects, s.tester.test, record, s.startStage(stage, len(suspects)))
	return s.recorder.takeDoubtful(), err
}
