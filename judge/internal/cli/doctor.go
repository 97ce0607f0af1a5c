package cli

import (
	"github.com/gavel-judge/gavel/judge/internal/doctor"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

func doctorCommand() command {
	return command{
		name:     "doctor",
		summary:  "show what this host has and enforces, and test each language",
		details:  "It exits with 3 if a language is installed and does not work.",
		examples: []string{"gavel doctor"},
		run:      examineHost,
	}
}

func examineHost(c *call) (int, error) {
	c.engineOptions.NoCache = true
	e, err := c.openEngine()
	if err != nil {
		return 0, err
	}
	report, err := doctor.Run(c.ctx, e)
	if err != nil {
		return 0, err
	}
	code := exitOK
	if !report.OK() {
		code = exitJudgeError
	}
	return code, c.report(json.Doctor(report), func() { terminal.Doctor(c.out, report) })
}
