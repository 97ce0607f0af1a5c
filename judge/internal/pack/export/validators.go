package export

import (
	"context"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/pack/python"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

var (
	//go:embed scripts/validator.sh
	validatorScript string
	//go:embed scripts/adapter.sh
	adapterScript string
)

func (e *exporter) addInputValidators(ctx context.Context) error {
	p := e.Problem
	if !p.CanValidate() {
		e.lose("validators", `the problem has no "input:" and no validator, and verifyproblem wants one`)
	}
	var narrowed []*format.Format
	for g := range p.Scoring.All() {
		if g.Format != nil {
			narrowed = append(narrowed, g.Format)
		}
	}
	if p.Format != nil {
		e.addScript("input_validators/format.py", python.Validator(p.Format, narrowed))
		e.need("python3")
	}
	for i, h := range p.Validators {
		if err := e.addInputValidator(ctx, &h, numbered(i, len(p.Validators), h.Name()), narrowed != nil); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) addInputValidator(ctx context.Context, h *problem.Helper, name string, getsConstants bool) error {
	s := &scripts{folder: "input_validators/" + name}
	if h.Builtin != nil {
		script, err := store.TextFile(h.Source.Path).ReadAll()
		e.add(s.folder+path.Ext(h.Source.Path), store.Bytes(program.Substitute(script, h.Source.Constants)))
		e.need("checktestdata")
		return err
	}
	b, err := e.source("validator", h)
	if err != nil {
		return err
	}
	if h.Protocol == problem.ICPC && len(h.Args) == 0 && !getsConstants && isPortable(b) {
		e.addFiles(s.folder, b.Files)
		return nil
	}
	if err := e.enclose(ctx, s, "validator", h, b); err != nil {
		return err
	}
	valid := "valid=0"
	if h.Protocol == problem.ICPC {
		valid = "valid=42"
	}
	s.run = append(s.run, valid)
	e.addScripts(s, validatorScript)
	return nil
}

// referees lists the programs that judge an output.
func (e *exporter) referees() map[string]*problem.Helper {
	p, all := e.Problem, map[string]*problem.Helper{}
	if p.Interactor != nil {
		all["interactor"] = p.Interactor
	}
	if p.Checker.Program != nil && (p.Interactor == nil || p.ChecksResult) {
		all["checker"] = p.Checker.Program
	}
	return all
}

// awardsPartialScores goes by the spec and by the sources. Should it miss one, the adapter fails rather than misjudge.
func (e *exporter) awardsPartialScores() (bool, error) {
	if rules := e.Problem.Grading(); rules != nil {
		return !rules.PassFail && e.Problem.Scoring.NeedsScore, nil
	}
	awards := regexp.MustCompile(`\bquitp\w*\s*\(|\b_pc\s*\(|\b_points\b|partially correct|["']points[ "']|echo points |score(_multiplier)?\.txt`)
	for role, h := range e.referees() {
		if e.Problem.Package != "" && e.Problem.Scoring == nil && h.Protocol == problem.ICPC {
			continue // the package says that it is pass-fail
		}
		b, err := e.source(role, h)
		if err != nil {
			return false, err
		}
		scores := slices.ContainsFunc(b.Files, func(f program.File) bool {
			// These libraries can award points, whether or not they are asked to.
			library := slices.Contains([]string{"testlib.h", "validate.h", "validation.h"}, path.Base(f.Name))
			return !library && awards.Match(f.Data) || b.IsSource(f) && strings.Contains(string(f.Data), "accept_with_score(")
		})
		// A package's loader gives a scale whether or not it is used.
		if h.Scale != "" && e.Problem.Package == "" || scores {
			return true, nil
		}
	}
	return false, nil
}

func (e *exporter) addOutputValidator(ctx context.Context) error {
	p, referees := e.Problem, e.referees()
	s := &scripts{folder: e.spelled("output_validator", "output_validators/validator")}
	for _, h := range p.Checker.More {
		e.lose("checker", "the further output validator %s is left out, so outputs that only it rejects are accepted", h.Name())
	}
	flags, expressible := defaultFlags(p.Checker.Options)
	if len(referees) == 0 && expressible {
		if e.flagsVary = slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return p.OptionsOf(c) != p.Checker.Options }); !e.flagsVary {
			e.flags = flags
		}
		return nil
	}
	if e.custom = true; len(referees) == 0 {
		e.addScript(s.folder+"/compare.py", python.Checker(p.Checker.Options))
		e.need("python3")
		return nil
	}
	s.run = []string{fmt.Sprintf("legacy=%s passes=%d interacts_once=%s interactor_protocol= checker_protocol=", e.spelled("", "yes"), max(p.Passes, 1), yes(p.InteractsOnce))}
	for _, role := range []string{"interactor", "checker"} {
		h := referees[role]
		if h == nil {
			continue
		}
		b, err := e.source(role, h)
		if err != nil {
			return err
		}
		if h.Protocol == problem.ICPC && len(referees) == 1 && !p.ChecksResult && !e.partial && isPortable(b) && arePlain(h.Args) {
			e.addFiles(s.folder, b.Files)
			e.flags = h.Args
			return nil
		}
		if err := e.enclose(ctx, s, role, h, b); err != nil {
			return err
		}
		s.run = append(s.run, fmt.Sprintf("%s_protocol=%s %[1]s_scale=%[3]s %[1]s_crash=%[4]s", role, h.Protocol, h.Scale, shellWord(crashPattern(b.Language.ID))))
	}
	if p.ChecksResult && referees["checker"] == nil {
		e.addScript(s.folder+"/checker/compare.py", python.Checker(p.Checker.Options))
		s.run = append(s.run, `checker() { python3 "$here"/checker/compare.py "$@"; }`, "checker_protocol=icpc")
		e.need("python3")
	}
	if p.InteractsOnce {
		e.lose("passes", "the later passes read from the validator, and some judges give them no end of input")
	}
	e.addScripts(s, adapterScript)
	e.need("awk", "grep")
	return nil
}

func yes(b bool) string {
	if b {
		return "yes"
	}
	return ""
}

// crashPattern matches, for grep -E, what a language's runtime prints of an error that nothing caught.
func crashPattern(language string) string {
	const python, jvm = `Traceback \(most recent call last\):$`, `^Exception in thread "`
	return map[string]string{
		"python": python, "pypy": python, "java": jvm, "kotlin": jvm, "go": `^goroutine [0-9]+ .*]:$`, "javascript": `^Node\.js v[0-9]`,
	}[language]
}

// defaultFlags makes the default output validator compare as o does, if it can.
func defaultFlags(o compare.Options) (flags []string, ok bool) {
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
	return flags, (o.Mode == "" || o.Mode == compare.Tokens || bytewise) && !o.ExactIntegers
}
