package engine

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// checkFlagsHaveAPlace refuses a spec with flags that a language's commands would never get.
func checkFlagsHaveAPlace(rules problem.SubmissionRules, languages program.Languages) error {
	for _, id := range slices.Sorted(maps.Keys(rules.Flags)) {
		language, err := languages.Named(id)
		if err != nil {
			return err
		}
		if !language.TakesFlags() {
			return diag.Errorf(rules.Flags[id].Pos, "%s takes no flags, because its commands have no {flags}", language.Name).
				WithHint("add {flags} to its build or run command in " + program.LanguagesFile())
		}
	}
	return nil
}

// completeReference returns the reference with the files that the problem includes, and with
// those of the rules that it may need in order to be built. No rule refuses it.
func completeReference(rules problem.SubmissionRules, bundle *program.Bundle) (*program.Bundle, error) {
	reference := *bundle
	reference.Rules = rules.BuildRulesFor(bundle.Language.ID)
	reference.Rules.IsReference = true
	reference.Rules.Forbidden = nil
	return withIncludes(rules, &reference)
}
