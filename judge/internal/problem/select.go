package problem

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Select returns the cases that match any of the globs, or all if there are no globs. It fails
// unless there is a case to judge, every answer is stored or can be had from the reference, and an
// interactive problem has its interactor.
func (p *Problem) Select(globs []string) ([]Case, error) {
	if err := p.RequireInteractor(); err != nil {
		return nil, err
	}
	cases, err := p.Matching(globs)
	if err != nil {
		return nil, err
	}
	if err := p.RequireAnswers(cases); err != nil {
		return nil, err
	}
	return cases, nil
}

// LacksInteractor reports whether the problem is interactive, and no program plays the judge's side.
func (p *Problem) LacksInteractor() bool { return p.Interactive && p.Interactor == nil }

// RequireInteractor returns an error if the problem lacks its interactor. Fixed replies cannot stand in for one,
// because they suit only a program that asks the same questions.
func (p *Problem) RequireInteractor() error {
	if !p.LacksInteractor() {
		return nil
	}
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem is interactive, and has no interactor").
		WithHint(`add an "interactor" to the spec, or remove "interactive" to judge its inputs as fixed replies`)
}

// RequireAnswers returns an error that names the first of the cases that lack an answer, or nil if none does.
func (p *Problem) RequireAnswers(cases []Case) error {
	unanswered := lists.Filter(cases, p.LacksAnswer)
	if len(unanswered) == 0 {
		return nil
	}
	return p.noAnswerError(unanswered)
}

// Matching is Select for a caller that needs no answers and no interactor.
func (p *Problem) Matching(globs []string) ([]Case, error) {
	if len(p.Cases) == 0 {
		return nil, diag.Errorf(diag.Pos{File: p.Path}, "the problem has no cases").WithHint(p.Storage.Advice.AddCases)
	}
	if len(globs) == 0 {
		return slices.Clone(p.Cases), nil
	}
	var errs []error
	chosen := map[int]bool{}
	for _, glob := range globs {
		indexes := matchingIndexes(p.Cases, glob)
		if len(indexes) == 0 {
			errs = append(errs, noMatchError(p, glob))
		}
		for _, i := range indexes {
			chosen[i] = true
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	var cases []Case
	for i, c := range p.Cases {
		if chosen[i] {
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// matchingIndexes finds the cases that one glob selects. A whole name selects its case alone,
// or else "1" could never be had without "large/1".
func matchingIndexes(cases []Case, glob string) []int {
	exact := slices.IndexFunc(cases, func(c Case) bool { return c.Name == glob })
	if exact >= 0 {
		return []int{exact}
	}
	pattern := strings.TrimSuffix(glob, "/")
	matches := func(name string) bool {
		// A name such as "n=[1" is no valid glob, and still selects itself.
		matched, _ := path.Match(pattern, name)
		return matched || pattern == name
	}
	var indexes []int
	for i, c := range cases {
		if slices.ContainsFunc(selectableNames(c), matches) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// selectableNames lists what a glob is tried on: the case's name, the folders and the set that
// it is in, and the last element of its name.
func selectableNames(c Case) []string {
	var names []string
	for name := c.Name; name != ""; {
		names = append(names, name)
		name = name[:max(strings.LastIndexByte(name, '/'), 0)]
	}
	return append(names, path.Base(c.Name))
}

func noMatchError(p *Problem, glob string) error {
	if _, err := path.Match(glob, ""); err != nil {
		return diag.Errorf(diag.Pos{}, "%q is not a valid glob", glob).WithHint(`close each "[", or write it as "\["`)
	}
	var known []string
	for _, c := range p.Cases {
		known = append(known, selectableNames(c)...)
	}
	// People often type the name of the case's file.
	word := glob
	if hasExtension(glob, ".in", ".txt", ".dat", ".yaml", ".yml") {
		word = strings.TrimSuffix(glob, path.Ext(glob))
	}
	hint := cmp.Or(diag.DidYouMean(word, known), fmt.Sprintf("cases have names such as %q", p.Cases[0].Name))
	return diag.Errorf(diag.Pos{}, "no case of %s matches %q", p.ID, glob).WithHint(hint)
}

func (p *Problem) noAnswerError(cases []Case) error {
	first := cases[0]
	subject := fmt.Sprintf("case %q has", first.Name)
	if len(cases) > 1 {
		subject = fmt.Sprintf("case %q and %s more have", first.Name, text.Number(len(cases)-1))
	}
	addAnswer := "add the file with its answer"
	lacking := "answer"
	switch {
	case first.LacksFileAnswer():
		lacking, addAnswer = "answer for an output file", `give each of its "output_files" its content`
	case p.ExitCodeOf(first).Rule == ReferenceExit:
		lacking, addAnswer = "exit status to expect", `give it a number as its "exit_code"`
	case hasExtension(first.Pos.File, ".in"):
		addAnswer = "add " + path.Base(first.Name) + ".ans beside it"
	case first.Pos.Line > 0 || first.Pos.File == "":
		addAnswer = `give it an "output:"`
	}
	hint := addAnswer + ", or " + cmp.Or(p.Storage.Advice.AddReference, NameAReference)
	return diag.Errorf(first.Pos, "%s no %s, and the problem has no reference", subject, lacking).WithHint(hint)
}

// NameAReference is the advice for a problem that has no place of its own for a reference.
const NameAReference = "name a reference with --reference"

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}
