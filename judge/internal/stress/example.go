package stress

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Example is an input, and what the program did on it.
type Example struct {
	grade.Result
	Input, Expected, Actual []byte
}

// maxShownOutput is how many bytes of a program's output an Example keeps.
const maxShownOutput = 1 << 20

// newExample judges a program on an input, and keeps all that a report shows.
func newExample(ctx context.Context, judge *grade.Judge, p *program.Program, input []byte) (*Example, error) {
	example := &Example{Input: input}
	c := problem.Case{Input: store.Bytes(input)}
	if judge.Problem.Reference != nil && judge.Problem.NeedsAnswers() {
		answer, err := judge.Solve(ctx, c)
		if err != nil {
			return nil, err
		}
		defer answer.Close()
		example.Expected, err = answer.Output.ReadAll()
		if err != nil {
			return nil, err
		}
		c.Answer = &answer.Output
	}

	contestant := judge.Enter(p)
	contestant.Unchecked = !judge.Problem.CanAnswer()
	attempt, err := contestant.Try(ctx, c)
	if err != nil {
		return nil, err
	}
	defer attempt.Close()
	example.Result = attempt.Result("")
	example.Actual, err = attempt.Output.Head(maxShownOutput)
	if err != nil {
		return nil, err
	}
	if attempt.Verdict.Failed() {
		example.Detail, err = judge.Explain(ctx, attempt)
	}
	return example, err
}

// judgeInput judges a program on an input. It costs less than newExample, because it keeps no output and runs
// the reference only if the program ends well.
func judgeInput(ctx context.Context, contestant *grade.Contestant, input []byte) (grade.Result, error) {
	attempt, err := contestant.Try(ctx, problem.Case{Input: store.Bytes(input)})
	if err != nil {
		return grade.Result{}, err
	}
	defer attempt.Close()
	return attempt.Result(""), nil
}

// newTimer returns a contestant that measures a program's time and does not check its output.
func newTimer(judge *grade.Judge, p *program.Program) *grade.Contestant {
	timer := judge.Enter(p)
	timer.Unchecked = true
	timer.Hurry = true
	return timer
}
