package problem

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// SubmissionRules say which submissions a problem takes, and how they are built.
type SubmissionRules struct {
	// Languages has the ids of the only languages that are taken. If it is nil, all are.
	Languages []string
	// LanguagesFollowDrivers means that the problem does not list its Languages: they are those that it includes files for.
	LanguagesFollowDrivers bool
	// MaxSize is the most source that a submission may have. Zero is no bound.
	MaxSize units.Size
	// PreferPyPy has Python run by PyPy, where that is installed.
	PreferPyPy bool

	// Flags take the place of a language's own, by the id of the language.
	Flags map[string]Flags
	// Make, if set, has a submission built by its own Makefile.
	Make *program.Make
	// Forbidden has the calls and imports that may not be used, by the id of a language or by AnyLanguage.
	Forbidden map[string][]string

	// Include has the files that are built with a submission, by the id of its language.
	Include map[string]Include
	// IncludesMayBeLibraries lets a program start from the submission's own file, unless an
	// included file has a name such as "main" or "grader".
	IncludesMayBeLibraries bool
	// Constants take the place of each {{name}} in the included files.
	Constants map[string]string

	// Mentions are the languages that the problem's settings name. The engine checks them, since
	// only it knows which languages the user has set up.
	Mentions []Mention
}

// Flags are a problem's flags for one language, and where they are written.
type Flags struct {
	Words []string
	Pos   diag.Pos
}

// Include is the files that are built with each submission in one language.
type Include struct {
	// Paths are files, and folders whose content is taken.
	Paths []string
	// Entry is the file or the class that the program starts from.
	Entry string
	// Submission is the name that a submission of one file is given, so that the other files can use it.
	Submission string
}

// AnyLanguage is the key of the entry for the languages that have none of their own.
const AnyLanguage = "default"

// IncludeFor returns what is built with a submission in a language.
func (r SubmissionRules) IncludeFor(language string) Include {
	include, _ := entryFor(r.Include, language)
	return include
}

// MayRefuse reports whether the rules can refuse a program that would otherwise be built.
func (r SubmissionRules) MayRefuse() bool {
	return r.Languages != nil || r.MaxSize > 0 || r.Make != nil || len(r.Flags)+len(r.Forbidden)+len(r.Include) > 0
}

// BuildRulesFor returns what the problem asks of the build of a submission in a language.
func (r SubmissionRules) BuildRulesFor(language string) program.Rules {
	flags, hasFlags := entryFor(r.Flags, language)
	rules := program.Rules{Flags: flags.Words, ReplacesFlags: hasFlags, FlagsPos: flags.Pos, Make: r.Make}
	if r.Make != nil && language == "cpp" {
		rules.FlagsForC = r.Flags["c"].Words
	}
	rules.Forbidden, _ = entryFor(r.Forbidden, language)
	return rules
}

// entryFor looks up a language. PyPy falls back on Python's entry, and every language on that of AnyLanguage.
func entryFor[T any](entries map[string]T, language string) (T, bool) {
	if entry, ok := entries[language]; ok {
		return entry, true
	}
	if entry, ok := entries["python"]; ok && language == "pypy" {
		return entry, true
	}
	entry, ok := entries[AnyLanguage]
	return entry, ok
}

// Mention is the name of a language, and where it is written.
type Mention struct {
	Name string
	Pos  diag.Pos
	// IsUnderForbid means that the name is a key of "forbid".
	IsUnderForbid bool
}
