package explain

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// largestSearched bounds the input and the answer in which the failing test is looked for.
const largestSearched = int64(16 * units.MiB)

// NarrowToTest returns the detail with only the test that the first difference belongs to. If
// the case has only one test, or that test cannot be found for certain, it returns the detail as it is.
func (Explainer) NarrowToTest(ctx context.Context, s *engine.Submission, c problem.Case, detail *engine.Detail) (*engine.Detail, error) {
	if !canNarrow(s.Prepared.Problem, c, detail) {
		return detail, nil
	}
	input, err := c.Input.ReadAll()
	if err != nil {
		return nil, err
	}
	answer, err := c.Answer.ReadAll()
	if err != nil {
		return nil, err
	}
	tests, _ := check.Split(ctx, s.Prepared.Problem.Format, input) // An invalid input has no tests.
	if len(tests) < 2 {
		return detail, ctx.Err()
	}
	finder := testFinder{submission: s, failed: c, tests: tests, answerLines: slices.Collect(bytes.Lines(answer))}
	index, found := finder.find(ctx, detail.Diff.Mismatch.Expected.Line)
	if !found {
		return detail, ctx.Err()
	}

	narrowed := *detail
	narrowed.Test, narrowed.Tests = index+1, len(tests)
	narrowed.InputTitle = fmt.Sprintf("test %d of %d", narrowed.Test, narrowed.Tests)
	narrowed.Input, err = compare.Excerpt(store.Bytes(tests[index].Text), 1, 2*inputLines)
	for i := range narrowed.Input.Lines {
		narrowed.Input.Lines[i].Number += tests[index].Line - 1
	}
	return &narrowed, err
}

func canNarrow(p *problem.Problem, c problem.Case, detail *engine.Detail) bool {
	if detail.Diff == nil || c.Answer == nil || p.Interactor != nil || p.Format == nil || p.Format.MaxTests() < 2 {
		return false
	}
	if len(c.OutputFiles) > 0 || p.LeavesFilesOrExitCodeOpen(c) || p.ExitCodeOf(c).Status != 0 {
		return false // These hold for the whole input, and not for its first tests.
	}
	place := detail.Diff.Mismatch.Expected
	withinAnswer := place.Line > 0 && !place.EOF
	return withinAnswer && c.Input.Size() <= largestSearched && c.Answer.Size() <= largestSearched
}

// testFinder finds the test that a line of the answer belongs to. A format says nothing of the
// output, so it runs programs on the first few tests and looks at how much they print.
type testFinder struct {
	submission  *engine.Submission
	failed      problem.Case
	tests       []check.Test
	answerLines [][]byte
}

// find takes a line that counts from 1, and returns an index into the tests.
func (f testFinder) find(ctx context.Context, line int) (index int, found bool) {
	if len(f.answerLines) == len(f.tests) && f.submissionConfirms(ctx, line) {
		return line - 1, true
	}
	if f.submission.Prepared.Problem.Reference == nil {
		return 0, false
	}
	// The answer to the first low tests ends before the line, and that to the first high tests does not.
	low, high := 0, len(f.tests)
	for high-low > 1 {
		middle := (low + high) / 2
		lines, ok := f.referenceLines(ctx, middle)
		if !ok {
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

// submissionConfirms shows, without the reference, that line n of the answer belongs to test n:
// given the tests before it, the submission prints exactly the lines before it, and given one
// test more, it prints more. This needs only verdicts, so it also works for a program on a worker.
func (f testFinder) submissionConfirms(ctx context.Context, n int) bool {
	var cases []problem.Case
	var wanted []problem.Verdict
	for tests := max(n-1, 1); tests <= n; tests++ {
		c, ok := f.firstTests(ctx, tests)
		if !ok {
			return false
		}
		c.Answer = new(f.firstLines(n - 1))
		cases = append(cases, c)
		wanted = append(wanted, problem.Accepted)
	}
	wanted[len(wanted)-1] = problem.WrongAnswer

	prepared := f.submission.Prepared.WithCases(cases)
	s := prepared.NewSubmission(f.submission.Program)
	s.Policy = engine.Policy{Limits: f.submission.Limits, NoRetry: true}
	results, err := prepared.RunCases(ctx, s, engine.RunOptions{})
	return err == nil && slices.EqualFunc(results, wanted, func(r engine.Result, v problem.Verdict) bool { return r.Verdict == v })
}

// referenceLines counts the lines that the reference prints for the first n tests. It fails
// unless they are the start of the answer.
func (f testFinder) referenceLines(ctx context.Context, n int) (lines int, ok bool) {
	c, ok := f.firstTests(ctx, n)
	if !ok {
		return 0, false
	}
	prepared := f.submission.Prepared
	solved, err := prepared.Reference().Solve(ctx, c)
	if err != nil {
		return 0, false
	}
	defer solved.Close()
	output, err := solved.Output.ReadAll()
	lines = len(slices.Collect(bytes.Lines(output)))
	if err != nil || lines > len(f.answerLines) {
		return 0, false
	}
	mismatch, err := compare.Compare(f.firstLines(lines), solved.Output, prepared.Problem.Checker.ComparerFor(c))
	return lines, err == nil && mismatch == nil
}

// firstTests returns the failed case with only its first n tests, and no answer. It keeps the
// case's arguments and files. It fails if the format does not allow so few tests.
func (f testFinder) firstTests(ctx context.Context, n int) (problem.Case, bool) {
	input, ok, _ := check.Join(ctx, f.submission.Prepared.Problem.Format, f.tests[:n]) // NarrowToTest reports a cancellation.
	c := f.failed
	c.Input = store.Bytes(input)
	c.Answer = nil
	c.Memcheck = false // Only the output tells which test is at fault.
	return c, ok
}

func (f testFinder) firstLines(n int) store.Blob {
	return store.Bytes(bytes.Join(f.answerLines[:n], nil))
}
