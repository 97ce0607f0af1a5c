package stress

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Reply is what the reference made of an input.
type Reply struct {
	Input []byte
	// Answer is nil if there is none. It is empty, and not nil, if the problem needs no answers.
	Answer []byte
	// Settings, if set, have the exit status and the output files that go with the Answer.
	Settings *problem.Settings
	// Time is how long the answer took.
	Time time.Duration
	// Failure is set if the reference was run and gave no answer.
	Failure *engine.Fault

	size inputSize
}

// Crashed reports whether the reference failed other than by going over a limit.
func (r Reply) Crashed() bool {
	return r.Failure != nil && (r.Failure.Verdict == problem.RuntimeError || r.Failure.Verdict == problem.WrongAnswer)
}

// judgeReply judges a program on the input of a reply. Without an answer, only a crash or a limit can fail it.
func judgeReply(ctx context.Context, submission *engine.Submission, reply Reply) (engine.Result, error) {
	attempt, err := tryReply(ctx, submission, reply)
	if err != nil {
		return engine.Result{}, err
	}
	defer attempt.Close()
	return attempt.Result(), nil
}

// tryReply is judgeReply for a caller that wants the output too, and closes the Attempt.
func tryReply(ctx context.Context, submission *engine.Submission, reply Reply) (*engine.Attempt, error) {
	c := submission.Prepared.Problem.CaseFor(store.Bytes(reply.Input))
	if reply.Settings != nil {
		c.Settings = *reply.Settings
	}
	if reply.Answer != nil {
		c.Answer = new(store.Bytes(reply.Answer))
		return submission.Try(ctx, c)
	}
	unchecked := submission.Prepared.NewSubmission(submission.Program)
	unchecked.Policy = submission.Policy
	unchecked.Unchecked = true
	if submission.KnownSlow() {
		unchecked.ExpectSlow()
	}
	return unchecked.Try(ctx, c)
}
