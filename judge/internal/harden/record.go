package harden

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// recorder adds the outcomes of suspects to the Result, one at a time, and proposes a case for each gap.
type recorder struct {
	*proposer
	tester *tester
	// seen holds the built programs of the accepted solutions and of the suspects recorded so far.
	seen map[store.Digest]bool
	// undecided lists the suspects that get a longer search.
	undecided []*outcome
}

func newRecorder(tester *tester, proposer *proposer) *recorder {
	seen := map[store.Digest]bool{}
	for _, solution := range proposer.accepted {
		seen[solution.artifact] = true
	}
	return &recorder{tester: tester, proposer: proposer, seen: seen}
}

// record adds a suspect that was tested for the first time.
func (r *recorder) record(ctx context.Context, o *outcome) error {
	status := o.status(r.seen[o.artifact])
	r.result.count(o, status)
	r.result.MutantsReached = max(r.result.MutantsReached, o.place)
	r.seen[o.artifact] = true
	switch status {
	case statusUndecided:
		r.undecided = append(r.undecided, o)
		r.result.Undecided = append(r.result.Undecided, o.Suspect)
	case statusGap:
		return r.addGap(ctx, o)
	}
	return nil
}

// recordLongerSearch turns an undecided suspect into a gap, if the longer search has found a witness.
func (r *recorder) recordLongerSearch(ctx context.Context, o *outcome) error {
	if !o.witness.exists() {
		return nil
	}
	r.result.Undecided = slices.DeleteFunc(r.result.Undecided, func(s Suspect) bool { return s == o.Suspect })
	if o.isMutant() {
		r.result.Tally.Undecided--
		r.result.Tally.Gaps++
	}
	return r.addGap(ctx, o)
}

// addGap adds a suspect that has a witness. It does so even if it is stopped before it can close the gap.
func (r *recorder) addGap(ctx context.Context, o *outcome) error {
	err := r.closeGap(ctx, o)
	r.result.Gaps = append(r.result.Gaps, Gap{Suspect: o.Suspect, Result: o.failure, Witness: o.witness.Input, ClosedBy: o.closedBy})
	if o.closedBy != noProposal {
		r.result.Proposals[o.closedBy].Closes++
	}
	return err
}

// closeGap proposes the witness of a suspect, unless a proposal already fails the suspect.
func (r *recorder) closeGap(ctx context.Context, o *outcome) error {
	// The witnesses of earlier gaps come after the explorer's proposals, which the tester has tried already.
	explored := len(r.tester.explored)
	newestFirst := slices.Backward(r.result.Proposals[explored:])
	if err := r.tester.tryProposals(ctx, o, newestFirst, explored); err != nil {
		return err
	}
	if o.isWorthShrinking(len(r.result.Gaps)) {
		if err := r.tester.shrinkWitness(ctx, o); err != nil {
			return err
		}
	}
	if o.closedBy != noProposal {
		return nil
	}
	why := describeGap(o.Suspect, o.failure.Verdict)
	added, err := r.propose(ctx, Proposal{Name: witnessName, Why: why, SolvedInput: o.witness})
	if added {
		o.closedBy = len(r.result.Proposals) - 1
	}
	return err
}

// isWorthShrinking reports whether to shrink the witness of a gap, given how many gaps come before it. A witness
// is shrunk if it is to be proposed, or if it is to be shown and is cheap to shrink. That of a TLE never is,
// because every step would take the whole time limit.
func (o *outcome) isWorthShrinking(earlierGaps int) bool {
	if o.failure.Verdict == problem.TimeLimit {
		return false
	}
	return o.closedBy == noProposal || (earlierGaps < GapsShown && isSmall(o.witness.Input))
}

// describeGap returns the reason for proposing the witness of a suspect.
func describeGap(s Suspect, verdict problem.Verdict) string {
	why := fmt.Sprintf("%s gets %s here", s.Name, verdict)
	if change := s.Change; change != nil {
		why += fmt.Sprintf(" if line %d of %s is: %s", change.Pos.Line, filepath.Base(change.Pos.File), change.After)
	}
	return why
}
