package icpc

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	// argumentKeys may be set for a folder or for one case.
	argumentKeys keySet = `args input_validator_args output_validator_args input_validator_flags output_validator_flags
		input_visualizer_args output_visualizer_args full_feedback `
	// folderKeys are those of testdata.yaml and test_group.yaml.
	folderKeys = argumentKeys + gradedKeys + scoredKeys + "static_validation_score static_validator_args static_validation "
	// caseKeys are those of a case's own .yaml file.
	caseKeys = argumentKeys + "hint description "
)

// inherit returns the outer settings, overridden by the own ones. In the result the validators'
// arguments have their newer keys, whichever were written.
func inherit(outer, own fields) fields {
	all := fields{}
	maps.Copy(all, outer)
	maps.Copy(all, own)
	if n, ok := own.first("input_validator_args", "input_validator_flags"); ok {
		all["input_validator_args"] = n
	}
	if n, ok := own.first("output_validator_args", "output_validator_flags"); ok {
		all["output_validator_args"] = n
	}
	return all
}

// readSettings turns the effective settings of a folder or a case into those of the model.
func (r dataReader) readSettings(effective fields) problem.Settings {
	settings := problem.Settings{Args: effective.words("args")}
	if n, ok := effective["input_validator_args"]; ok {
		settings.ValidatorArgs = r.readValidatorArgs(n)
	}
	var checkerArgs []string
	pos := diag.Pos{File: r.files.path(configFile)}
	if n, ok := effective["output_validator_args"]; ok {
		checkerArgs = r.readCheckerArgs(n)
		pos = n.Pos()
	}
	if r.problem.Checker.Program != nil || r.problem.Interactor != nil {
		settings.CheckerArgs = checkerArgs
	} else {
		settings.Comparer = new(r.parseComparer(checkerArgs, pos))
	}
	return settings
}

// readValidatorArgs reads the arguments of the input validators. They are words for all validators,
// a mapping from names to words, or a mapping with the keys "name" and "flags".
func (r dataReader) readValidatorArgs(n yamlnode.Node) map[string][]string {
	if !n.IsMapping() {
		return map[string][]string{problem.EveryValidator: words(n)}
	}
	byName := fields{}
	for _, pair := range n.Pairs() {
		byName[pair.Name] = pair.Value
	}
	if flags, ok := byName["flags"]; ok {
		byName = fields{byName.text("name"): flags}
	}
	args := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		args[name] = byName.words(name)
		hasName := func(v problem.Helper) bool { return v.Name() == name || v.Source.Name() == name }
		if name != problem.EveryValidator && !slices.ContainsFunc(r.problem.Validators, hasName) {
			r.report.warn(n.Pos(), "", "no input validator that can be run is named %q", name)
		}
	}
	return args
}

// readCheckerArgs reads the arguments of the output validator. They are words, or a mapping with
// the words under "flags".
func (r dataReader) readCheckerArgs(n yamlnode.Node) []string {
	if n.IsMapping() {
		return readFields(n.Pairs(), "name flags", r.report).words("flags")
	}
	return words(n)
}

// parseComparer reads the arguments of the format's default output validator, which are written at pos.
func (r dataReader) parseComparer(args []string, pos diag.Pos) compare.Options {
	options, err := compare.ParseICPC(slices.Concat(r.config.validatorFlags, args))
	switch {
	case err == nil:
	case r.config.customValidator:
		// The arguments are meant for a validator that the package lacks, which has had its warning.
		options, _ = compare.ParseICPC(nil)
	case !r.report.failedAt(pos):
		r.report.fail(pos, diag.Findings(err)[0].Hint, "%v", err)
	}
	return options
}

// setDefaults gives new inputs the settings of the last case, because the last group tends to allow
// the most. That case's comparer becomes the problem's, and a case keeps its own only if it differs.
func setDefaults(p *problem.Problem) {
	if len(p.Cases) == 0 {
		return
	}
	last := &p.Cases[len(p.Cases)-1]
	p.Checker.Options = p.Checker.ComparerFor(*last)
	for i, c := range p.Cases {
		if p.Checker.ComparerFor(c) == p.Checker.Options {
			p.Cases[i].Comparer = nil
		}
	}
	p.Defaults = last.Settings
}
