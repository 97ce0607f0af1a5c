package cli

import (
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

func validateCommand() command {
	return command{
		name:      "validate",
		summary:   "check inputs, or the whole case set",
		arguments: "PROBLEM [FILE...]",
		details: `On the whole case set it also reports duplicates, stored answers that the
reference disputes, bounds that no case reaches, and lopsided answers.`,
		examples: []string{"gavel validate sum", "gavel validate sum big.in", "./gen | gavel validate sum -"},
		run:      validateInputs,
	}
}

func validateInputs(c *call) (int, error) {
	prepared, err := c.prepareForInputs()
	if err == nil {
		err = validate.Require(prepared.Problem)
	}
	if err != nil {
		return 0, err
	}
	var files []problem.Case
	for _, path := range c.line.arguments[1:] {
		file, err := readCaseArgument(c.ctx, prepared.Problem, path)
		if err != nil {
			return 0, err
		}
		files = append(files, file)
	}
	var report *validate.Report
	if len(files) > 0 {
		c.warnOfFormat(prepared.Problem)
		report, err = validate.Inputs(c.ctx, prepared, files)
	} else {
		report, err = validate.CaseSet(c.ctx, prepared)
	}
	if err != nil {
		return 0, err
	}
	code := exitCodeIf(report.Valid())
	if report.JudgeError {
		code = exitJudgeError
	}
	return code, c.report(json.Validation(report), func() { terminal.Validation(c.out, report) })
}
