package stress

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Example is an input, and what the program did on it.
type Example struct {
	engine.Result
	Input, Expected, Actual []byte
}

// maxShownOutput is how many bytes of a program's output an Example keeps.
const maxShownOutput = 1 << 20

// newExample judges a program on an input, and keeps all that a report shows.
func newExample(ctx context.Context, prepared *engine.Prepared, p *program.Program, input []byte) (*Example, error) {
	example := &Example{Input: input}
	c := prepared.Problem.CaseFor(store.Bytes(input))
	if prepared.Problem.Reference != nil && prepared.Problem.NeedsAnswers() {
		answer, err := Solve(ctx, prepared, input)
		if err != nil {
			return nil, err
		}
		example.Expected = answer
		c.Answer = new(store.Bytes(answer))
	}

	submission := prepared.NewSubmission(p)
	submission.Unchecked = !prepared.Problem.CanAnswer()
	attempt, err := submission.Try(ctx, c)
	if err != nil {
		return nil, err
	}
	defer attempt.Close()
	example.Result = attempt.Result()
	example.Actual, err = attempt.Output.Head(maxShownOutput)
	if err != nil {
		return nil, err
	}
	if attempt.Verdict.Failed() {
		example.Detail, err = explain.Failure(ctx, attempt)
	}
	return example, err
}

// Solve returns the reference's answer to a valid input. The answer is not kept in the cache.
func Solve(ctx context.Context, prepared *engine.Prepared, input []byte) ([]byte, error) {
	run, err := prepared.Reference().Solve(ctx, prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return nil, err
	}
	defer run.Close()
	return run.Output.ReadAll()
}

// judgeInput judges a program on an input. It costs less than newExample, because it keeps no output and runs
// the reference only if the program ends well.
func judgeInput(ctx context.Context, submission *engine.Submission, input []byte) (engine.Result, error) {
	attempt, err := submission.Try(ctx, submission.Prepared.Problem.CaseFor(store.Bytes(input)))
	if err != nil {
		return engine.Result{}, err
	}
	defer attempt.Close()
	return attempt.Result(), nil
}
