package problem

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Takes reports whether submissions in a language are taken. PyPy counts as Python.
func (r SubmissionRules) Takes(language string) bool {
	return r.Languages == nil || slices.Contains(r.Languages, language) || language == "pypy" && slices.Contains(r.Languages, "python")
}

// TakenAs returns the language in which a source of some language is built. That is another
// only if the problem refuses the language, and takes one with the same files, as PyPy has Python's.
func (r SubmissionRules) TakenAs(language *program.Language, all program.Languages) *program.Language {
	i := slices.IndexFunc(all, func(other *program.Language) bool {
		return r.Takes(other.ID) && len(language.Extensions) > 0 && slices.Contains(other.Extensions, language.Extensions[0])
	})
	if r.Takes(language.ID) || i < 0 {
		return language
	}
	return all[i]
}
