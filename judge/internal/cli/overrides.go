package cli

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// checkerFlags say how outputs are compared.
func checkerFlags() []cli.Flag {
	return []cli.Flag{
		valueFlag("checker", "compare by `MODE`: tokens, lines, numbers, ignore_prompts..."),
		valueFlag("tolerance", "accept numbers within `E`, absolute or relative"),
	}
}

func encodingFlag() cli.Flag {
	return valueFlag("encoding", "how text that is not Unicode was saved: a `NAME` such as windows-1251")
}

// judgingFlags are those of every command that judges a PROGRAM.
func judgingFlags() []cli.Flag {
	limits := []cli.Flag{
		valueFlag("time", "the time `LIMIT`, such as 2s or 500ms"),
		valueFlag("memory", "the memory `LIMIT`, such as 256MiB"),
	}
	programs := []cli.Flag{
		valueFlag("reference", "take answers from this `PROGRAM`"),
		valueFlag("language", "the program's `LANGUAGE`, if not its extension's"),
		valueFlag("entry", "the `NAME` of the main file or class, among several"),
		encodingFlag(),
		debugFlag(),
	}
	return slices.Concat(limits, checkerFlags(), programs)
}

// overrides reads the flags that change a problem for one command.
func (f flagValues) overrides(p *problem.Problem) (o problem.Overrides, err error) {
	var encoding text.Encoding
	err = parseFlag(f, "encoding", &encoding, text.ParseEncoding)
	if err != nil {
		return o, err
	}
	if f.IsSet("reference") {
		path, err := filepath.Abs(f.String("reference"))
		if err != nil {
			return o, err
		}
		o.Reference = &program.Source{Path: path, Encoding: encoding}
	}
	if f.IsSet("checker") && !p.NeedsAnswers() {
		return o, diag.Errorf(diag.Pos{}, "--checker: %s is not judged by comparing one output", p.ID)
	}
	err = parseFlag(f, "group", &o.Group, p.RootGroup.Find)
	if err != nil {
		return o, err
	}
	checker, checkerErr := f.checker(p.Checker)
	if f.IsSet("checker") || f.IsSet("tolerance") {
		o.Checker = &checker
	}
	err = errors.Join(
		parseFlag(f, "time", &o.Time, units.ParseDuration),
		parseFlag(f, "memory", &o.Memory, units.ParseSize),
		checkerErr)
	return o, err
}

// checker returns a problem's checker as --checker and --tolerance change it.
func (f flagValues) checker(original problem.Checker) (problem.Checker, error) {
	checker := original
	err := parseFlag(f, "checker", &checker, spec.ParseChecker)
	if err != nil {
		return checker, err
	}
	checker.Options.Raw = original.Options.Raw
	if !f.IsSet("tolerance") {
		return checker, nil
	}
	if checker.Program != nil {
		return checker, diag.Errorf(diag.Pos{}, "--tolerance: the checker is the program %s", checker).
			WithHint("to compare without it, add --checker tokens")
	}
	err = parseFlag(f, "tolerance", &checker.Options.Absolute, spec.ParseTolerance)
	if err != nil {
		return checker, err
	}
	checker.Options.Relative = checker.Options.Absolute
	err = checker.Options.Validate()
	if err != nil {
		return checker, diag.Errorf(diag.Pos{}, "--tolerance: %v", err)
	}
	return checker, nil
}
