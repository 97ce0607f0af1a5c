package harden

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// recorder adds the outcomes of suspects to the Result, one at a time, and proposes a case for each gap.
type recorder struct {
	*proposer
	// seen holds the built programs of the accepted solutions and of the suspects recorded so far.
	seen map[store.Digest]bool
	// statuses holds the status under which each suspect is counted.
	statuses map[*outcome]status
	// doubtful lists the suspects that may need a longer search.
	doubtful []*outcome
	// shown lists the gaps whose witnesses are still to be shrunk.
	shown []shownGap
}

func newRecorder(proposer *proposer) *recorder {
	seen := map[store.Digest]bool{}
	for _, solution := range proposer.accepted {
		seen[solution.artifact] = true
	}
	return &recorder{proposer: proposer, seen: seen, statuses: map[*outcome]status{}}
}

// record adds a suspect that was tested for the first time.
func (r *recorder) record(ctx context.Context, o *outcome) error {
	status := o.status(r.seen[o.artifact])
	r.seen[o.artifact] = true
	r.statuses[o] = status
	r.result.count(o, status)
	r.result.MutantsReached = max(r.result.MutantsReached, o.place)
	if status == statusUndecided {
		r.result.Undecided = append(r.result.Undecided, o.Suspect)
	}
	if status == statusUnbuildable || status == statusDuplicate {
		return nil
	}
	// A mutant that has been caught in one group is not worth a longer search in another.
	if len(o.openTrials()) > 0 && (status == statusUndecided || !o.isMutant()) {
		r.doubtful = append(r.doubtful, o)
	}
	return r.recordWitnesses(ctx, o)
}

// takeDoubtful returns the suspects that were recorded since it was last called and need a longer search.
func (r *recorder) takeDoubtful() []*outcome {
	doubtful := r.doubtful
	r.doubtful = nil
	return doubtful
}

// recordWitnesses adds a gap for each witness of a recorded suspect that is new. It does so even if it is stopped
// before it can close the gap.
func (r *recorder) recordWitnesses(ctx context.Context, o *outcome) (err error) {
	for _, t := range o.trials {
		if t.witness == nil || t.isRecorded {
			continue
		}
		t.isRecorded = true
		r.result.noteFault(t.fault)
		if r.statuses[o] != statusGap {
			r.result.recount(o, r.statuses[o])
			r.statuses[o] = statusGap
			r.result.Undecided = slices.DeleteFunc(r.result.Undecided, func(s Suspect) bool { return s == o.Suspect })
		}
		var closing *Proposal
		if err == nil {
			closing, err = r.closeGap(ctx, o, t)
		}
		if r.joinEarlierGap(o, t, closing) {
			continue
		}
		r.addGap(o, t, closing, err != nil)
	}
	return err
}

// shownGap is a gap of a mutant that a report shows, by its index in the Result.
type shownGap struct {
	index   int
	outcome *outcome
	trial   *trial
}

// shrinkShownMutants makes the witnesses that a report shows small enough to read.
func (r *recorder) shrinkShownMutants(ctx context.Context) error {
	waiting := r.shown
	r.shown = nil
	for _, shown := range waiting {
		if err := shown.outcome.shrink(ctx, shown.trial); err != nil {
			return err
		}
		r.result.noteFault(shown.trial.fault)
		gap := &r.result.Gaps[shown.index]
		gap.Witness = shown.trial.shown
		gap.Result = shown.trial.failure
	}
	return nil
}

// joinEarlierGap adds the group of a trial to a gap of the same suspect that the same proposal closes, if there is one.
func (r *recorder) joinEarlierGap(o *outcome, t *trial, closing *Proposal) bool {
	at := slices.IndexFunc(r.result.Gaps, func(gap Gap) bool { return gap.Suspect == o.Suspect && gap.ClosedBy == closing })
	if at < 0 || closing == nil || t.scope.group == nil {
		return false
	}
	r.result.Gaps[at].Groups = append(r.result.Gaps[at].Groups, t.scope.group.Name)
	return true
}

func (r *recorder) addGap(o *outcome, t *trial, closing *Proposal, wasStopped bool) {
	if o.isMutant() && len(r.result.Gaps) < GapsShown && isSmall(t.shown) {
		r.shown = append(r.shown, shownGap{index: len(r.result.Gaps), outcome: o, trial: t})
	}
	gap := Gap{Suspect: o.Suspect, Result: t.failure, Witness: t.shown, ClosedBy: closing, WasStopped: wasStopped}
	if t.scope.group != nil {
		gap.Groups = []string{t.scope.group.Name}
	}
	r.result.Gaps = append(r.result.Gaps, gap)
	if closing != nil {
		closing.Closes++
	}
}

// closeGap returns a proposal that fails a suspect within the scope of a trial, or nil. If there is none yet, it
// proposes the witness. That of a mutant stays as it is, since a richer input fails more of the programs that
// have the same fault in another form. That of a person's program is the shrunk one, which shows them the fault.
func (r *recorder) closeGap(ctx context.Context, o *outcome, t *trial) (*Proposal, error) {
	proposals := t.scope.proposalsOf(r.result.Proposals)
	if slices.Contains(proposals, t.witness) {
		return t.witness, nil
	}
	// The tester has tried the first proposals, but not those that were made for earlier gaps.
	witnesses := lists.Filter(proposals, func(p *Proposal) bool { return p.Kind == Witness })
	closing, err := o.firstWitness(ctx, t.scope, witnesses)
	if closing != nil || err != nil {
		return closing, err
	}

	// The proposal is a copy, because other suspects may be running on the candidate.
	source := t.witness
	if t.smaller != nil {
		source = t.smaller
	}
	candidate := t.scope.newProposal(Witness, describeGap(o.Suspect, t.failure.Verdict), source.SolvedInput)
	candidate.Recipe = source.Recipe
	candidate.scope = source.scope
	return r.addOrReplace(ctx, candidate)
}

// describeGap returns the reason for proposing the witness of a suspect. It names no student, since the cases are kept.
func describeGap(s Suspect, verdict problem.Verdict) string {
	name := s.Name
	if s.Student != "" {
		name = "a student's program"
	}
	if change := s.Change; change != nil {
		return fmt.Sprintf("a mutant gets %s here, whose line %d of %s is: %s", verdict, change.Pos.Line, filepath.Base(change.Pos.File), change.After)
	}
	return fmt.Sprintf("%s gets %s here", name, verdict)
}
