package cli

import (
	"os"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file is about new inputs for a problem whose cases have arguments or files.

// checkInputsCanVary is for a command that makes inputs, since it varies neither arguments nor files. It refuses a problem
// that has nothing else, and warns if the cases have some.
func (c *call) checkInputsCanVary(p *problem.Problem) error {
	if p.Storage.ReadOnly || !slices.ContainsFunc(p.Cases, problem.Case.HasArgsOrFiles) {
		return nil
	}
	if !someHaveInput(p.Cases) && !p.CanGenerate() && !c.flags.IsSet("generator") {
		return diag.Errorf(diag.Pos{File: p.Path}, "the cases have only arguments and files, and gavel makes only standard input").
			WithHint("write more cases with just their args and files; the reference gives the rest")
	}
	c.warn(diag.Warningf(diag.Pos{}, "only standard input is varied; new inputs have %s", describeSettings(p.Defaults)))
	return nil
}

func someHaveInput(cases []problem.Case) bool {
	return slices.ContainsFunc(cases, func(one problem.Case) bool { return !one.HasNoInput })
}

func describeSettings(s problem.Settings) string {
	const longest = 80
	args := "no arguments"
	if len(s.Args) > 0 {
		args = "the arguments " + text.Truncate(text.Visible(text.JoinWords(s.Args)), longest)
	}
	if len(s.Files) == 0 {
		return args + " and no files"
	}
	return args + " and " + text.Count(len(s.Files), "file")
}

// settingsOfFile returns those of a new input that is read from a path. If that is the input file of a case, they have
// that case's arguments and files.
func settingsOfFile(p *problem.Problem, path string) problem.Settings {
	given, err := os.Stat(path)
	if err != nil || p.Storage.ReadOnly {
		return p.Defaults.ForAnotherInput()
	}
	for _, one := range p.Cases {
		isKeptInFile := one.Pos.Line == 0 && !one.HasNoInput
		if !isKeptInFile || !p.MayHaveFilesOrExitCode(one) {
			continue
		}
		info, err := os.Stat(one.Pos.File)
		if err == nil && os.SameFile(given, info) {
			return one.ForAnotherInput()
		}
	}
	return p.Defaults.ForAnotherInput()
}
