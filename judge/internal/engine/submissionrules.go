package engine

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// checkMentions refuses a spec with a setting for a language that would never apply.
func checkMentions(rules problem.SubmissionRules, languages program.Languages) error {
	for _, mention := range rules.Mentions {
		unknown := diag.Errorf(mention.Pos, "unknown language %q", mention.Name)
		language, err := languages.Named(mention.Name)
		if err != nil {
			return unknown.WithHint(diag.Findings(err)[0].Hint)
		}
		if language.ID != mention.Name {
			return unknown.WithHint(fmt.Sprintf("did you mean %q?", language.ID))
		}
	}
	return nil
}

// refusal says why the problem does not take a submission, or returns "".
func refusal(rules problem.SubmissionRules, bundle *program.Bundle) string {
	if !rules.Takes(bundle.Language.ID) {
		taken := strings.Join(rules.Languages, ", ")
		if rules.LanguagesFollowDrivers {
			return fmt.Sprintf("the problem asks for functions, and has no driver for %s; it takes only %s", bundle.Language.Name, taken)
		}
		return fmt.Sprintf("the problem does not allow %s, only %s", bundle.Language.Name, taken)
	}
	var size units.Size
	for _, file := range bundle.Files {
		size += units.Size(len(file.Data))
	}
	if rules.MaxSize > 0 && size > rules.MaxSize {
		return fmt.Sprintf("its %s of source is over the limit of %s", size, rules.MaxSize)
	}
	return ""
}

// withIncludes returns a submission with the files that the problem builds it with.
// If it lacks what the problem's driver uses, the error is a *program.Failure.
func (b *Builder) withIncludes(bundle *program.Bundle) (*program.Bundle, error) {
	rules := b.problem.Submissions
	include := rules.IncludeFor(bundle.Language.ID)
	if len(include.Paths) == 0 {
		return bundle, nil
	}
	driver, err := b.Includes.Driver(bundle.Language)
	if err != nil {
		return nil, err
	}
	if driver != nil {
		fit := driver.Fit(bundle)
		if fit.Bundle != nil {
			return fit.Bundle, nil
		}
		if !bundle.Rules.IsReference {
			return nil, &program.Failure{Reason: fit.Refusal}
		}
	}
	files, err := b.Includes.Files(bundle.Language)
	if err != nil {
		return nil, err
	}
	complete := bundle.With(files, include.Submission)
	complete.Entry = cmp.Or(include.Entry, complete.Entry)
	startIsOpen := complete.Entry == "" && include.Submission == ""
	if startIsOpen && rules.IncludesMayBeLibraries && complete.IsLibrary(files) {
		complete.Entry = bundle.SoleSource()
	}
	return complete, nil
}
