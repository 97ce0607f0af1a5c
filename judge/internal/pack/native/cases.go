package native

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// These limits on inline text keep a case set within the 8 MiB that it may have, although escapes can make text four
// times as long.
const (
	maxInlineText  = 256 * units.KiB
	maxInlineTotal = 1536 * units.KiB
)

const cannotInline = "a case set cannot hold it, as it is long, is not UTF-8 or lacks a final newline"

// inlineBudget counts the text that has been put into case sets.
type inlineBudget struct {
	raw  bool // the problem's cases are used byte for byte
	used units.Size
}

// take returns a blob as text for a case set, or nil if a case set cannot hold it. Unless the problem is raw, loading
// adds a missing final newline. If exact is set, text that this would change is refused.
func (b *inlineBudget) take(blob store.Blob, exact bool) *caseText {
	taken := b.takeAsItIs(blob)
	if taken == nil {
		return nil
	}
	gainsNewline := !b.raw && *taken != "" && !strings.HasSuffix(string(*taken), "\n")
	if exact && gainsNewline {
		b.used -= units.Size(len(*taken))
		return nil
	}
	return taken
}

// takeAsItIs is take for the text of a case's file, to which loading adds nothing.
func (b *inlineBudget) takeAsItIs(blob store.Blob) *caseText {
	data, err := blob.Head(int64(maxInlineText) + 1)
	size := units.Size(len(data))
	if err != nil || size > maxInlineText || b.used+size > maxInlineTotal || !utf8.Valid(data) {
		return nil
	}
	b.used += size
	return new(caseText(data))
}

// writtenCases describes the cases as they are in the workspace.
type writtenCases struct {
	renamed   []problem.Case    // the cases under their new names
	newName   map[string]string // by a case's name in the package
	generated int               // how many are a generator's command
	budget    *inlineBudget
}

// writeCases saves the cases. A case goes into a case set if it comes from one, is generated or has tests of the checker,
// and otherwise into files of its own. A generator that the spec does not name yet is added to it.
func writeCases(d *draft, programs *programWriter, spec *specYAML) writtenCases {
	written := writtenCases{budget: &inlineBudget{raw: d.Problem.Raw}}
	entries := make([]*caseYAML, len(d.Cases)) // nil for a case that is not in a case set
	for i, c := range d.Cases {
		if c.Recipe == nil {
			if isFromCaseSet(c) {
				entries[i] = inlineCase(c, written.budget)
			}
			continue
		}
		generator := programs.helper(problem.Helper{Source: c.Recipe.Generator.Source})
		if !slices.ContainsFunc(spec.Generators, func(known helperYAML) bool { return known.Program == generator.Program }) {
			spec.Generators = append(spec.Generators, generator)
		}
		entries[i] = &caseYAML{Generate: append(words{path.Base(generator.Program)}, c.Recipe.Generator.Args...)}
		written.generated++
	}
	for _, test := range d.Problem.SelfTests.Outputs {
		addCheckerTest(d, test, entries, written.budget)
	}
	written.renamed = saveCases(d, entries, written.budget)
	written.newName = map[string]string{}
	for i, c := range d.Cases {
		written.newName[c.Name] = written.renamed[i].Name
	}
	return written
}

// addCheckerTest adds a test of the checker to the entry of the case that it is about, which it makes if need be.
func addCheckerTest(d *draft, test problem.OutputTest, entries []*caseYAML, budget *inlineBudget) {
	i := slices.IndexFunc(d.Problem.Cases, func(c problem.Case) bool {
		if c.Name == test.Case.Name {
			return true
		}
		return c.Recipe == nil && problem.SameContent(&c.Input, &test.Case.Input) &&
			(c.Answer == nil || problem.SameContent(c.Answer, test.Case.Answer))
	})
	if i < 0 {
		d.lose("the checker's test %s: its input and answer are not those of a case", test.Case.Name)
		return
	}
	output := budget.take(test.Output, false)
	entry := entries[i]
	if entry == nil {
		entry = inlineCase(d.Cases[i], budget)
	}
	switch {
	case output == nil || entry == nil:
		d.lose("the checker's test %s: %s", test.Case.Name, cannotInline)
		return
	case test.Accept:
		entry.Accept = append(entry.Accept, *output)
	default:
		entry.Reject = append(entry.Reject, *output)
	}
	entries[i] = entry
}

// inlineCase returns the entry for a stored case, or nil if a case set cannot hold it.
func inlineCase(c problem.Case, budget *inlineBudget) *caseYAML {
	entry := &caseYAML{Input: budget.take(c.Input, true)}
	if c.Answer != nil {
		entry.Output = budget.take(*c.Answer, true)
	}
	if entry.Input == nil || c.Answer != nil && entry.Output == nil {
		return nil
	}
	return entry
}

// saveCases saves the cases that have an entry in case sets, and the others in files. It returns them with their new names.
func saveCases(d *draft, entries []*caseYAML, budget *inlineBudget) []problem.Case {
	s, cases := d.stage, d.Cases
	inSet := lists.Map(entries, func(entry *caseYAML) bool { return entry != nil })
	files, names := layOut(cases, inSet)
	for _, file := range files {
		base := path.Join("cases", s.id, file.path.String())
		settingsOf := func(i int) caseSettingsYAML {
			w := caseSettingsWriter{draft: d, budget: budget, yamlFile: base + ".yaml", number: i + 1}
			return w.write(cases[i])
		}
		if !file.isSet {
			c := cases[file.first]
			s.save(base+".in", c.Input)
			if c.Answer != nil {
				s.save(base+".ans", *c.Answer)
			}
			if settings := settingsOf(file.first); !settings.isEmpty() {
				s.saveYAML(base+".yaml", "", settings)
			}
			continue
		}
		var set caseSetYAML
		for i := file.first; i < file.end; i++ {
			entry := *entries[i]
			entry.Name = path.Base(names[i])
			entry.Settings = settingsOf(i)
			set.Cases = append(set.Cases, entry)
		}
		s.saveYAML(base+".yaml", "cases", set)
	}
	renamed := slices.Clone(cases)
	for i, c := range cases {
		renamed[i].Name = names[i]
		renamed[i].Public = c.IsSample()
	}
	return renamed
}

// writeInvalidInputs saves the tests of the validators in a case set of their own.
func writeInvalidInputs(d *draft, args validatorArgs, budget *inlineBudget) {
	var set caseSetYAML
	for _, c := range d.Problem.SelfTests.InvalidInputs {
		if args.needGroup(c) {
			d.lose("the invalid input %s: a case set cannot give the validators its arguments", c.Name)
			continue
		}
		input := budget.take(c.Input, true)
		if input == nil {
			d.lose("the invalid input %s: %s", c.Name, cannotInline)
			continue
		}
		set.Invalid = append(set.Invalid, caseYAML{Name: safeName(strings.ReplaceAll(c.Name, "/", "-")), Input: input})
	}
	if set.Invalid != nil {
		// The space keeps this name apart from every case's, because safeName allows none.
		d.stage.saveYAML(path.Join("cases", d.stage.id, "invalid inputs.yaml"), "cases", set)
	}
}
