package program

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// NameMatch says how plainly a file's name shows that it is the program that is wanted.
type NameMatch int

// These are the degrees of a NameMatch, from the weakest.
const (
	NoMatch      NameMatch = iota
	FolderMatch            // A folder's name mentions the program.
	PartialMatch           // The file's name mentions it.
	ExactMatch             // The file has its name.
)

// FindOptions is what the caller of Find knows of the program that it wants. Any field may be nil.
type FindOptions struct {
	// MayStart limits the sources that the program may start from.
	MayStart func(*SourceFile) bool
	// Match ranks the sources by their names.
	Match func(*SourceFile) NameMatch
	// BelongsElsewhere marks the sources of another program, which are linked only if this one needs them.
	BelongsElsewhere func(*SourceFile) bool

	// ignoreNameHints makes a name such as "tester" or "solution" mean nothing. A problem's driver may have any name.
	ignoreNameHints bool
}

// Found is a program among several sources.
type Found struct {
	// Start is the source that the program starts from. It is nil if none may start.
	Start *SourceFile
	// Parts are Start and then the files that are built with it.
	Parts []*SourceFile
	// Alternatives are the other sources that a program could start from, the likeliest first.
	Alternatives []*SourceFile
	// Language is the program's. Start has none if it is a header that a driver includes.
	Language *Language
	// FitsDriver means that Start defines something that a driver uses.
	FitsDriver bool

	score int
	// isTied means that only the order of their names chose between Start and an alternative.
	isTied bool
}

// These add up to the score of a source as the start of the program.
const (
	scorePerMatch      = 4   // for each degree of NameMatch
	scoreUsed          = -13 // Another source uses it. This outweighs an ExactMatch.
	scoreInSpareFolder = -11 // It has the wanted name in a folder such as "old". A main file elsewhere then wins.
	scoreUnlikely      = -9  // It is a test, a spare copy or a shell script.
	scoreWantedTest    = -2  // It is named like a test, but so is the program that is wanted.
	scoreBesideProject = 2   // It lies beside the project file, where the build tool starts.
	scoreNameHint      = 1   // Its name has a word such as "solution".
)

// Find picks the source that a program starts from, and the files that are built with it.
// It prefers a source that has a main function and that no other source uses,
// and it avoids tests, spare copies and shell scripts.
func Find(sources []*SourceFile, options FindOptions) Found {
	f := finder{FindOptions: options, sources: sources}
	candidates := f.candidates()
	if len(candidates) == 0 {
		return Found{}
	}
	scores := map[*SourceFile]int{}
	for _, s := range candidates {
		scores[s] = f.score(s)
	}
	byLikelihood := func(a, b *SourceFile) int {
		byDepth := strings.Count(a.Name, "/") - strings.Count(b.Name, "/")
		return cmp.Or(scores[b]-scores[a], trueFirst(a.isNamedMain(), b.isNamedMain()), byDepth)
	}
	// Of "maze1.py" and "maze2.py", the later is more likely to be the final version.
	slices.SortStableFunc(candidates, func(a, b *SourceFile) int {
		return cmp.Or(byLikelihood(a, b), text.NaturalCompare(b.Name, a.Name))
	})
	start := candidates[0]
	alternatives := lists.Filter(candidates[1:], func(s *SourceFile) bool { return !bytes.Equal(s.Data, start.Data) && f.couldStart(s) })
	return Found{
		Start:        start,
		Parts:        f.parts(start),
		Alternatives: alternatives,
		Language:     start.Language,
		score:        scores[start],
		isTied:       len(alternatives) > 0 && byLikelihood(start, alternatives[0]) == 0,
	}
}

// Starts lists the sources that a program could start from, and that no other source uses.
func Starts(sources []*SourceFile) []*SourceFile {
	return lists.Filter(sources, finder{sources: sources}.isStart)
}

// IsTied reports whether only the order of their names chose between Start and an alternative.
func (f Found) IsTied() bool { return f.isTied }

// LosesTo reports whether a file with such a name, in a language that Find
// cannot read, is more likely to be the program than the one that was found.
func (f Found) LosesTo(match NameMatch) bool { return scorePerMatch*int(match) > f.score }

