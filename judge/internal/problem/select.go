package problem

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Select returns the cases that match any of the globs, or all if there are
// none, in judging order. It fails unless there is something to judge and every
// answer is stored or can be had from p.Reference.
func (p *Problem) Select(globs []string) ([]Case, error) {
	cases, err := p.Matching(globs)
	if err != nil || p.CanAnswer() {
		return cases, err
	}
	unanswered := slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.Answer != nil })
	if len(unanswered) > 0 {
		return nil, p.noAnswer(unanswered)
	}
	return cases, nil
}

// Matching is Select for a caller that needs no answers.
func (p *Problem) Matching(globs []string) ([]Case, error) {
	if len(p.Cases) == 0 {
		return nil, p.noCases()
	}
	if len(globs) == 0 {
		return slices.Clone(p.Cases), nil
	}
	var errs []error
	chosen := make([]bool, len(p.Cases))
	for _, glob := range globs {
		pattern, found := strings.TrimSuffix(glob, "/"), false
		// A whole name selects its case alone, or "1" could never be had without "large/1".
		exact := slices.ContainsFunc(p.Cases, func(c Case) bool { return c.Name == glob })
		for i, c := range p.Cases {
			if c.Name == glob || !exact && matches(pattern, c.Name) {
				chosen[i], found = true, true
			}
		}
		if !found {
			errs = append(errs, p.noMatch(glob))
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

// handles yields what a glob is tried on: a case's name, its folders and set, and its last element.
func handles(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for prefix := name; prefix != ""; prefix = prefix[:max(strings.LastIndexByte(prefix, '/'), 0)] {
			if !yield(prefix) {
				return
			}
		}
		yield(path.Base(name))
	}
}

func matches(pattern, name string) bool {
	for handle := range handles(name) {
		// A name such as "n=[1" selects itself though it is no glob.
		if ok, _ := path.Match(pattern, handle); ok || pattern == handle {
			return true
		}
	}
	return false
}

func (p *Problem) noMatch(glob string) error {
	if _, err := path.Match(glob, ""); err != nil {
		return diag.Errorf(diag.Pos{}, "%q is not a valid glob", glob).WithHint(`close each "[", or write it as "\["`)
	}
	var known []string
	for _, c := range p.Cases {
		known = slices.AppendSeq(known, handles(c.Name))
	}
	word := glob
	if isInput(word) || isYAML(word) {
		word = stem(word)
	}
	hint := cmp.Or(diag.DidYouMean(word, known), fmt.Sprintf("cases have names such as %q", p.Cases[0].Name))
	return diag.Errorf(diag.Pos{}, "no case of %s matches %q", p.ID, glob).WithHint(hint)
}

func (p *Problem) noCases() error {
	if p.Package != "" {
		return diag.Errorf(diag.Pos{File: p.Path}, "the package has no cases").WithHint("if they are generated, run its generators first")
	}
	if len(p.casePaths) == 0 {
		return diag.Errorf(diag.Pos{File: p.Path}, "the problem has no cases").
			WithHint(`a spec outside a workspace's problems/ says where they are, as in "cases: tests"`)
	}
	hint := "add NAME.in with NAME.ans, or a YAML case set, to " + diag.Path(p.casePaths[0])
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem has no cases").WithHint(cmp.Or(p.skippedHint(), hint))
}

func (p *Problem) noAnswer(cases []Case) error {
	first := cases[0]
	subject := fmt.Sprintf("case %q has", first.Name)
	if len(cases) > 1 {
		subject = fmt.Sprintf("case %q and %s more have", first.Name, text.Number(len(cases)-1))
	}
	answer, reference := `give it an "output:"`, "name a reference with --reference"
	if isInput(first.Pos.File) {
		answer = "add " + path.Base(first.Name) + ".ans beside it"
	}
	if home := p.home(referenceFolder); home != "" {
		reference = "add a reference as " + diag.Path(home) + "/main.EXT"
	}
	hint := answer + ", or " + reference
	if skipped := p.skippedHint(); skipped != "" {
		hint += "; " + skipped
	}
	return diag.Errorf(first.Pos, "%s no answer, and the problem has no reference", subject).WithHint(hint)
}

// skippedHint names a file that was passed over, the likely cause when something is missing.
func (p *Problem) skippedHint() string {
	for _, w := range p.Warnings {
		if strings.HasPrefix(w.Message, skippedPrefix) {
			return fmt.Sprintf("%s was skipped: %s", w.Pos, w.Hint)
		}
	}
	return ""
}
