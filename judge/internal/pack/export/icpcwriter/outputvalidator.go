package icpcwriter

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/pack/python"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

//go:embed scripts/adapter.sh
var outputAdapter string

// outputValidator says how the package judges outputs.
type outputValidator struct {
	custom    bool     // the package has its own validator, in place of the judge's default one
	flags     []string // its arguments on every case
	flagsVary bool     // the default validator needs different flags on different cases
}

// addOutputValidator picks the simplest validator that judges as the problem does: the judge's default one, a comparer
// in Python, the problem's own program as it is, or else a wrapper around the problem's programs.
func addOutputValidator(d *draft) (outputValidator, error) {
	p := d.Problem
	for _, checker := range p.Checker.More {
		d.out.Lose("checker",
			"the further output validator %s is left out, so outputs that only it rejects are accepted", checker.Name())
	}
	folder := d.byVersion("output_validator", "output_validators/validator")
	programs := d.judgingPrograms()
	if len(programs) == 0 {
		return addComparer(d, folder), nil
	}
	first := programs[0]
	worksAlone := len(programs) == 1 && !p.ChecksResult && !d.plan.partialScores
	if worksAlone && first.Protocol == problem.ICPC && isPortable(first.Bundle) && !needQuoting(first.Args) {
		addProgramFiles(d.out, folder, first.Bundle.Files)
		return outputValidator{custom: true, flags: first.Args}, nil
	}
	return outputValidator{custom: true}, addOutputWrapper(d, folder)
}

// addComparer stands in for one of gavel's built-in comparers. It adds nothing if the default validator can do that.
func addComparer(d *draft, folder string) outputValidator {
	p := d.Problem
	comparer := exportedComparer(d)
	flags, ok := defaultValidatorFlags(comparer)
	if !ok {
		d.out.AddScript(folder+"/compare.py", python.Checker(comparer))
		d.out.Need("python3")
		return outputValidator{custom: true}
	}
	if slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return p.Checker.ComparerFor(c) != p.Checker.Options }) {
		return outputValidator{flagsVary: true}
	}
	return outputValidator{flags: flags}
}

// exportedComparer returns the problem's comparer without what a package cannot do, and lists each such part as lost.
func exportedComparer(d *draft) compare.Options {
	o := d.Problem.Checker.Options
	switch o.Mode {
	case compare.Contains:
		d.out.Lose("checker", "the mode contains becomes tokens, so an output with any text besides the answer is rejected")
		o.Mode = compare.Tokens
	case compare.Regex:
		d.out.Lose("checker", "the mode regex becomes lines, so each pattern is taken as plain text and right outputs are rejected")
		o.Mode = compare.Lines
	}
	if o.IgnorePrompts {
		d.out.Lose("checker", "ignore_prompts is left out, so prompts in an output or an answer are compared like any other text")
	}
	if o.IgnoreDebug {
		d.out.Lose("checker", "ignore_debug is left out, so debug lines are compared like any other text")
	}
	if o.MustNotContain != "" {
		d.out.Lose("checker", "must_not_contain is left out, so an output may have the texts that it lists")
	}
	o.IgnorePrompts, o.IgnoreDebug = false, false
	o.MustNotContain, o.Rivals = "", ""
	return o
}

// addOutputWrapper wraps the interactor and the checker, and sets the variables that scripts/adapter.sh reads.
func addOutputWrapper(d *draft, folder string) error {
	p := d.Problem
	w := &wrapper{out: d.out, folder: folder}
	w.run = append(w.run, fmt.Sprintf("legacy=%s passes=%d interacts_once=%s interactor_protocol= checker_protocol=",
		shellBool(d.legacy()), max(p.Passes, 1), shellBool(p.InteractsOnce)))
	for _, judging := range d.judgingPrograms() {
		if err := w.addProgram(judging); err != nil {
			return err
		}
		w.run = append(w.run, fmt.Sprintf("%[1]s_protocol=%[2]s %[1]s_scale=%[3]s %[1]s_crash=%[4]s",
			judging.Role, judging.Protocol, judging.Scale, shellWord(crashPattern(judging.Bundle.Language.ID))))
		if judging.Role == problem.CheckerRole {
			w.run = append(w.run, "checker_protocol_assumed="+shellBool(judging.ProtocolAssumed))
		}
	}
	if p.ChecksResult && d.Checker == nil {
		d.out.AddScript(folder+"/checker/compare.py", python.Checker(exportedComparer(d)))
		d.out.Need("python3")
		w.run = append(w.run, `checker() { python3 "$here"/checker/compare.py "$@"; }`, "checker_protocol=icpc")
	}
	if p.InteractsOnce {
		d.out.Lose("passes", "the later passes read from the validator, and some judges give them no end of input")
	}
	w.addScripts(outputAdapter)
	d.out.Need("awk", "grep")
	return nil
}

// shellBool returns the value of a shell variable that is tested for being empty.
func shellBool(b bool) string {
	if b {
		return "yes"
	}
	return ""
}

// crashPattern returns a pattern for grep -E that matches what a language's runtime prints for an uncaught error.
func crashPattern(language string) string {
	const traceback = `Traceback \(most recent call last\):$`
	const exception = `^Exception in thread "`
	return map[string]string{
		"python": traceback, "pypy": traceback, "java": exception, "kotlin": exception,
		"go":         `^goroutine [0-9]+ .*]:$`,
		"javascript": `^Node\.js v[0-9]`,
	}[language]
}

// defaultValidatorFlags returns the flags that bring the default output validator closest to o, and whether it then
// compares exactly as o does.
func defaultValidatorFlags(o compare.Options) (flags []string, exact bool) {
	bytewise := o.Mode == compare.Exact && o.Raw
	if !o.IgnoreCase {
		flags = append(flags, "case_sensitive")
	}
	if bytewise || o.ExactSpaces {
		flags = append(flags, "space_change_sensitive")
	}
	if o.Absolute == o.Relative && (o.Absolute > 0 || o.Doubles) {
		flags = append(flags, "float_tolerance", decimal(o.Absolute))
	} else {
		if o.Absolute > 0 {
			flags = append(flags, "float_absolute_tolerance", decimal(o.Absolute))
		}
		if o.Relative > 0 {
			flags = append(flags, "float_relative_tolerance", decimal(o.Relative))
		}
	}
	return flags, (o.Mode == "" || o.Mode == compare.Tokens || bytewise) && !o.ExactIntegers && !o.IgnoreNotation && !o.IgnoreSpacing
}
