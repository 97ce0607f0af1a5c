package cli

import (
	"errors"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

func diffCommand() command {
	return command{
		name:      "diff",
		summary:   "compare two files as a checker would",
		arguments: "EXPECTED ACTUAL",
		details:   `Either file may be "-" for standard input.`,
		examples:  []string{"gavel diff 1.ans 1.out", "./solve < 1.in | gavel diff 1.ans - --tolerance 1e-6"},
		flags:     checkerFlags(),
		run:       diff,
	}
}

func diff(c *call) (int, error) {
	checker, err := c.flags.checker(problem.Checker{})
	if err != nil {
		return 0, err
	}
	if checker.Program != nil {
		return 0, diag.Errorf(diag.Pos{}, "--checker: a checker program needs the input too").
			WithHint("judge a file as an output with: gavel run PROBLEM --case NAME -- cat FILE")
	}
	if c.line.arguments[0] == "-" && c.line.arguments[1] == "-" {
		return 0, diag.Errorf(diag.Pos{}, "only one of the files can be standard input")
	}
	expected, err := readFileArgument(c.ctx, c.line.arguments[0])
	if err != nil {
		return 0, err
	}
	actual, err := readFileArgument(c.ctx, c.line.arguments[1])
	if err != nil {
		return 0, err
	}
	expected = expected.Cleaned().WithContext(c.ctx)
	actual = actual.WithContext(c.ctx)
	mismatch, err := compare.Compare(expected, actual, checker.Options)
	if fault, ok := errors.AsType[*compare.PatternError](err); ok {
		return 0, fault.At(c.line.arguments[0])
	}
	var difference *compare.Diff
	if mismatch != nil {
		difference, err = compare.Explain(expected, actual, checker.Options, mismatch)
	}
	if err != nil {
		return 0, err
	}
	err = c.report(json.Comparison(difference), func() { terminal.Comparison(c.out, difference, checker.Options) })
	return exitCodeIf(mismatch == nil), err
}
