package classroom

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// namedAfter tells how plainly a file is meant for a problem: by its own name, or else by a folder's.
func namedAfter(name, id string) program.NameMatch {
	wanted := strings.Join(text.Words(id), "")
	base := text.Words(stem(path.Base(name)))
	switch {
	case strings.Join(base, "") == wanted:
		return program.ExactMatch
	case spells(base, wanted):
		return program.PartialMatch
	case spells(text.Words(path.Dir(name)), wanted):
		return program.FolderMatch
	}
	return program.NoMatch
}

// spells reports whether some words in a row join into wanted.
func spells(words []string, wanted string) bool {
	for i := range words {
		for j := i; j < len(words); j++ {
			if strings.Join(words[i:j+1], "") == wanted {
				return true
			}
		}
	}
	return false
}

// findProgram finds the student's program for the problem id, which is one of ids.
func (w *studentWork) findProgram(id string, ids []string) program.Found {
	return program.Find(w.sources, program.FindOptions{
		MayStart: func(s *program.SourceFile) bool { return len(ids) == 1 || isMeantFor(s.Name, id, ids) },
		Match:    func(s *program.SourceFile) program.NameMatch { return namedAfter(s.Name, id) },
		BelongsElsewhere: func(s *program.SourceFile) bool {
			own := namedAfter(s.Name, id)
			return slices.ContainsFunc(ids, func(other string) bool { return namedAfter(s.Name, other) > own })
		},
	})
}

// isMeantFor reports whether a file is named after a problem, and after no other more plainly.
// Where one id is part of another, as "sum" is of "sum2", the longer wins a tie.
func isMeantFor(name, id string, ids []string) bool {
	own := namedAfter(name, id)
	return own != program.NoMatch && !slices.ContainsFunc(ids, func(other string) bool {
		theirs := namedAfter(name, other)
		isLonger := len(other) > len(id) && strings.Contains(fold(other), fold(id))
		return theirs > own || theirs == own && isLonger
	})
}
