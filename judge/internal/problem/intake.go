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

// IncludedFiles reads the files that are built with a submission in a language.
func (r SubmissionRules) IncludedFiles(language string) ([]program.File, error) {
	files, err := program.ReadFiles(r.IncludeFor(language).Paths)
	for i, file := range files {
		files[i].Data = program.Substitute(file.Data, r.Constants)
	}
	return files, err
}

// DriverFor reads the driver to which submissions in a language are fitted. It returns nil if there is
// none, and also if the submissions are built just as they are, by their Makefile or as a package demands.
func (r SubmissionRules) DriverFor(language *program.Language) (*program.Driver, error) {
	include := r.IncludeFor(language.ID)
	if len(include.Paths) == 0 || r.IncludesMayBeLibraries || r.Make != nil {
		return nil, nil
	}
	files, err := r.IncludedFiles(language.ID)
	if err != nil {
		return nil, err
	}
	return program.NewDriver(language, files, include.Entry, include.Submission), nil
}

// DriversLimitLanguages reports whether a spec with these included files, and with no list of languages, takes only theirs.
// In any other language a program could pass without the functions that a driver asks for.
func (r SubmissionRules) DriversLimitLanguages(languages program.Languages) bool {
	r.IncludesMayBeLibraries = false
	_, servesAll := r.Include[AnyLanguage]
	return !servesAll && slices.ContainsFunc(languages, func(language *program.Language) bool {
		driver, _ := r.DriverFor(language) // A build reports a file that cannot be read.
		return driver != nil
	})
}

// Intake reads what is needed to pick a submission from a student's files, which may be in any of the languages.
func (r SubmissionRules) Intake(languages program.Languages) (program.Intake, error) {
	intake := program.Intake{RefusesOthers: r.Languages != nil}
	for _, language := range languages {
		if !r.Takes(r.TakenAs(language, languages).ID) {
			intake.Refused = append(intake.Refused, language)
			continue
		}
		driver, err := r.DriverFor(language)
		if err != nil {
			return program.Intake{}, err
		}
		if driver != nil {
			intake.Drivers = append(intake.Drivers, driver)
		}
	}
	return intake, nil
}
