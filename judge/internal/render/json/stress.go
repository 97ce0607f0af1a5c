package json

import (
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

type stressDocument struct {
	versioned
	Found     bool            `json:"found"`
	Input     string          `json:"input"`
	Expected  string          `json:"expected"`
	Actual    string          `json:"actual"`
	Verdict   problem.Verdict `json:"verdict"`
	Message   string          `json:"message"`
	Crash     *crash          `json:"crash,omitempty"`
	TimeMS    int64           `json:"time_ms"`
	Tests     int             `json:"tests"`
	Unjudged  int             `json:"unjudged,omitempty"`
	Seed      uint64          `json:"seed"`
	ElapsedMS int64           `json:"elapsed_ms"`
	ShrinkMS  int64           `json:"shrink_ms"`
	Unshrunk  string          `json:"unshrunk,omitempty"`
	Reference *referenceReach `json:"reference,omitempty"`
	// MaybeTooSlow counts the unjudged inputs on which the program had been running for long.
	MaybeTooSlow int `json:"maybe_too_slow,omitempty"`
	// Unanswered says that "expected" is empty because there is no answer.
	Unanswered   bool       `json:"unanswered,omitempty"`
	MayBeInvalid bool       `json:"may_be_invalid,omitempty"`
	Doubt        *doubt     `json:"probably_invalid,omitempty"`
	FailedCase   string     `json:"failed_case,omitempty"`
	Replay       string     `json:"replay,omitempty"`
	Saved        *savedCase `json:"saved,omitempty"`
}

// doubt says on how many guessed inputs the reference crashed, if that is so many that the guess is probably wrong.
type doubt struct {
	Crashed int `json:"crashed"`
	Tried   int `json:"tried"`
}

// referenceReach says how far the reference got.
type referenceReach struct {
	Answered      int `json:"answered"`
	AnsweredBytes int `json:"answered_bytes"`
	TooLarge      int `json:"too_large"`
	Crashed       int `json:"crashed"`
	Stuck         int `json:"stuck"`
	Disputed      int `json:"disputed"`
	Unchecked     int `json:"unchecked"`
}

// newReferenceReach returns nil if the reference has answered every input, and no other solution has disagreed.
func newReferenceReach(r *stress.Result) *referenceReach {
	tally := r.Reference
	if tally.TooLarge+tally.Crashed+tally.Disputed == 0 {
		return nil
	}
	return &referenceReach{
		Answered: tally.Answered, AnsweredBytes: tally.LongestInput, TooLarge: tally.TooLarge,
		Crashed: tally.Crashed, Stuck: tally.Stuck, Disputed: tally.Disputed, Unchecked: r.Unchecked,
	}
}

// Stress is the document of `gavel stress` and `gavel shrink`.
func Stress(r *stress.Result, saved *spec.Saved, replay string) Document {
	e := r.Example
	if e == nil {
		e = &stress.Example{}
		e.Verdict = problem.Accepted
	}
	var failedCase string
	if r.Found() {
		failedCase = r.FailedCase
	}
	return stressDocument{
		Found:        r.Found(),
		Input:        string(e.Input),
		Expected:     string(e.Expected),
		Actual:       string(e.Actual),
		Verdict:      e.Verdict,
		Message:      e.Message,
		Crash:        newCrash(e.Detail),
		TimeMS:       milliseconds(e.Time),
		Tests:        r.Tests,
		Unjudged:     r.Unjudged,
		MaybeTooSlow: r.MaybeTooSlow,
		Seed:         r.Seed,
		ElapsedMS:    milliseconds(r.Elapsed),
		ShrinkMS:     milliseconds(r.ShrinkTime),
		Unshrunk:     r.NotMinimalReason,
		Reference:    newReferenceReach(r),
		Unanswered:   e.Unanswered,
		MayBeInvalid: r.MayBeInvalid,
		Doubt:        (*doubt)(r.Doubt),
		FailedCase:   failedCase,
		Replay:       replay,
		Saved:        newSavedCase(saved),
	}
}
