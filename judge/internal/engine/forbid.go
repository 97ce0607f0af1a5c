package engine

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// checkForbiddenLanguages refuses a spec with a list of forbidden names for a language in which they cannot be checked.
// Of several such lists, it names the last.
func checkForbiddenLanguages(rules problem.SubmissionRules, languages program.Languages) error {
	for _, mention := range slices.Backward(rules.Mentions) {
		if !mention.IsUnderForbid || len(rules.Forbidden[mention.Name]) == 0 {
			continue
		}
		language, err := languages.Named(mention.Name)
		if err == nil && !language.CanForbid() {
			return diag.Errorf(mention.Pos, `"forbid" cannot be checked in %s, only in C, C++, Java and Python`, language.Name).
				WithHint(`remove this list; to refuse the language, name the others under "languages"`)
		}
	}
	return nil
}

// ForbidDoubts says so if a program was judged without a check of what the problem forbids.
func ForbidDoubts(p *problem.Problem, built *program.Program) []string {
	if len(p.Submissions.Forbidden) == 0 || built.Failure != nil || built.Language.CanForbid() {
		return nil
	}
	what := "an executable or a command"
	if built.Language != nil {
		what = built.Language.Name
	}
	return []string{fmt.Sprintf(`"forbid" was not checked, as it cannot be in %s; `+
		`to take only languages in which it is, add "languages: [c, cpp, java, python]" to the spec`, what)}
}

func forbidWarnings(p *problem.Problem, built *program.Program) []diag.Finding {
	var warnings []diag.Finding
	for _, doubt := range ForbidDoubts(p, built) {
		warnings = append(warnings, diag.Warningf(diag.Pos{}, "%s", doubt))
	}
	return warnings
}
