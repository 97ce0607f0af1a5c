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
	search := linkSearch{files: files, entered: map[string]bool{}}
	for _, part := range judgedParts() {
		top := filepath.Join(files.realRoot, part)
		for _, path := range search.linksOut(top) {
			validator, link, isNested := strings.Cut(strings.TrimPrefix(path[len(top):], "/"), "/")
			if isNested && strings.HasPrefix(part, "input_") {
				incompleteValidators[files.path(part, validator)] = link
			} else if exists(path) {
				report.add(linkLeadsOut(path))
			}
		}
		clear(search.entered)
	}
	if search.seen > maxEntries {
		report.add(tooManyFiles(files.root))
	}
	return incompleteValidators
}

// linkSearch finds the links that lead out of a package.
type linkSearch struct {
	files   *packageFiles
	seen    int             // how many files and folders it has looked at
	entered map[string]bool // the targets of the links that it has followed
}

// linksOut lists the links at and below a path that lead out of the package. It follows a link that
// stays inside, because the folder that it leads to may hold such a link.
func (s *linkSearch) linksOut(top string) []string {
	var found []string
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		s.seen++
		switch {
		case s.seen > maxEntries:
			return filepath.SkipAll
		case err != nil || entry.Type()&fs.ModeSymlink == 0: // What cannot be read is reported by its reader.
		case !s.files.contains(path):
			found = append(found, filepath.Clean(path))
		default:
			target, _ := filepath.EvalSymlinks(path) // The method contains has just resolved it.
			if !s.entered[target] {
				s.entered[target] = true
				found = append(found, s.linksOut(path+"/")...) // The slash has the walk enter the link.
			}
		}
		return nil
	})
	return found
}

// linkHint says what to do about a link that leads out of the package.
const linkHint = "put a copy in its place"

func linkLeadsOut(path string) error {
	return diag.Errorf(diag.Pos{File: path}, "this link leads out of the package").WithHint(linkHint)
}
