package polygon

import (
	"regexp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// helperReader reads the checker, the interactor and the validators.
type helperReader struct {
	problem    *problem.Problem
	descriptor *descriptor
	programs   programFinder
	files      packageFiles
	report     *findings
}

// read adds them to the problem. The validators are told the name of the testset that is judged.
func (r helperReader) read(testsetName string) {
	p, d := r.problem, r.descriptor
	r.readChecker()
	if d.Interactor != nil {
		p.Interactor = r.required("interactor", d.Interactor)
		p.ChecksResult = d.Checker != nil
	}
	if d.Scorer != nil {
		r.report.warn("skipped the scorer %s: scores follow from the points of the tests and groups", d.Scorer.Source.Path)
	}
	for _, validator := range slices.Concat(d.Validators, d.OldValidators) {
		source := r.programs.optional("validator", validator.Source)
		if source == nil {
			continue
		}
		helper := problem.Helper{Source: source, Protocol: problem.Testlib, Args: []string{"--testset", testsetName}}
		p.Validators = append(p.Validators, helper)
		r.readValidatorTests(validator.SelfTests)
	}
}

func (r helperReader) readChecker() {
	checker := r.descriptor.Checker
	if checker == nil {
		r.report.warn("the package has no checker, so tokens are compared")
		return
	}
	r.problem.Checker.Program = r.required("checker", checker)
	if checker.Type != "" && checker.Type != "testlib" {
		r.report.fail("", "the checker's type is %q, and only testlib's protocol is known", checker.Type)
		return
	}
	r.readCheckerTests(checker.SelfTests)
}

// required reads the checker or the interactor. It is an error if that cannot be built.
func (r helperReader) required(role string, a *asset) *problem.Helper {
	path := r.files.find(a.Source.Path)
	if path == "" {
		path = r.files.find(a.Copy.Path)
	}
	if path == "" {
		r.files.require(a.Source.Path, "the "+role)
	} else if err := r.programs.checkLanguage(a.Source); err != nil {
		r.report.fail("add the language to "+program.LanguagesFile(), "the %s cannot be built: %v", role, err)
	}
	helper := &problem.Helper{Source: r.programs.source(path, a.Source.Type), Protocol: problem.Testlib, Scale: problem.Points}
	if isTrue(r.descriptor.Judging.Percent) {
		helper.Scale = problem.Percent
	}
	return helper
}

// awardsPoints reports whether a checker or an interactor, which may be nil, can accept an output with
// part of the points. The XML does not say, so this looks in the source for testlib's ways to do it.
func awardsPoints(helper *problem.Helper) bool {
	if helper == nil {
		return false
	}
	code := readCode(helper.Source.Path)
	return regexp.MustCompile(`\bquitp\s*\(|\b_pc\s*\(|\b_points\b|["']points |exit\(7\)`).Match(code)
}
