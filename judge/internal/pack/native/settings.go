package native

import (
	"fmt"
	"path"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// writeSettings saves the problem's own programs, and returns a spec that has all but the groups and the solutions.
func writeSettings(d *draft, programs *programWriter, args validatorArgs) *specYAML {
	p := d.Problem
	spec := &specYAML{Name: p.Name, Raw: p.Raw, Limits: limitsOf(p), Files: filesYAML(p.Files)}
	if p.Passes > 1 {
		spec.Passes = p.Passes
	}
	spec.Aliases = p.Aliases
	spec.Memcheck = p.Memcheck
	spec.ExitCode = exitCodeOf(p.ExitCode)
	writeSubmissionRules(d, programs, spec)
	loseUnsupportedSettings(d)

	// Unless the groups supply the checker's arguments, every case gets those of a new input.
	withCheckerArgs := func(h problem.Helper) helperYAML {
		if !groupsGiveCheckerArgs(p) {
			h.Args = slices.Concat(h.Args, p.Defaults.CheckerArgs)
		}
		return programs.helper(h)
	}
	switch {
	case p.Interactor != nil && !p.ChecksResult: // the interactor alone judges
	case p.Checker.Program != nil:
		spec.Checker = &checkerYAML{program: new(withCheckerArgs(*p.Checker.Program))}
	default:
		spec.Checker = comparerOf(d)
	}
	if p.ChecksResult {
		spec.Interactor = new(programs.helper(*p.Interactor))
	} else if p.Interactor != nil {
		spec.Interactor = new(withCheckerArgs(*p.Interactor))
	}
	spec.Validators = writeValidators(d, programs, args)
	for _, generator := range p.Generators {
		generator.Protocol = ""
		spec.Generators = append(spec.Generators, programs.helper(generator))
	}
	return spec
}

func limitsOf(p *problem.Problem) limitsYAML {
	limits := limitsYAML{Time: decimal(p.Limits.Time.Seconds()) + "s", Memory: exactSize(p.Limits.Memory), Multipliers: p.Timing.Multipliers}
	if p.Limits.Output != problem.DefaultLimits().Output {
		limits.Output = exactSize(p.Limits.Output)
	}
	return limits
}

// exactSize writes a size without rounding it.
func exactSize(size units.Size) string {
	if size%units.MiB == 0 {
		return fmt.Sprint(int64(size/units.MiB), "MiB")
	}
	return fmt.Sprint(int64(size), "B")
}

// loseUnsupportedSettings records what a package may set and a spec has no key for.
func loseUnsupportedSettings(d *draft) {
	p := d.Problem
	withOwnChecking := lists.Count(p.Cases, func(c problem.Case) bool { return isCheckedDifferently(p, c) })
	if withOwnChecking > 0 && !groupsGiveCheckerArgs(p) {
		d.loseJudging("the checker's own arguments on %s: all are checked as the last one is", text.Count(withOwnChecking, "case"))
	}
	for _, checker := range p.Checker.More {
		d.loseJudging("the further checker %s: a spec has one", checker.Source.Name())
	}
	if p.InteractsOnce {
		d.loseJudging("that only the first pass is interactive: " +
			"the interactor now takes part in every pass, so it must be changed to relay the later ones")
	}
	if p.Timing.Infer {
		d.loseJudging("the time limit, which follows from the solutions' times: verify proposes one")
	}
	if p.Submissions.MaxSize > 0 {
		d.lose("the limit of %s on a submission's source", p.Submissions.MaxSize)
	}
	pypy, err := d.Languages.Named("pypy")
	if p.Submissions.PreferPyPy && err == nil && pypy.Installed() {
		d.loseJudging("that PyPy runs Python submissions: ask for it with --language pypy")
	}
	for g := range p.RootGroup.All() {
		if g.NeedsScore {
			d.lose("that the checker must award points on every case: one that it only accepts gets its full worth")
		}
	}
	if p.HelperLimits != (problem.Limits{}) {
		d.lose("the limits of the checker and the validators: gavel's own apply")
	}
	if p.Timing.Margins != problem.DefaultMargins() {
		d.lose("the margins around the time limit: verify uses its own")
	}
	linked := lists.Count(p.Cases, func(c problem.Case) bool { return c.Linked })
	if linked > 0 {
		d.lose("the links of %s: they are copies now", text.Count(linked, "case"))
	}
}

// isCheckedDifferently reports whether a case has other checker arguments or comparer options than a new input would.
func isCheckedDifferently(p *problem.Problem, c problem.Case) bool {
	if isJudgedByProgram(p) {
		return !slices.Equal(c.CheckerArgs, p.Defaults.CheckerArgs)
	}
	return p.Checker.ComparerFor(c) != p.Checker.ComparerFor(problem.Case{})
}

// comparerOf returns the built-in checker that comes closest to the package's way of comparing.
func comparerOf(d *draft) *checkerYAML {
	o := d.Problem.Checker.ComparerFor(problem.Case{})
	if o.Doubles && o.Absolute == 0 && o.Relative == 0 {
		o.Relative = 1e-16 // no two different doubles are closer than this
	} else if o.Doubles {
		d.lose("the rounding of numbers to doubles: one that lies just on the tolerance is now compared exactly")
	}
	switch {
	case o.ExactSpaces && !o.IgnoreCase && o.Absolute+o.Relative == 0:
		o.Mode = compare.Exact
		d.loseJudging("that CRLF in an output differs from LF")
	case o.ExactSpaces:
		o.Mode = compare.Lines
		d.loseJudging("the exact comparison of white space: lines are compared, which forgives blanks at their ends")
	}
	return &checkerYAML{comparer: o}
}

// writeValidators saves the validators, and returns those that a spec can name.
func writeValidators(d *draft, programs *programWriter, args validatorArgs) []helperYAML {
	for _, v := range d.Problem.Validators {
		if v.Builtin == nil {
			continue
		}
		name := path.Join(d.stage.problemFolder(), "unused", safeName(v.Source.Name()))
		if !exists(d.stage.path(name)) {
			d.stage.save(name, store.File(v.Source.Path))
		}
		d.lose(`the checktestdata validator, kept as %s: declare "input:" in its place`, name)
	}
	if args.varyByCase && !args.fromGroups {
		d.lose("the arguments that single validators have on some cases: all are validated as the last one is")
	}
	var written []helperYAML
	for i, v := range args.validators {
		if !args.fromGroups {
			v.Args = slices.Concat(v.Args, args.usual[i])
		}
		written = append(written, programs.helper(v))
	}
	return written
}
