package classroom

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

// submission is everything that one student submitted.
type submission struct {
	Student
	origin origin
	paths  []namedPath
	// hasOnlineText means that the student typed an answer into the system, or gave a link.
	hasOnlineText bool
	// onlyDocuments means that the submission has only loose files that are not code.
	onlyDocuments bool
}

// namedPath is a file or a folder, with the name that the student gave it.
type namedPath struct{ path, name string }

// key is the same for the submissions that are one student's.
func (s *submission) key() string {
	if s.origin != "" {
		return string(s.origin) + "\x00" + s.ID + "\x00" + spelling(s.Name)
	}
	return spelling(s.Name)
}

func (s *submission) merge(other *submission) {
	s.Late = s.Late || other.Late
	s.hasOnlineText = s.hasOnlineText || other.hasOnlineText
	s.onlyDocuments = s.onlyDocuments && other.onlyDocuments
	s.paths = append(s.paths, other.paths...)
}

// mergeByKey merges each submission into the first that has the same key.
func mergeByKey(all []*submission, keyOf func(*submission) string) []*submission {
	var merged []*submission
	first := map[string]*submission{}
	for _, s := range all {
		key := keyOf(s)
		if first[key] != nil {
			first[key].merge(s)
			continue
		}
		first[key] = s
		merged = append(merged, s)
	}
	return merged
}

// groupByStudent reads a folder in which each entry belongs to one student.
func groupByStudent(dir string, entries []os.DirEntry, problemIDs []string) []*submission {
	exported := parseExportNames(entryNames(entries))
	prefix := repositoryPrefix(dir, entries)
	var submissions []*submission
	for _, e := range entries {
		s := &submission{}
		at := namedPath{path: filepath.Join(dir, e.Name())}
		parsed, isExported := exported[e.Name()]
		switch {
		case isExported:
			s = &submission{Student: parsed.Student, origin: parsed.origin, hasOnlineText: parsed.isOnlineText}
			at.name = parsed.file
		case e.IsDir():
			// The added dot keeps the end of a name such as "J.O" from being taken for an extension.
			name := stem(withoutCopyNumber(e.Name() + "."))
			s.Name, at.name = splitProblemID(strings.TrimPrefix(name, prefix), problemIDs)
		default:
			s.Name, _ = splitProblemID(bareName(e.Name()), problemIDs)
			s.onlyDocuments = hasExtension(e.Name(), ".pdf .doc .docx .odt .rtf .txt .png .jpg .jpeg")
			at.name = e.Name()
		}
		if !s.hasOnlineText {
			s.paths = []namedPath{at}
		}
		submissions = append(submissions, s)
	}
	return attachDocuments(mergeByKey(submissions, (*submission).key))
}

// attachDocuments merges a file such as "ann_report.pdf" into Ann's submission, if there is one.
func attachDocuments(all []*submission) []*submission {
	authors := map[string]*submission{}
	for _, s := range all {
		if !s.onlyDocuments {
			authors[spelling(s.Name)] = s
		}
	}
	authorOf := func(s *submission) *submission {
		parts := strings.Fields(spelling(s.Name))
		last := len(parts) - 1
		if !s.onlyDocuments || last < 1 || !isOneOf(parts[last], "report notes readme writeup answers output screenshot") {
			return nil
		}
		return authors[strings.Join(parts[:last], " ")]
	}
	var kept []*submission
	for _, s := range all {
		if author := authorOf(s); author != nil {
			author.merge(s)
		} else {
			kept = append(kept, s)
		}
	}
	return kept
}

// splitProblemID splits "ann_maze" and "maze-ann" into "ann" and "maze". The longest id wins.
// If the name holds no id, all of it is the student's.
func splitProblemID(name string, problemIDs []string) (student, problemID string) {
	const separators = "_-. "
	if len(problemIDs) == 1 && len(problemIDs[0]) < 3 {
		return name, "" // With only one problem, so short a word is more likely an initial.
	}
	student = name
	for _, id := range problemIDs {
		for i, r := range name {
			if !strings.ContainsRune(separators, r) || len(id) <= len(problemID) {
				continue
			}
			before := strings.Trim(name[:i], separators)
			after := strings.Trim(name[i:], separators)
			if before != "" && fold(after) == fold(id) {
				student, problemID = before, id
			} else if after != "" && fold(before) == fold(id) {
				student, problemID = after, id
			}
		}
	}
	return student, problemID
}

// section is a folder or a zip that holds many students' work, for one problem or from one part of the class.
type section struct {
	name        string
	submissions []*submission
}

// problemID returns the problem that the section is named after, or an empty string.
func (s section) problemID(problemIDs []string) string {
	name := strings.TrimSuffix(s.name, ".zip") + "." // The dot stands for an extension.
	best := slices.MaxFunc(problemIDs, func(a, b string) int {
		return cmp.Or(cmp.Compare(namedAfter(name, a), namedAfter(name, b)), len(a)-len(b))
	})
	if namedAfter(name, best) == program.NoMatch {
		return ""
	}
	return best
}

// joinSections merges each student's work from all of the sections. Moodle numbers a student anew
// for each assignment, so its students are merged by name, unless two of one assignment share the name.
func joinSections(sections []section, problemIDs []string) []*submission {
	var all []*submission
	seen := map[string]bool{} // by problem and name
	hasNamesake := map[string]bool{}
	for _, section := range sections {
		id := section.problemID(problemIDs)
		for _, s := range section.submissions {
			key := id + "\x00" + s.Name
			if seen[key] {
				hasNamesake[s.Name] = true
			}
			seen[key] = true
			for i := range s.paths {
				s.paths[i].name = path.Join(id, s.paths[i].name)
			}
			all = append(all, s)
		}
	}
	return mergeByKey(all, func(s *submission) string {
		if s.origin == moodle && !hasNamesake[s.Name] {
			return spelling(s.Name)
		}
		return s.key()
	})
}
