package harden

// status is what became of a suspect.
type status int

const (
	// statusUnbuildable is for a suspect that cannot be built.
	statusUnbuildable status = iota
	// statusDuplicate is for a mutant that builds to the same program as a solution or an earlier suspect.
	statusDuplicate
	// statusKilled is for a suspect that fails a case.
	statusKilled
	// statusGap is for a suspect that passes the cases and has a witness.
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
	case o.killed:
		return statusKilled
	case o.witness.exists():
		return statusGap
	}
	return statusUndecided
}

// count adds a suspect to the figures of the result.
func (r *Result) count(o *outcome, s status) {
	switch {
	case o.isMutant():
		r.Tally.add(s)
	case s == statusUnbuildable:
		r.warnSkipped(o.source, o.buildError)
	case s == statusKilled:
		r.Others++
		r.OthersFailed++
	default:
		r.Others++
	}
}

// add moves one mutant from Untried to the count for its status.
func (t *Tally) add(s status) {
	counts := map[status]*int{
		statusUnbuildable: &t.Unbuildable,
		statusDuplicate:   &t.Duplicates,
		statusKilled:      &t.Killed,
		statusGap:         &t.Gaps,
		statusUndecided:   &t.Undecided,
	}
	*counts[s]++
	t.Untried--
	t.Made = t.Killed + t.Gaps + t.Undecided
}
