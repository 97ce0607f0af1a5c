// Package includes reads the files that a problem builds with each submission, and finds the drivers among them.
// A problem has only their paths. A [Reader] reads and parses them once, however many submissions there are.
package includes

import (
	"slices"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Reader reads the included files of one problem. It is safe for concurrent use, and callers must not change what it returns.
type Reader struct {
	rules problem.SubmissionRules

	mu         sync.Mutex
	byLanguage map[*program.Language]included
}

// included is what a problem includes for one language.
type included struct {
	files  []program.File
	driver *program.Driver
}

// NewReader returns a Reader for the problem with these rules. It reads nothing until it is asked.
func NewReader(rules problem.SubmissionRules) *Reader {
	return &Reader{rules: rules, byLanguage: map[*program.Language]included{}}
}

// Files returns the files that are built with a submission in a language.
func (r *Reader) Files(language *program.Language) ([]program.File, error) {
	found, err := r.read(language)
	return found.files, err
}

// Driver returns the driver to which submissions in a language are fitted, or nil if there is none.
func (r *Reader) Driver(language *program.Language) (*program.Driver, error) {
	if !r.mayHaveDrivers() {
		return nil, nil
	}
	found, err := r.read(language)
	return found.driver, err
}

// mayHaveDrivers is false if submissions are built just as they are, by their Makefile or as a package demands.
func (r *Reader) mayHaveDrivers() bool { return !r.rules.IncludesMayBeLibraries && r.rules.Make == nil }

func (r *Reader) read(language *program.Language) (included, error) {
	include := r.rules.IncludeFor(language.ID)
	if len(include.Paths) == 0 {
		return included{}, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if known, isKnown := r.byLanguage[language]; isKnown {
		return known, nil
	}
	files, err := program.ReadFiles(include.Paths)
	if err != nil {
		return included{}, err
	}
	for i, file := range files {
		files[i].Data = program.Substitute(file.Data, r.rules.Constants)
	}
	found := included{files: files}
	if r.mayHaveDrivers() {
		found.driver = program.NewDriver(language, files, include.Entry, include.Submission)
	}
	r.byLanguage[language] = found
	return found, nil
}

// Intake returns what is needed to pick a submission from a student's files, which may be in any of the languages.
func (r *Reader) Intake(languages program.Languages) (program.Intake, error) {
	intake := program.Intake{RefusesOthers: r.rules.Languages != nil}
	for _, language := range languages {
		if !r.rules.Takes(r.rules.TakenAs(language, languages).ID) {
			intake.Refused = append(intake.Refused, language)
			continue
		}
		driver, err := r.Driver(language)
		if err != nil {
			return program.Intake{}, err
		}
		if driver != nil {
			intake.Drivers = append(intake.Drivers, driver)
		}
	}
	return intake, nil
}

// LimitLanguages reports whether a spec with these included files, and with no list of languages, takes only theirs.
// It does if they hold a driver: in any other language a program could pass without the functions that the driver asks for.
func LimitLanguages(rules problem.SubmissionRules, languages program.Languages) bool {
	if _, servesAll := rules.Include[problem.AnyLanguage]; servesAll {
		return false
	}
	rules.IncludesMayBeLibraries = false // The rules may be a package's, but the question is about a spec, which never sets this.
	reader := NewReader(rules)
	return slices.ContainsFunc(languages, func(language *program.Language) bool {
		driver, _ := reader.Driver(language) // A build reports a file that cannot be read.
		return driver != nil
	})
}
