package polygon

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// maxTests is the largest <test-count> that is believed.
const maxTests = 100_000

// testReader turns the tests of a testset into the problem's cases.
type testReader struct {
	problem    *problem.Problem
	generators generators
	files      packageFiles
	report     *findings
}

// read adds one case for each test, unless an error has been noted by the time it starts on them.
func (r testReader) read(set *testset) {
	r.readCount(set)
	inputs := readPathPattern("input-path-pattern", set.InputPattern, r.report)
	answers := readPathPattern("answer-path-pattern", set.AnswerPattern, r.report)
	if r.report.err() != nil {
		return
	}
	commandUses := map[string]int{}
	for _, t := range set.Tests {
		commandUses[t.Command]++
	}
	for i, t := range set.Tests {
		number := i + 1
		c := problem.Case{Name: fmt.Sprintf("%02d", number), Public: isTrue(t.Sample), Pos: r.report.pos}
		recipe, cannotGenerate := r.generators.recipe(t, number)
		stored := r.files.find(inputs.path(number))
		switch {
		case stored != "":
			// The stored input wins over the recipe, because a generator may print something else on this host.
			c.Input = store.TextFile(stored)
			c.Pos = diag.Pos{File: stored}
			if c.Input.Size() > 0 {
				c.Origin = recipe
			}
		case recipe != nil:
			c.Recipe = recipe
		case cannotGenerate != nil:
			r.report.fail("a full package has the tests ready-made", "test %d cannot be generated: %v", number, cannotGenerate)
		default:
			r.files.require(inputs.path(number), fmt.Sprint("test ", number))
		}
		c.Answer = r.readAnswer(answers.path(number))
		r.problem.Cases = append(r.problem.Cases, c)

		// A command that several tests share writes files, and so cannot print a new input.
		if recipe != nil && recipe.OutputFiles == nil && commandUses[t.Command] == 1 {
			r.addGenerator(*recipe.Generator)
		}
	}
}

// readCount checks <test-count> against the tests that are listed. An old package has only the
// count, and for that readCount fills in the list.
func (r testReader) readCount(set *testset) {
	if set.Count != "" {
		count := int(readInteger("<test-count>", set.Count, 0, maxTests, r.report))
		if len(set.Tests) == 0 {
			set.Tests = make([]test, count)
		} else if count != len(set.Tests) {
			r.report.fail("", "<test-count> is %d, and the testset lists %s", count, text.Count(len(set.Tests), "test"))
		}
	}
	if len(set.Tests) == 0 {
		r.report.fail("", "the testset %q has no tests", set.Name)
	}
}

// readAnswer returns a test's stored answer, or nil. It raises the problem's output limit to leave
// room for that answer, because Polygon has no such limit.
func (r testReader) readAnswer(written string) *store.Blob {
	path := r.files.find(written)
	if path == "" {
		return nil
	}
	answer := store.TextFile(path)
	r.problem.Limits.Output = max(r.problem.Limits.Output, 2*units.Size(answer.Size()))
	return &answer
}

// addGenerator offers a generator for new inputs, with the arguments of its first test. A seed that
// is added to those changes the input, since testlib seeds itself from all the arguments.
func (r testReader) addGenerator(generator problem.Helper) {
	isSame := func(known problem.Helper) bool { return known.Source.Path == generator.Source.Path }
	if !slices.ContainsFunc(r.problem.Generators, isSame) {
		r.problem.Generators = append(r.problem.Generators, generator)
	}
}