// Bundle holds the parts of the program and nothing else. It names them from the folder that holds them all.
func (f Found) Bundle() *Bundle {
	b := &Bundle{Language: f.Language}
	for _, s := range f.Parts {
		b.Files = append(b.Files, File{Name: s.Name, Data: s.Data, Origin: s.Origin})
	}
	trimCommonFolder(b.Files)
	b.Name = b.Files[0].Name
	if len(f.Parts) > 1 {
		b.startFrom(b.Files[0])
	}
	return b
}

// startFrom sets the Entry that makes a build start from a file, in the languages that must be told.
func (b *Bundle) startFrom(start File) {
	b.entryIsGuessed = true
	if b.Language.isJVM() {
		alone := Bundle{Language: b.Language, Files: []File{start}}
		b.Entry = alone.stageJVM()
	} else if b.Language.hasPlaceholder("main") {
		b.Entry = start.Name
	}
}

// trueFirst compares two booleans for a sort.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// finder is one search for a program.
type finder struct {
	FindOptions
	sources []*SourceFile
}

// candidates lists the sources that the program may start from.
func (f finder) candidates() []*SourceFile {
	all := lists.Filter(f.sources, func(s *SourceFile) bool { return s.Language != nil && (f.MayStart == nil || f.MayStart(s)) })
	// Where nothing starts, the sources are functions for a driver or will not compile, and any of them may stand
	// for the program. A shell script beside them does not count as a start, since it only builds them.
	if len(all) == 1 || !slices.ContainsFunc(all, func(s *SourceFile) bool { return !s.Language.isShell() && f.isStart(s) }) {
		return all
	}
	return lists.Filter(all, f.couldStart)
}

// isStart reports whether a program can start from a source, and no other source uses it.
func (f finder) isStart(s *SourceFile) bool { return s.canStart() && !f.isUsed(s) }

// couldStart is like isStart, but a source with a main function counts even if another uses it.
func (f finder) couldStart(s *SourceFile) bool { return s.hasMain() || f.isStart(s) }

// isUsed reports whether a source that could start a program is only a part of another.
// A test that imports it does not make it so. Nor does anything that imports a working main file.
func (f finder) isUsed(s *SourceFile) bool {
	hasUser := s.canStart() && slices.ContainsFunc(f.sources, func(user *SourceFile) bool {
		isOtherSource := user != s && user.Language != nil
		return isOtherSource && (user.hasMain() || !s.hasMain()) && user.uses(s) && !f.isUnlikely(user)
	})
	if !hasUser {
		return false
	}
	// An index.js in a subfolder is the face of a library.
	isWorkingMain := s.isNamedMain() && s.runsCode() && (stem(s.Name) != "index" || path.Dir(s.Name) == ".")
	return !isWorkingMain
}

// isSpare reports whether a source is a test or a spare copy, which a program has no use for unless it says so.
func (f finder) isSpare(s *SourceFile) bool {
	return !f.ignoreNameHints && isSpareName(s.Name) || hasGoIgnoreTag(s.File)
}

// isUnlikely reports whether a source is spare, or installs the program, and so is unlikely to be its start.
func (f finder) isUnlikely(s *SourceFile) bool {
	return f.isSpare(s) || !f.ignoreNameHints && hasWord(s.Name, "setup")
}

func (f finder) match(s *SourceFile) NameMatch {
	if f.Match == nil {
		return NoMatch
	}
	return f.Match(s)
}

func (f finder) score(s *SourceFile) int {
	match := f.match(s)
	score := scorePerMatch * int(match)
	if f.isUsed(s) {
		score += scoreUsed
	}
	switch {
	case s.Language.isShell() || f.isUnlikely(s) && match != ExactMatch:
		score += scoreUnlikely
	case f.isSpare(s) && isSpareName(s.Name) && !isSpareName(path.Base(s.Name)):
		score += scoreInSpareFolder
	case f.isUnlikely(s):
		score += scoreWantedTest
	}
	if f.projectFolder(s.Language) == path.Dir(s.Name) {
		score += scoreBesideProject
	}
	isHinted := hasWord(s.Name, "main", "solution", "final") || isMainName(s.Name) && path.Dir(s.Name) == "."
	if isHinted && !f.ignoreNameHints {
		score += scoreNameHint
	}
	return score
}

// projectFolder is where the language's project file is, or "" if the sources have none.
func (f finder) projectFolder(l *Language) string {
	for _, s := range f.sources {
		if path.Base(s.Name) == l.projectFile {
			return path.Dir(s.Name)
		}
	}
	return ""
}
