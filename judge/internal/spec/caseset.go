package spec

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// caseSetReader reads the YAML case sets of one problem, and gathers what they hold besides cases.
type caseSetReader struct {
	rules   problem.InputRules
	judging problem.Judging
	// data finds the files that "from" names. If it is nil, those files are left out.
	data *caseData
	// groups holds the groups that a case may name. It is nil if the spec has none.
	groups *problem.Group
	// ignoresGroups is set where the spec is not known, as in a bare folder of cases.
	ignoresGroups bool
	warnings      *warnings

	selfTests problem.SelfTests
	// generatorPaths are the generators that cases name by path, which the spec does not list.
	generatorPaths []string
	// seeded is how many cases the key "seeds" has made in the set that is being read.
	seeded int
}

// read returns the cases of the set in a file, each named SET/NAME.
func (r *caseSetReader) read(root yamlnode.Node, file, set string) ([]problem.Case, error) {
	if root.IsList() {
		root.Reject(`add the line "cases:" above the list`, `a case set is a mapping with the key "cases"`)
	}
	keys := yamlnode.Decode[caseSetKeys](root)
	r.seeded = 0
	var cases []problem.Case
	for i, item := range keys.Cases.List() {
		if root.HasTooManyFaults() {
			break
		}
		cases = append(cases, r.readCases(item, yamlnode.Decode[caseKeys](item), set, i+1)...)
	}
	visible := readVisible(keys.Visible)
	for i, c := range cases {
		cases[i].Visible = cmp.Or(c.Visible, visible)
	}
	for i, item := range keys.InvalidInputs.List() {
		if root.HasTooManyFaults() {
			break
		}
		invalid := yamlnode.Decode[invalidInputKeys](item)
		c := r.readCase(item, caseKeys{Name: invalid.Name, Input: invalid.Input}, set, i+1)
		r.selfTests.InvalidInputs = append(r.selfTests.InvalidInputs, c)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	if cases == nil && !keys.InvalidInputs.Present() {
		r.warnings.add(diag.Pos{File: file}, "", "this case set has no cases")
	}
	return cases, nil
}

// readCase reads one item of a set. Its number, counted from 1, is its name unless it has one.
func (r *caseSetReader) readCase(item yamlnode.Node, keys caseKeys, set string, number int) problem.Case {
	name := cmp.Or(keys.Name.Word(), strconv.Itoa(number))
	if strings.Contains(name, "/") || strings.ContainsFunc(name, unicode.IsControl) {
		keys.Name.Reject("", `the name of a case is one line without "/"`)
	}
	c := problem.Case{Name: set + "/" + name, Pos: item.Pos(), Visible: readVisible(keys.Visible)}
	stated := r.readSettings(keys.caseSettingKeys)
	c.Settings = stated.completed(r.judging)
	switch {
	case keys.Input.Present() && keys.Generate.Present():
		keys.Generate.Reject("keep one of them", `a case has "input" or "generate", not both`)
	case keys.Input.Present():
		c.Input = r.readText(keys.Input)
		c.InputPos = keys.Input.Pos()
	case keys.Generate.IsMapping():
		c.Recipe = r.readRecipe(keys.Generate)
	case keys.Generate.Present():
		c.Recipe = r.readCommand(keys.Generate)
	case stated.usesFilesOrArgs:
		c.HasNoInput = true
	case item.Err() == nil:
		item.Reject(`only a case with "args", "files" or "output_files" can do without`, `a case needs "input" or "generate"`)
	}
	if keys.Output.Present() {
		c.Answer = new(r.readText(keys.Output))
	}
	c = r.withGroups(c, keys.Groups)
	r.readOutputTests(keys.Accept, c, true)
	r.readOutputTests(keys.Reject, c, false)
	return c
}

// readOutputTests reads the outputs that the checker must accept on a case, or those that it must reject.
func (r *caseSetReader) readOutputTests(outputs yamlnode.Node, c problem.Case, accept bool) {
	for _, n := range outputs.OneOrList() {
		test := problem.OutputTest{Case: c, Output: r.readText(n), Accept: accept, Pos: n.Pos()}
		r.selfTests.Outputs = append(r.selfTests.Outputs, test)
	}
}

// readText reads an input or an output. It adds the final newline, unless the problem is raw.
func (r *caseSetReader) readText(n yamlnode.Node) store.Blob {
	s := r.readTypedText(n)
	if s != "" && !strings.HasSuffix(s, "\n") && !r.rules.Raw {
		s += "\n"
	}
	return store.Bytes([]byte(s))
}

// readTypedText reads a text exactly as YAML gives it, and warns if that has lost its line breaks.
func (r *caseSetReader) readTypedText(n yamlnode.Node) string {
	if n.Folded() {
		r.warnings.add(n.Pos(), `to keep the line breaks, start the text with "|"`, "YAML joins the lines of this text with spaces")
	}
	if n.IsUnquoted() && strings.Contains(n.Text(), `\n`) {
		r.warnings.add(n.Pos(), `for a line break, put the text in double quotes; for a backslash, in single quotes`, `\n is two characters here`)
	}
	return n.Text()
}
