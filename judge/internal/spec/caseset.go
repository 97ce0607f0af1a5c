package spec

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func setKeys() yamlnode.Keys {
	const nested = `cases are the items of a list under "cases:"`
	return yamlnode.Keys{
		Known:    []string{"version", "cases", "invalid_inputs"},
		Mistaken: map[string]string{"tests": `did you mean "cases"?`, "input": nested, "output": nested},
	}
}

func caseKeys() yamlnode.Keys {
	const input, output = `did you mean "input"?`, `did you mean "output"?`
	const generated = `write it as "generate: {seed: 1, set: {n: 6}}"`
	return yamlnode.Keys{
		Known: []string{"name", "input", "generate", "output", "accept", "reject"},
		Mistaken: map[string]string{
			"seed": generated, "set": generated, "generator": `write it as "generate: gen.py 100"`,
			"in": input, "stdin": input,
			"answer": output, "ans": output, "out": output, "expected": output, "expected_output": output, "stdout": output,
		},
	}
}

func invalidKeys() yamlnode.Keys {
	return yamlnode.Keys{Known: []string{"name", "input"}, Required: []string{"input"}}
}

// readSet reads the YAML case set in file, whose cases are named name/....
func (c *collector) readSet(file, name string) {
	root, err := readVersioned(file)
	if c.bare && isForeign(file, root, err) {
		c.problem.skip(file, "if it is a spec, give its path in place of the folder", "not a case set")
		return
	}
	if err != nil {
		c.errs = append(c.errs, err)
		return
	}
	if root.IsList() {
		root.Reject(`add the line "cases:" above the list`, `a case set is a mapping with the key "cases"`)
	}
	var cases []problem.Case
	fields := root.Mapping(setKeys())
	if list, ok := fields["cases"]; ok {
		keys := caseKeys()
		for i, item := range list.List() {
			cases = append(cases, c.readCase(item, item.Mapping(keys), name, i+1))
		}
	}
	invalid, testsValidators := fields["invalid_inputs"]
	if testsValidators {
		for i, item := range invalid.List() {
			c.problem.SelfTests.InvalidInputs = append(c.problem.SelfTests.InvalidInputs, c.readCase(item, item.Mapping(invalidKeys()), name, i+1))
		}
	}
	if err := root.Err(); err != nil {
		c.errs = append(c.errs, err)
		return
	}
	if cases == nil && !testsValidators {
		c.problem.warn(diag.Pos{File: file}, "", "this case set has no cases")
	}
	c.batches = append(c.batches, batch{name, cases})
}

// isForeign reports whether a YAML file is plainly not meant as a case set.
// One that is meant so and is broken must fail, or its cases would go unjudged.
func isForeign(file string, root yamlnode.Node, err error) bool {
	if err == nil && root.IsMapping() {
		for _, pair := range root.Pairs() {
			if pair.Name == "cases" && pair.Value.IsList() {
				return !slices.ContainsFunc(pair.Value.List(), yamlnode.Node.IsMapping)
			}
		}
	}
	const enough = 64 << 10
	head, err := store.TextFile(file).Head(enough)
	return err == nil && (!strings.Contains(string(head), "input:") || !strings.Contains(string(head), "output:"))
}

func (c *collector) readCase(item yamlnode.Node, fields map[string]yamlnode.Node, set string, number int) problem.Case {
	name := strconv.Itoa(number)
	if n, ok := fields["name"]; ok {
		name = n.Word()
		if strings.Contains(name, "/") || strings.ContainsFunc(name, unicode.IsControl) {
			n.Reject("", `the name of a case is one line without "/"`)
		}
	}
	one := problem.Case{Name: set + "/" + name, Pos: item.Pos()}
	input, typed := fields["input"]
	recipe, generated := fields["generate"]
	switch {
	case typed && generated:
		recipe.Reject("keep one of them", `a case has "input" or "generate", not both`)
	case typed:
		one.Input, one.InputPos = c.readText(input), input.Pos()
	case generated:
		one.Recipe = c.problem.readRecipe(recipe)
	case item.Err() == nil:
		item.Reject("", `a case needs "input" or "generate"`)
	}
	if n, ok := fields["output"]; ok {
		answer := c.readText(n)
		one.Answer = &answer
	}
	for _, key := range []string{"accept", "reject"} {
		if outputs, ok := fields[key]; ok {
			for _, n := range outputs.OneOrList() {
				c.problem.SelfTests.Outputs = append(c.problem.SelfTests.Outputs, problem.OutputTest{Case: one, Output: c.readText(n), Accept: key == "accept", Pos: n.Pos()})
			}
		}
	}
	return one
}

func (c *collector) readText(n yamlnode.Node) store.Blob {
	s := n.Text()
	if n.Folded() {
		c.problem.warn(n.Pos(), `to keep the line breaks, start the text with "|"`, "YAML joins the lines of this text with spaces")
	}
	if s != "" && !strings.HasSuffix(s, "\n") && !c.problem.Raw {
		s += "\n"
	}
	return store.Bytes([]byte(s))
}
