package stress

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Example is an input, and what the program did on it.
type Example struct {
	engine.Result
	Input, Expected, Actual []byte
	// Settings, if set, have the exit status and the output files that go with Expected.
	Settings *problem.Settings
	// Unanswered says that there is no Expected. Either the reference cannot give it, and BeyondReference is set, or the
	// search was stopped first.
	Unanswered, BeyondReference bool
}

// maxShownOutput is how many bytes of a program's output an Example keeps.
const maxShownOutput = 1 << 20

// newExample returns an example that holds only what a search knows of an input.
func newExample(reply Reply, judged engine.Result) *Example {
	e := &Example{Input: reply.Input, Result: judged}
	e.setAnswer(reply)
	return e
}

func (e *Example) setAnswer(reply Reply) {
	e.Expected, e.Settings = reply.Answer, reply.Settings
	e.Unanswered = reply.Answer == nil
	e.BeyondReference = reply.Failure != nil
}

// askFunc gets the reply to an input.
type askFunc func(ctx context.Context, input []byte) (Reply, error)

// askForExample returns how to get the answer to the example that a command ends with.
func (o Options) askForExample(answerer *Answerer) askFunc {
	if o.WantsAnswer {
		return answerer.askWithFullLimit
	}
	return answerer.Ask
}

// describe judges the program on the input again, and keeps all that a report shows. If the example has no answer, it
// calls ask, unless that is nil. If the deadline comes or ctx ends first, that is no error, and the example keeps the
// result that it had.
func (e *Example) describe(ctx context.Context, submission *engine.Submission, ask askFunc, deadline time.Time) error {
	_, err := interrupt.RunUntil(ctx, deadline, func(ctx context.Context) error {
		if e.Unanswered && ask != nil {
			reply, err := ask(ctx, e.Input)
			if err != nil {
				return err
			}
			e.setAnswer(reply)
			e.BeyondReference = e.Unanswered && submission.Prepared.Problem.Reference != nil
		}
		return e.judge(ctx, submission)
	})
	e.Result = e.WithOwnNames(submission.Program.OwnNames())
	if ctx.Err() != nil {
		return nil //nolint:nilerr // What was found must still be shown.
	}
	return err
}

func (e *Example) judge(ctx context.Context, submission *engine.Submission) error {
	attempt, err := tryReply(ctx, submission, Reply{Input: e.Input, Answer: e.Expected, Settings: e.Settings})
	if err != nil {
		return err
	}
	defer attempt.Close()
	attempt.Output = attempt.Output.WithContext(ctx) // To explain a difference reads it many times.
	e.Result = attempt.Result()
	e.Actual, err = attempt.Output.Head(maxShownOutput)
	if err != nil {
		return err
	}
	if attempt.Verdict.Failed() {
		e.Detail, err = explain.Failure(ctx, attempt)
	}
	return err
}
