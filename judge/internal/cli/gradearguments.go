package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

// loadGradedProblems loads grade's PROBLEM arguments, with the changes that the flags ask for.
// With an error, it also returns those that could be loaded.
func loadGradedProblems(c *call) ([]*problem.Problem, error) {
	arguments := c.line.arguments
	last := len(arguments) - 1
	var problems []*problem.Problem
	var errs []error
	for i, name := range arguments[:last] {
		p, err := c.load(name)
		if isUnlikeProblem(p, err) && mayBeSubmissions(name) && endsWithProblem(c) {
			return nil, wrongOrderError(arguments, i)
		}
		if err != nil {
			errs = append(errs, err)
			continue
		}
		overrides, err := c.flags.overrides(p)
		if err != nil {
			return nil, err
		}
		problems = append(problems, p.With(overrides))
	}
	_, statErr := os.Stat(arguments[last])
	if statErr != nil && spec.IsID(arguments[last], ".") {
		errs = append(errs, problemLastError(arguments))
	}
	return problems, errors.Join(errs...)
}

// mayBeSubmissions reports whether an argument is a folder or a zip, and not the id of a problem.
func mayBeSubmissions(argument string) bool {
	info, err := os.Stat(argument)
	if err != nil || spec.IsID(argument, ".") {
		return false
	}
	return info.IsDir() || strings.EqualFold(filepath.Ext(argument), ".zip")
}

// isUnlikeProblem reports whether loading has found neither cases nor a spec. An error with a line is that of a spec.
func isUnlikeProblem(p *problem.Problem, loadErr error) bool {
	if loadErr != nil {
		return diag.Findings(loadErr)[0].Pos.Line == 0
	}
	return len(p.Cases) == 0
}

// endsWithProblem reports whether the last argument is a problem with cases.
func endsWithProblem(c *call) bool {
	p, err := c.load(c.line.arguments[len(c.line.arguments)-1])
	return err == nil && len(p.Cases) > 0
}

// wrongOrderError says that the submissions, which are at an index of the arguments, belong at their end.
func wrongOrderError(arguments []string, submissionsAt int) error {
	submissions := arguments[submissionsAt]
	words := slices.Concat([]string{"gavel", "grade"}, arguments[:submissionsAt], arguments[submissionsAt+1:], []string{submissions})
	return diag.Errorf(diag.Pos{}, "the problem comes first, and the submissions last").WithHint(terminal.CommandLine(words...))
}

// problemLastError says that the last argument is the id of a problem. An earlier one may have been meant for the submissions.
func problemLastError(arguments []string) error {
	if at := slices.IndexFunc(arguments, mayBeSubmissions); at >= 0 {
		return wrongOrderError(arguments, at)
	}
	return usageError(gradeCommand(), "SUBMISSIONS is missing: %s is a problem", arguments[len(arguments)-1])
}

// lonePathError is for a folder or a zip that is grade's only argument. It could be a problem, but is more often a class's work.
func lonePathError(path string) error {
	hint := "if this is the students' work, name the problem before it: " + terminal.CommandLine("gavel", "grade", "PROBLEM", path)
	return diag.Errorf(diag.Pos{}, "PROBLEM or SUBMISSIONS is missing").WithHint(hint)
}
