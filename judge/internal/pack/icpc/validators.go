package icpc

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

const answerValidatorsNotRun = "answer validators are not run; no verdict depends on them"

// validatorReader reads the validators. The format's input validators are the model's validators, and
// its output validator is the model's checker or interactor.
type validatorReader struct {
	problem  *problem.Problem
	config   config
	files    *packageFiles
	programs programFinder
	report   *findings
}

// readInputValidators adds those that can be run. It skips the incomplete ones, which checkLinks has found.
func (r validatorReader) readInputValidators(incomplete map[string]string) {
	current := r.programs.list(r.files.path("input_validators"))
	older := r.programs.list(r.files.path("input_format_validators"))
	for _, e := range slices.Concat(current, older) {
		if link, ok := incomplete[e.path]; ok {
			r.report.warn(diag.Pos{File: e.path}, linkHint, "skipped: its %s is a link to a file that is not in the package", link)
			continue
		}
		if validator, ok := r.inputValidator(e); ok {
			r.problem.Validators = append(r.problem.Validators, validator)
		}
	}
}

// inputValidator describes one input validator. If that cannot be run, it warns and returns false.
func (r validatorReader) inputValidator(e entry) (problem.Helper, bool) {
	if e.isDir {
		inside := r.programs.list(e.path)
		if len(inside) == 1 && isGrammar(inside[0]) {
			e = inside[0]
		}
	}
	validator := r.programs.helper(e)
	extension := filepath.Ext(e.name)
	switch {
	case e.isDir || extension == "" || validator.Source.Language != "":
		return validator, true
	case extension == ".ctd":
		validator.Builtin = r.readChecktestdata(e.path)
		return validator, validator.Builtin != nil
	case extension == ".viva":
		r.report.skip(e.path, "VIVA validators cannot be run")
		return validator, false
	case r.programs.languages.ForFile(e.name) == nil:
		r.report.skip(e.path, "no known language has the extension %s", extension)
		return validator, false
	}
	return validator, true
}

// isGrammar reports whether a file is a checktestdata or VIVA script. Those describe the form of a
// text, and so cannot judge an output.
func isGrammar(e entry) bool {
	extension := filepath.Ext(e.name)
	return !e.isDir && (extension == ".ctd" || extension == ".viva")
}

// readChecktestdata parses a .ctd script. If it cannot, it warns and returns nil.
func (r validatorReader) readChecktestdata(path string) problem.InputChecker {
	code := r.files.readText(path)
	script, err := ctd.Parse(path, code)
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		r.report.warn(fault.Pos, fault.Hint, "this validator is skipped: %s", fault.Message)
		return nil
	}
	if err != nil {
		r.report.skip(path, "%v", err)
		return nil
	}
	return ctdValidator{Script: script, source: store.Bytes(code)}
}

// ctdValidator is a checktestdata script as a problem.InputChecker. Package inference asks it for its Tree.
type ctdValidator struct {
	*ctd.Script
	source store.Blob
}

func (v ctdValidator) CacheKey() (store.Digest, error) { return v.source.Digest() }

// readOutputValidators sets the problem's checker or its interactor, if the package has one.
func (r validatorReader) readOutputValidators() {
	var validators []problem.Helper
	for _, e := range r.findOutputValidators() {
		// Older versions of BAPCtools keep the validators of answers in the same folder.
		if isGrammar(e) {
			r.report.skip(e.path, answerValidatorsNotRun)
			continue
		}
		validator := r.programs.helper(e)
		validator.Args = r.config.validatorFlags
		validators = append(validators, validator)
	}

	switch {
	case len(validators) == 0:
		r.reportNoOutputValidator()
	case len(validators) > 1 && r.config.validatorDrivesRun():
		r.report.fail(diag.Pos{File: r.files.path("output_validators")}, "keep one",
			"an interactive or multi-pass problem can have only one output validator")
	case r.config.interactive:
		r.problem.Interactor = &validators[0]
	default:
		r.problem.Checker.Program = &validators[0]
		r.problem.Checker.More = validators[1:]
	}
}

// findOutputValidators returns the folder output_validator/, which is one program, or else the
// programs in output_validators/.
func (r validatorReader) findOutputValidators() []entry {
	single := entry{name: "output_validator", path: r.files.path("output_validator"), isDir: true}
	inside := r.programs.list(single.path)
	onlyWraps := len(inside) == 1 && inside[0].isDir && inside[0].name != "src"
	if onlyWraps {
		return inside
	}
	if len(inside) > 0 {
		return []entry{single}
	}

	dir := r.files.path("output_validators")
	several := r.programs.list(dir)
	wanted := !r.config.legacy || r.config.customValidator || r.config.validatorDrivesRun()
	if len(several) > 0 && !wanted {
		r.report.skip(dir, `problem.yaml does not say "validation: custom", so outputs are compared by the default rules`)
		return nil
	}
	return several
}

// reportNoOutputValidator reports that the package has none, if problem.yaml calls for one.
func (r validatorReader) reportNoOutputValidator() {
	pos := diag.Pos{File: r.files.path(configFile)}
	switch {
	case r.config.validatorDrivesRun():
		r.report.fail(pos, "it belongs in output_validator/",
			"an interactive or multi-pass problem needs an output validator, and the package has none")
	case r.config.customValidator:
		r.report.warn(pos, "",
			"the custom output validator is not in the package; the default rules are used, and may reject right outputs")
	}
}

// skipOtherValidators warns about the kinds of validator that gavel does not run.
func (r validatorReader) skipOtherValidators() {
	skip := func(folder, reason string) {
		dir := r.files.path(folder)
		if len(r.files.list(dir)) > 0 {
			r.report.skip(dir, "%s", reason)
		}
	}
	const staticNotRun = "static validators are not run, so verdicts and scores leave out what they would find"
	skip("static_validator", staticNotRun)
	skip("static_validators", staticNotRun)
	skip("answer_validators", answerValidatorsNotRun)
}
