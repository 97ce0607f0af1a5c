package icpc

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// judgedParts lists the files and folders of a package whose content may reach a program or a report.
func judgedParts() []string {
	return []string{
		configFile, "domjudge-problem.ini", ".timelimit", "submissions.json", "data", "submissions", "include", "graders",
		"input_validators", "input_format_validators", "output_validator", "output_validators",
	}
}

// checkLinks reports each link that leads out of the package as an error, because it could show a
// program or a report any file of the host.
//
// A link within the folder of an input validator is the exception, since the problems of a contest
// often share one header that way. Such a validator is only skipped. The result maps its path to
// the name of the link.
func checkLinks(files *packageFiles, report *findings) (incompleteValidators map[string]string) {
	incompleteValidators = map[string]string{}
	seen := 0
	for _, part := range judgedParts() {
		top := filepath.Join(files.realRoot, part)
		_ = filepath.WalkDir(top, func(path string, found fs.DirEntry, err error) error {
			seen++
			if seen > maxEntries {
				report.add(tooManyFiles(files.root))
				return filepath.SkipAll
			}
			if err != nil || found.Type()&fs.ModeSymlink == 0 || files.contains(path) {
				return nil //nolint:nilerr // What cannot be read is reported by the reader that needs it.
			}
			validator, link, isNested := strings.Cut(strings.TrimPrefix(path[len(top):], "/"), "/")
			if isNested && strings.HasPrefix(part, "input_") {
				incompleteValidators[files.path(part, validator)] = link
			} else if exists(path) {
				report.add(linkLeadsOut(path))
			}
			return nil
		})
	}
	return incompleteValidators
}

// linkHint says what to do about a link that leads out of the package.
const linkHint = "put a copy in its place"

func linkLeadsOut(path string) error {
	return diag.Errorf(diag.Pos{File: path}, "this link leads out of the package").WithHint(linkHint)
}
