package harden

import "cmp"

// status is what became of a suspect.
type status int

const (
	// statusUnbuildable is for a suspect that cannot be built.
	statusUnbuildable status = iota
	// statusDuplicate is for a mutant that builds to the same program as a solution or an earlier suspect.
	statusDuplicate
	// statusKilled is for a suspect that fails a case, and has no witness in a group whose cases it passes.
	statusKilled
	// statusGap is for a suspect that passes the cases, or those of a group, and has a witness there.
	statusGap
	// statusUndecided is for a suspect that passes the cases and has no witness.
	statusUndecided
)

// status says what became of a suspect, given whether the same built program was seen before.
func (o *outcome) status(seenBefore bool) status {
	switch {
	case o.buildError != nil:
		return statusUnbuildable
	case o.isMutant() && seenBefore:
		return statusDuplicate
	case o.hasWitness():
		return statusGap
	case o.killed:
		return statusKilled
	}
	return statusUndecided
}

// count adds a suspect to the figures of the result.
func (r *Result) count(o *outcome, s status) {
	tally := r.tallyOf(o)
	tally.Untried--
	tally.add(s, 1)
	if s == statusUnbuildable && !o.isMutant() {
		r.warnSkipped(cmp.Or(o.source.Path, o.Name), o.buildError)
	}
}

// recount moves a suspect that was counted with another status to the gaps.
func (r *Result) recount(o *outcome, old status) {
	r.tallyOf(o).add(old, -1)
	r.tallyOf(o).add(statusGap, 1)
}

func (r *Result) tallyOf(o *outcome) *Tally {
	if o.isMutant() {
		return &r.Mutants
	}
	return &r.Others
}

// Tally counts suspects by what became of them.
type Tally struct {
	// Made is the sum of Killed, Gaps and Undecided.
	Made      int
	Killed    int
	Gaps      int
	Undecided int
	// Unbuildable counts those that do not compile.
	Unbuildable int
	// Duplicates counts the mutants that compile to the same program as a solution or an earlier suspect.
	Duplicates int
	Untried    int
}

// Tried returns how many suspects were dealt with in any way.
func (t Tally) Tried() int { return t.Made + t.Unbuildable + t.Duplicates }

// add changes the count of one status.
func (t *Tally) add(s status, change int) {
	counts := map[status]*int{
		statusUnbuildable: &t.Unbuildable,
		statusDuplicate:   &t.Duplicates,
		statusKilled:      &t.Killed,
		statusGap:         &t.Gaps,
		statusUndecided:   &t.Undecided,
	}
	*counts[s] += change
	t.Made = t.Killed + t.Gaps + t.Undecided
}
