// Package icpc reads ICPC and Kattis problem packages into the problem model. It knows the legacy
// format, the 2023-07 drafts and 2025-09, with the dialects of DOMjudge and BAPCtools.
//
// [Load] runs one reader for each part of a package. They run in this order, because each needs
// what the earlier ones have put in the problem:
//
//	configReader      problem.yaml and DOMjudge's files: the name, the kind of problem, the limits
//	validatorReader   the input and output validators
//	dataReader        data/: the cases, their settings and the tests of the validators
//	scoringReader     the groups, from the folders of data/
//	submissionReader  submissions/: the known solutions and what is expected of them
//
// The readers reach the disk through packageFiles, which keeps them inside the package. They
// return no errors. They note each fault in a findings value and go on, so that the author sees
// all of them at once. What would change a verdict is an error, and most other things are warnings.
package icpc

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Detect reports whether a folder is a package.
func Detect(dir string) bool {
	if hasAny(dir, "data/secret", "data/sample", "domjudge-problem.ini") {
		return true
	}
	return hasAny(dir, configFile) && (HasStatement(dir) || hasAny(dir, "submissions"))
}

// HasStatement reports whether a folder has a part that only a package has, such as the statement's folder.
func HasStatement(dir string) bool {
	return hasAny(dir, "problem_statement", "statement", "input_validators", "input_format_validators", "domjudge-problem.ini")
}

// Load reads the package in dir, which is absolute. It writes nothing.
func Load(dir string) (*problem.Problem, error) {
	report := &findings{}
	files, err := openPackage(dir, report)
	if err != nil {
		return nil, err
	}
	languages, err := program.LoadLanguages()
	if err != nil {
		return nil, err
	}
	incompleteValidators := checkLinks(files, report)
	if err := report.err(); err != nil {
		return nil, err
	}

	p := problem.New(dir, filepath.Base(dir))
	p.Submissions.PreferPyPy = true
	config := configReader{problem: p, files: files, report: report}.read()
	files.constants = p.Submissions.Constants
	programs := programFinder{files: files, languages: languages, legacy: config.legacy}

	validators := validatorReader{problem: p, config: config, files: files, programs: programs, report: report}
	validators.readInputValidators(incompleteValidators)
	validators.readOutputValidators()
	p.Submissions.Include = readIncludes(files)
	validators.skipOtherValidators()

	data := dataReader{problem: p, config: config, files: files, report: report}.read()
	scoringReader{problem: p, config: config, programs: programs, report: report}.read(data)
	submissionReader{problem: p, config: config, files: files, programs: programs, report: report}.read()
	p.Statement = findStatement(files)

	if err := report.err(); err != nil {
		return nil, err
	}
	p.Warnings = report.warnings
	return p, nil
}

// findStatement returns the path of the statement, or "". It prefers Markdown, and then English.
func findStatement(files *packageFiles) string {
	patterns := []string{
		"problem.en.md", "problem.md", "problem.*.md",
		"problem.en.tex", "problem.tex", "problem.*.tex",
		"problem*.pdf",
	}
	for _, pattern := range patterns {
		for _, folder := range []string{"statement", "problem_statement", "."} {
			found, _ := fs.Glob(os.DirFS(files.root), filepath.Join(folder, pattern)) // Only a malformed pattern fails.
			if len(found) > 0 && files.contains(files.path(found[0])) {
				return files.path(found[0])
			}
		}
	}
	return ""
}
