package polygon

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const mostTests = 100_000

// numbering returns what turns a test's number into a path.
func (l *loader) numbering(element, pattern string) func(int) string {
	pattern = strings.TrimSpace(pattern)
	if !regexp.MustCompile(`^[^%]*%(0[1-9])?d[^%]*$`).MatchString(pattern) {
		l.fail("", "<%s> must have one number in it, as in tests/%%02d, and is %q", element, pattern)
		return func(int) string { return "" }
	}
	return func(n int) string { return fmt.Sprintf(pattern, n) }
}

func (l *loader) readTests(set *testset) {
	p := l.problem
	if set.Count != "" {
		count := int(l.number("<test-count>", set.Count, 0, mostTests))
		if len(set.Tests) == 0 { // old packages only count them
			set.Tests = make([]test, count)
		} else if count != len(set.Tests) {
			l.fail("", "<test-count> is %d, and the testset lists %s", count, text.Count(len(set.Tests), "test"))
		}
	}
	if len(set.Tests) == 0 {
		l.fail("", "the testset %q has no tests", set.Name)
	}
	input, answer := l.numbering("input-path-pattern", set.InputPattern), l.numbering("answer-path-pattern", set.AnswerPattern)
	if l.errs != nil {
		return
	}
	uses := map[string]int{}
	for _, t := range set.Tests {
		uses[t.Command]++
	}
	for i, t := range set.Tests {
		c := problem.Case{Name: fmt.Sprintf("%02d", i+1), Pos: l.pos, Public: isTrue(t.Sample)}
		recipe, reason := l.recipe(t, i+1)
		switch stored := l.find(input(i + 1)); {
		case stored != "":
			// A generator may print something else on this host, so what is stored wins.
			if c.Input, c.Pos = store.TextFile(stored), (diag.Pos{File: stored}); c.Input.Size() > 0 {
				c.Origin = recipe
			}
		case recipe != nil:
			c.Recipe = recipe
		case reason != "":
			l.fail("a full package has the tests ready-made", "test %d cannot be generated: %s", i+1, reason)
		default:
			l.need(input(i+1), fmt.Sprint("test ", i+1))
		}
		if stored := l.find(answer(i + 1)); stored != "" {
			blob := store.TextFile(stored)
			// Polygon has no limit on output.
			c.Answer, p.Limits.Output = &blob, max(p.Limits.Output, 2*units.Size(blob.Size()))
		}
		if recipe != nil && recipe.OutputFiles == nil && uses[t.Command] == 1 {
			l.offer(*recipe.Generator)
		}
		p.Cases = append(p.Cases, c)
	}
}

// offer lets stress use a generator, with the arguments of its first test. testlib draws its seed from all of them.
func (l *loader) offer(generator problem.Helper) {
	if !slices.ContainsFunc(l.problem.Generators, func(h problem.Helper) bool { return h.Source.Path == generator.Source.Path }) {
		l.problem.Generators = append(l.problem.Generators, generator)
	}
}

// recipe is nil for a manual test, or else with a reason.
func (l *loader) recipe(t test, number int) (_ *problem.Recipe, reason string) {
	words := splitCommand(t.Command)
	if len(words) == 0 {
		return nil, ""
	}
	source, reason := l.generator(words[0])
	if source == nil {
		return nil, reason
	}
	recipe := &problem.Recipe{Generator: &problem.Helper{Source: source, Args: words[1:]}}
	if t.FromFile == "" {
		return recipe, ""
	}
	if t.FromFile != path.Base(t.FromFile) || t.FromFile == ".." {
		return nil, fmt.Sprintf("from-file is %q, which is not the plain name of a file", t.FromFile)
	}
	if n, err := strconv.Atoi(t.FromFile); err == nil {
		number = n
	}
	recipe.OutputFiles = []string{t.FromFile}
	for width := 1; width <= 3; width++ {
		if name := fmt.Sprintf("%0*d", width, number); !slices.Contains(recipe.OutputFiles, name) {
			recipe.OutputFiles = append(recipe.OutputFiles, name)
		}
	}
	return recipe, ""
}

// splitCommand splits at blanks outside double quotes.
func splitCommand(command string) []string {
	quoted := false
	var words []string
	var current []rune // nil between words
	for _, r := range command + " " {
		switch {
		case r == '"':
			quoted, current = !quoted, append([]rune{}, current...)
		case quoted || !strings.ContainsRune(" \t\r\n", r):
			current = append(current, r)
		case current != nil:
			words, current = append(words, string(current)), nil
		}
	}
	if current != nil {
		words = append(words, strings.TrimSuffix(string(current), " "))
	}
	return words
}

// selfTestFiles finds the files of a program's own test, or warns and returns nil.
func (l *loader) selfTestFiles(name string, written ...string) []string {
	var paths []string
	for _, one := range written {
		found := l.find(one)
		if found == "" {
			l.warn("skipped %s: %s is not in the package", name, one)
			return nil
		}
		paths = append(paths, found)
	}
	return paths
}

func (l *loader) readValidatorTests(set *testset) {
	if len(set.Tests) == 0 {
		return
	}
	input, valid := l.numbering("input-path-pattern", set.InputPattern), 0
	for i, t := range set.Tests {
		name := fmt.Sprintf("validator-tests/%02d", i+1)
		switch word(t.Verdict) {
		case "valid":
			valid++
		case "invalid":
			if paths := l.selfTestFiles(name, input(i+1)); paths != nil {
				c := problem.Case{Name: name, Input: store.TextFile(paths[0]), Pos: diag.Pos{File: paths[0]}}
				if t.Group != "" {
					c.Groups = []*problem.Group{{Name: t.Group, ValidatorArgs: groupArgs(t.Group)}}
				}
				l.problem.SelfTests.InvalidInputs = append(l.problem.SelfTests.InvalidInputs, c)
			}
		default:
			l.warn("skipped %s: its verdict %q is unknown", name, t.Verdict)
		}
	}
	if valid > 0 {
		l.warn("skipped %s of the validator: only those that it must reject are tried", text.Count(valid, "valid test"))
	}
}

func (l *loader) readCheckerTests(set *testset) {
	if len(set.Tests) == 0 {
		return
	}
	if l.Interactor != nil {
		l.warn("skipped the checker's tests: an output cannot be tested on an interactive problem")
		return
	}
	input, output := l.numbering("input-path-pattern", set.InputPattern), l.numbering("output-path-pattern", set.OutputPattern)
	answer := l.numbering("answer-path-pattern", set.AnswerPattern)
	for i, t := range set.Tests {
		name, verdict := fmt.Sprintf("checker-tests/%02d", i+1), word(t.Verdict)
		if !slices.Contains([]string{"ok", "wrong-answer", "presentation-error"}, verdict) {
			l.warn("skipped %s: it expects %q, and only accepting and rejecting are tried", name, t.Verdict)
		} else if paths := l.selfTestFiles(name, input(i+1), output(i+1), answer(i+1)); paths != nil {
			expected := store.TextFile(paths[2])
			l.problem.SelfTests.Outputs = append(l.problem.SelfTests.Outputs, problem.OutputTest{
				Case:   problem.Case{Name: name, Input: store.TextFile(paths[0]), Answer: &expected, Pos: diag.Pos{File: paths[0]}},
				Output: store.TextFile(paths[1]), Accept: verdict == "ok", Pos: diag.Pos{File: paths[1]},
			})
		}
	}
}
