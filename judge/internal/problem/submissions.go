package problem

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// SubmissionRules say which submissions a problem takes, and how they are built.
type SubmissionRules struct {
	// Languages has the ids of the only languages that are taken. If it is nil, all are.
	Languages []string
	// MaxSize is the most source that a submission may have. Zero is no bound.
	MaxSize units.Size
	// PreferPyPy has Python run by PyPy, where that is installed.
	PreferPyPy bool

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

// Include is the files that are built with each submission in one language.
type Include struct {
	// Paths are files, and folders whose content is taken.
	Paths []string
	// Entry is the file or the class that the program starts from.
	Entry string
	// Submission is the name that a submission of one file is given, so that the other files can use it.
	Submission string
}

// AnyLanguage is the key of the Include for languages that have none of their own.
const AnyLanguage = "default"

// IncludeFor returns what is built with a submission in a language.
func (r SubmissionRules) IncludeFor(language string) Include {
	if include, ok := r.Include[language]; ok {
		return include
	}
	if include, ok := r.Include["python"]; ok && language == "pypy" {
		return include
	}
	return r.Include[AnyLanguage]
}

// Mention is the name of a language, and where it is written.
type Mention struct {
	Name string
	Pos  diag.Pos
}
