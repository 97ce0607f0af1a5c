package polygon

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// readValidatorTests adds the inputs that a validator must reject to the problem's self-tests.
func (r helperReader) readValidatorTests(set testset) {
	if len(set.Tests) == 0 {
		return
	}
	inputs := readPathPattern("input-path-pattern", set.InputPattern, r.report)
	valid := 0
	for i, t := range set.Tests {
		number := i + 1
		name := fmt.Sprintf("validator-tests/%02d", number)
		switch keyword(t.Verdict) {
		case "valid":
			valid++
		case "invalid":
			r.addInvalidInput(name, t.Group, inputs.path(number))
		default:
			r.report.warn("skipped %s: its verdict %q is unknown", name, t.Verdict)
		}
	}
	if valid > 0 {
		r.report.warn("skipped %s of the validator: only those that it must reject are tried", text.Count(valid, "valid test"))
	}
}

func (r helperReader) addInvalidInput(name, group, written string) {
	paths := r.findSelfTest(name, written)
	if paths == nil {
		return
	}
	c := selfTestCase(name, paths[0])
	if group != "" {
		c.Groups = []*problem.Group{{Name: group, ValidatorArgs: groupArgs(group)}}
	}
	r.problem.SelfTests.InvalidInputs = append(r.problem.SelfTests.InvalidInputs, c)
}

// readCheckerTests adds the outputs that the checker must accept or reject to the problem's self-tests.
func (r helperReader) readCheckerTests(set testset) {
	if len(set.Tests) == 0 {
		return
	}
	if r.descriptor.Interactor != nil {
		r.report.warn("skipped the checker's tests: an output cannot be tested on an interactive problem")
		return
	}
	inputs := readPathPattern("input-path-pattern", set.InputPattern, r.report)
	outputs := readPathPattern("output-path-pattern", set.OutputPattern, r.report)
	answers := readPathPattern("answer-path-pattern", set.AnswerPattern, r.report)
	for i, t := range set.Tests {
		number := i + 1
		name := fmt.Sprintf("checker-tests/%02d", number)
		verdict := keyword(t.Verdict)
		if !slices.Contains([]string{"ok", "wrong-answer", "presentation-error"}, verdict) {
			r.report.warn("skipped %s: it expects %q, and only accepting and rejecting are tried", name, t.Verdict)
			continue
		}
		paths := r.findSelfTest(name, inputs.path(number), outputs.path(number), answers.path(number))
		if paths == nil {
			continue
		}
		input, output, answer := paths[0], paths[1], paths[2]
		c := selfTestCase(name, input)
		c.Answer = new(store.TextFile(answer))
		test := problem.OutputTest{Case: c, Output: store.TextFile(output), Accept: verdict == "ok", Pos: diag.Pos{File: output}}
		r.problem.SelfTests.Outputs = append(r.problem.SelfTests.Outputs, test)
	}
}

// findSelfTest returns the paths of all the files of one self-test. If one is missing, it warns and returns nil.
func (r helperReader) findSelfTest(name string, written ...string) []string {
	var paths []string
	for _, one := range written {
		path := r.files.find(one)
		if path == "" {
			r.report.warn("skipped %s: %s is not in the package", name, one)
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}

func selfTestCase(name, inputPath string) problem.Case {
	return problem.Case{Name: name, Input: store.TextFile(inputPath), Pos: diag.Pos{File: inputPath}}
}
