package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// parts lists the start of a program, and then the files that are built with it.
func (f finder) parts(start *SourceFile) []*SourceFile {
	// Of two sources that define the same thing, the earlier in this order is taken.
	others := lists.Filter(f.sources, func(s *SourceFile) bool { return s != start })
	slices.SortStableFunc(others, func(a, b *SourceFile) int {
		return cmp.Or(trueFirst(!f.isSpare(a), !f.isSpare(b)), distance(start, a)-distance(start, b))
	})
	parts := []*SourceFile{start}
	if syntaxOf(start.Language).linksAll {
		for _, s := range others {
			if f.isLinked(s, parts) {
				parts = append(parts, s)
			}
		}
	}
	return withNeeded(parts, others)
}

// distance is 0 for a source in the folder of the start, 1 for one below that folder, and 2 for any other.
func distance(start, s *SourceFile) int {
	folder := path.Dir(start.Name)
	switch {
	case path.Dir(s.Name) == folder:
		return 0
	case folder == "." || strings.HasPrefix(s.Name, folder+"/"):
		return 1
	}
	return 2
}

// isLinked reports whether a file belongs to the program without being named by it, as an ordinary C source does.
func (f finder) isLinked(s *SourceFile, parts []*SourceFile) bool {
	start := parts[0]
	language := start.Language
	if s.Language == nil {
		return language.isHeader(s.Name) || path.Base(s.Name) == language.projectFile
	}
	if s.Language != language || !language.isSource(s.Name) || s.hasMain() || f.BelongsElsewhere != nil && f.BelongsElsewhere(s) {
		return false
	}
	if distance(start, s) == 0 {
		return !f.isSpare(s) || f.isSpare(start)
	}
	if language.prepare == goLibrary && f.projectFolder(language) != "" {
		// The go tool builds only the packages that are imported, so only another main package is in the way.
		return !slices.ContainsFunc(f.sources, func(other *SourceFile) bool {
			return distance(s, other) == 0 && other.hasMain() && !hasGoIgnoreTag(other.File)
		})
	}
	// In C and C++, a source with the name of a part in another folder is most likely an older version of it.
	hasSameName := func(part *SourceFile) bool { return path.Base(part.Name) == path.Base(s.Name) }
	isOlderVersion := len(language.headers) > 0 && slices.ContainsFunc(parts, hasSameName)
	return !f.isSpare(s) && !isOlderVersion
}

// withNeeded adds to the parts of a program each of the other files that they need, and those that these need in turn.
func withNeeded(parts, others []*SourceFile) []*SourceFile {
	others = lists.Filter(others, func(s *SourceFile) bool { return !slices.Contains(parts, s) })
	for i := 0; i < len(parts); i++ {
		var unneeded []*SourceFile
		for _, s := range others {
			if isNeeded(s, parts[i], parts) {
				parts = append(parts, s)
			} else {
				unneeded = append(unneeded, s)
			}
		}
		others = unneeded
	}
	return parts
}

// isNeeded reports whether s has something that user, which is one of the parts, lacks.
func isNeeded(s, user *SourceFile, parts []*SourceFile) bool {
	if user.RefersTo(s.Name) {
		return true
	}
	// The names in a unit test often match those of the program by chance.
	if !user.canLink(s) || isSpareName(s.Name) && testFramework().Match(s.Data) {
		return false
	}
	mayBeLoaded := user.outline().loadsDynamically && !isSpareName(s.Name)
	// Two files may have the same name in different folders, but a definition is needed only once.
	isImportedByFileName := syntaxOf(s.Language).definition == nil
	return slices.ContainsFunc(s.outline().defines, func(name string) bool {
		return (mayBeLoaded || user.mentions(name)) && (isImportedByFileName || !isDefined(name, s.outline().pkg, user, parts))
	})
}

// isDefined reports whether the parts define a name already. If user names the
// Java package pkg, a class of that name in another package does not count.
func isDefined(name, pkg string, user *SourceFile, parts []*SourceFile) bool {
	namesPackage := pkg != "" && user.mentions(pkg[strings.LastIndex(pkg, ".")+1:])
	return slices.ContainsFunc(parts, func(part *SourceFile) bool {
		if part.Language == nil || !slices.Contains(part.outline().defines, name) {
			return false
		}
		return !namesPackage || part.outline().pkg == pkg
	})
}
