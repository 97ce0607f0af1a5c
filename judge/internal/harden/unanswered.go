package harden

import (
	"cmp"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// This file has what a run does about the inputs that the reference has not answered.

// excusesCrashes reports whether the reference may crash on an input without being at fault. It may if the input can be
// invalid, or if the reference is not the problem's own and so need not be fit for every size.
func (r *run) excusesCrashes() bool {
	return r.prepared.Problem.GuessesInputs() || r.options.HasOtherReference
}

// noteUnanswered tells the user of the inputs that were dropped. If the reference has answered none, that is a fault.
func (r *run) noteUnanswered() {
	var tooLarge, crashed, disputed, answered, longest int
	var failing *stress.Answerer
	for _, s := range r.scopes {
		tally := s.answerer.Tally()
		tooLarge += tally.TooLarge
		crashed += tally.Crashed
		disputed += tally.Disputed
		answered += tally.Answered
		longest = max(longest, tally.LongestInput)
		if tally.Crashed+tally.TooLarge > 0 {
			failing = s.answerer
		}
	}
	if answered == 0 && failing != nil {
		r.result.Fault = cmp.Or(r.result.Fault, failing.NothingAnsweredFault())
		return
	}
	if tooLarge > 0 {
		r.result.warn(
			fmt.Sprintf("the reference answered inputs of up to %s; no case was made of %s too large for it",
				units.Size(longest), text.Count(tooLarge, "input")),
			"only a reference that meets the limits can answer the largest inputs")
	}
	if crashed > 0 && r.excusesCrashes() {
		message := fmt.Sprintf("the reference crashed on %d of %s, which were dropped", crashed, text.Count(crashed+answered, "input"))
		hint := "they may be invalid, or too large for it"
		if r.prepared.Problem.MayMakeInvalidInputs() && stress.NewDoubt(crashed, answered) != nil {
			hint = `the other inputs are then probably invalid too; save the format with "gavel infer PROBLEM --save", and edit it`
		}
		r.result.warn(message, hint)
	}
	if dropped := disputed + r.proposer.disputed; dropped > 0 {
		message := "an accepted solution disagrees with the reference on " + text.Count(dropped, "input") + ", which no case was made of"
		r.result.warn(message, "they may be invalid; if not, one of the two is wrong")
	}
}
