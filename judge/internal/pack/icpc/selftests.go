package icpc

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// isSelfTestFolder reports whether a folder of data/ holds tests of the validators. Some drafts
// have these names in the plural, and BAPCtools has "bad" for invalid inputs and outputs alike.
func isSelfTestFolder(name string) bool {
	return slices.Contains([]string{"invalid_input", "invalid_output", "valid_output", "bad"}, strings.TrimSuffix(name, "s"))
}

// addSelfTests adds the cases of such a folder to the problem's self-tests.
func (r dataReader) addSelfTests(f *folder) {
	tests := &r.problem.SelfTests
	for _, c := range f.cases() {
		// A validator may need arguments to start at all.
		if c.ValidatorArgs == nil {
			c.ValidatorArgs = r.problem.Defaults.ValidatorArgs
		}
		switch {
		case strings.Contains(f.name, "input"), f.name == "bad" && c.Answer == nil:
			tests.InvalidInputs = append(tests.InvalidInputs, c)
		case c.Answer == nil || !exists(outputPath(c)):
			r.report.skip(c.Pos.File, "a test of the output validator needs an .ans and an .out file")
		case r.config.validatorDrivesRun():
			r.report.skip(outputPath(c), "an output cannot be tested on an interactive or multi-pass problem")
		default:
			tests.Outputs = append(tests.Outputs, outputTest(c, strings.HasPrefix(f.name, "valid")))
		}
	}
}

// addSampleOutputs adds a self-test for each sample with an .out file. The statement shows that
// output, so the checker must accept it.
func (r dataReader) addSampleOutputs() {
	if r.config.legacy || r.config.validatorDrivesRun() {
		return
	}
	tests := &r.problem.SelfTests
	for _, c := range r.problem.Cases {
		if c.Public && exists(outputPath(c)) {
			tests.Outputs = append(tests.Outputs, outputTest(c, true))
		}
	}
}

// outputPath is the path of the .out file beside a case's input.
func outputPath(c problem.Case) string { return strings.TrimSuffix(c.Pos.File, ".in") + ".out" }

func outputTest(c problem.Case, accept bool) problem.OutputTest {
	path := outputPath(c)
	return problem.OutputTest{Case: c, Output: store.File(path), Accept: accept, Pos: diag.Pos{File: path}}
}
