package grade

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// narrowToTest shows only the test of a file that the first difference belongs
// to. A format says nothing of the output, so this is established by running: the
// reference, given the first k tests, prints the start of the answer that is theirs.
func (j *Judge) narrowToTest(ctx context.Context, a *Attempt, detail *Detail) error {
	const largest = int64(16 * units.MiB)
	f, place := j.Problem.Format, a.mismatch.Expected
	if f == nil || f.MaxTests() < 2 || place.EOF || place.Line == 0 || a.Case.Input.Size() > largest || a.Case.Answer.Size() > largest {
		return nil
	}
	input, err := a.Case.Input.ReadAll()
	if err != nil {
		return err
	}
	answer, err := a.Case.Answer.ReadAll()
	if err != nil {
		return err
	}
	tests, _ := check.Split(f, input) // an invalid input has none
	if len(tests) < 2 {
		return nil
	}
	finder := testFinder{judge: j, attempt: a, tests: tests, answer: slices.Collect(bytes.Lines(answer))}
	if index, ok := finder.find(ctx, place.Line); ok {
		detail.Test, detail.Tests = index+1, len(tests)
		detail.InputTitle = fmt.Sprintf("test %d of %d", detail.Test, detail.Tests)
		if detail.Input, err = compare.Excerpt(store.Bytes(tests[index].Text), 1, 2*inputLines); err != nil {
			return err
		}
		for i := range detail.Input.Lines {
			detail.Input.Lines[i].Number += tests[index].Line - 1
		}
	}
	return ctx.Err()
}

type testFinder struct {
	judge   *Judge
	attempt *Attempt
	tests   []check.Test
	answer  [][]byte
}

// find gives the test that a line of the answer belongs to, if that is certain.
func (t testFinder) find(ctx context.Context, line int) (index int, ok bool) {
	if len(t.answer) == len(t.tests) && t.oneLineEach(ctx, line) {
		return line - 1, true
	}
	if t.judge.Problem.Reference == nil {
		return 0, false
	}
	low, high := 0, len(t.tests) // the first low tests end before the line, the first high do not
	for high-low > 1 {
		middle := (low + high) / 2
		lines, right := t.linesOf(ctx, middle, true)
		if !right {
			return 0, false
		}
		if lines < line {
			low = middle
		} else {
			high = middle
		}
	}
	return low, true
}

// oneLineEach confirms the common case without the reference. The answer has a
// line for each test, and the submission, given the tests before this line's,
// prints the lines before it; given one more, it prints one more.
func (t testFinder) oneLineEach(ctx context.Context, line int) bool {
	before, right := t.linesOf(ctx, line-1, false)
	with, _ := t.linesOf(ctx, line, false)
	return right && before == line-1 && with == line
}

// linesOf counts the lines printed for the first n tests, and whether they are the start of the answer.
func (t testFinder) linesOf(ctx context.Context, n int, byReference bool) (lines int, right bool) {
	j := t.judge
	input, ok := check.Join(j.Problem.Format, t.tests[:n])
	if n == 0 || !ok {
		return 0, n == 0
	}
	var x *Execution
	var err error
	if byReference {
		x, err = j.Solve(ctx, problem.Case{Input: store.Bytes(input)})
	} else {
		x, err = j.submit(ctx, t.attempt.program, Invocation{Input: store.Bytes(input), Limits: t.attempt.call.Limits})
	}
	if err != nil {
		return 0, false
	}
	defer x.Close()
	output, err := x.Output.ReadAll()
	if lines = len(slices.Collect(bytes.Lines(output))); err != nil || lines > len(t.answer) {
		return lines, false
	}
	mismatch, err := compare.Compare(store.Bytes(bytes.Join(t.answer[:lines], nil)), x.Output, j.Problem.Checker.Options)
	return lines, err == nil && mismatch == nil
}
