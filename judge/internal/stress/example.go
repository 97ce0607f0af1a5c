package stress

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Example is an input, and what the program did on it.
type Example struct {
	engine.Result
	Input, Expected, Actual []byte
	// Unanswered says that the search was stopped before the reference had given Expected.
	Unanswered bool
}

// maxShownOutput is how many bytes of a program's output an Example keeps.
const maxShownOutput = 1 << 20

// newExample returns an example that holds only what a search knows of an input.
func newExample(input []byte, judged engine.Result) *Example {
	return &Example{Input: input, Result: judged, Unanswered: true}
}

// describe judges the program on the input again, and keeps all that a report shows. If the deadline comes or
// ctx ends first, that is no error, and the example keeps the result that it had.
func (e *Example) describe(ctx context.Context, prepared *engine.Prepared, p *program.Program, deadline time.Time) error {
	_, err := interrupt.RunUntil(ctx, deadline, func(ctx context.Context) error { return e.judge(ctx, prepared, p) })
	if ctx.Err() != nil {
		return nil //nolint:nilerr // What was found must still be shown.
	}
	return err
}

func (e *Example) judge(ctx context.Context, prepared *engine.Prepared, p *program.Program) error {
	c := prepared.Problem.CaseFor(store.Bytes(e.Input))
	if prepared.Problem.Reference != nil && prepared.Problem.NeedsAnswers() {
		answer, err := Solve(ctx, prepared, e.Input)
		if err != nil {
			return err
		}
		e.Expected = answer
		c.Answer = new(store.Bytes(answer))
	}
	e.Unanswered = false

	submission := prepared.NewSubmission(p)
	submission.Unchecked = !prepared.Problem.CanAnswer()
	attempt, err := submission.Try(ctx, c)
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

// Solve returns the reference's answer to a valid input. The answer is not kept in the cache.
func Solve(ctx context.Context, prepared *engine.Prepared, input []byte) ([]byte, error) {
	run, err := prepared.Reference().Solve(ctx, prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return nil, err
	}
	defer run.Close()
	return run.Output.WithContext(ctx).ReadAll()
}

// judgeInput judges a program on an input. It costs less than Example.describe, because it keeps no output and runs
// the reference only if the program ends well.
func judgeInput(ctx context.Context, submission *engine.Submission, input []byte) (engine.Result, error) {
	attempt, err := submission.Try(ctx, submission.Prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return engine.Result{}, err
	}
	defer attempt.Close()
	return attempt.Result(), nil
}
