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

// driverSearch is one search for the sources that a driver uses.
type driverSearch struct {
	finder
	driver *Driver
	// defines has what each source defines of what the driver wants, and offers also what it imports of that.
	defines, offers map[*SourceFile][]string
}

// Find picks the source that defines what the driver uses, as the Start, and the files that are built with it. The
// Alternatives define the same. If no source defines any of it, the Start is the likeliest one, and FitsDriver is false.
func (d *Driver) Find(sources []*SourceFile, options FindOptions) Found {
	own := lists.Filter(sources, func(s *SourceFile) bool { return s.Language == nil || d.language.isSource(s.Name) })
	search := d.newSearch(own, options)
	ranked := search.rankedCandidates()
	if len(ranked) == 0 {
		return Found{}
	}
	start := ranked[0]
	used, alternatives := search.divide(ranked)
	others := lists.Filter(own, func(s *SourceFile) bool { return !slices.Contains(used, s) })
	slices.SortStableFunc(others, func(a, b *SourceFile) int {
		return cmp.Or(trueFirst(!search.isSpare(a), !search.isSpare(b)), distance(start, a)-distance(start, b))
	})
	addParts := d.dialect.parts
	if addParts == nil {
		addParts = importedParts
	}
	parts := addParts(search, used, others)
	return Found{
		Start:        start,
		Parts:        parts,
		Alternatives: lists.Filter(alternatives, func(s *SourceFile) bool { return !slices.Contains(parts, s) && !bytes.Equal(s.Data, start.Data) }),
		Language:     cmp.Or(start.Language, d.language),
		FitsDriver:   len(search.offers[start]) > 0,
		score:        scorePerMatch * int(search.match(start)),
	}
}

func (d *Driver) newSearch(sources []*SourceFile, options FindOptions) driverSearch {
	search := driverSearch{
		finder:  finder{FindOptions: options, sources: sources},
		driver:  d,
		defines: map[*SourceFile][]string{},
		offers:  map[*SourceFile][]string{},
	}
	for _, s := range lists.Filter(sources, d.isCode) {
		defined := d.dialect.defines(s.Data)
		search.defines[s] = lists.Unique(lists.Filter(defined, d.wants))
		search.offers[s] = search.defines[s]
		if d.dialect.reexports != nil && !search.isSpare(s) {
			imported := lists.Filter(d.dialect.reexports(d, s.Data), d.wants)
			search.offers[s] = lists.Unique(slices.Concat(search.defines[s], imported))
		}
	}
	return search
}

// isCode reports whether a file is a source, or a header that the problem's own does not replace.
func (d *Driver) isCode(s *SourceFile) bool {
	return s.Language != nil || d.language.isHeader(s.Name) && !d.hasFileLike(s.Name)
}

// rankedCandidates lists the sources that may be the submission's main file, the likeliest first.
func (s driverSearch) rankedCandidates() []*SourceFile {
	candidates := lists.Filter(s.sources, func(source *SourceFile) bool {
		isUseful := source.Language != nil || len(s.offers[source]) > 0
		return isUseful && (s.MayStart == nil || s.MayStart(source))
	})
	if len(candidates) < 2 {
		return candidates
	}
	ranks := map[*SourceFile][]int{}
	for _, source := range candidates {
		ranks[source] = s.rank(source)
	}
	// Of "maze1.py" and "maze2.py", the later is more likely to be the final version.
	slices.SortStableFunc(candidates, func(a, b *SourceFile) int {
		return cmp.Or(slices.Compare(ranks[b], ranks[a]), text.NaturalCompare(b.Name, a.Name))
	})
	return candidates
}

// rank lists what speaks for a source as the submission's main file, the weightiest first.
func (s driverSearch) rank(source *SourceFile) []int {
	needs := s.driver.needs
	offers := s.offers[source]
	isNeeded := func(name string) bool { return slices.Contains(needs.names, name) }
	isNamedAfter := func(name string) bool { return slices.Equal(text.Words(name), text.Words(stem(source.Name))) }
	// A script that imports this source, and defines some of what the driver wants itself, is the likelier main file.
	isWrapped := len(offers) > 0 && slices.ContainsFunc(s.sources, func(user *SourceFile) bool {
		isScript := user.Language != nil && syntaxOf(user.Language).main == nil
		return isScript && user != source && len(s.defines[user]) > 0 && !s.isSpare(user) && user.uses(source)
	})
	return []int{
		oneIf(slices.ContainsFunc(offers, isNeeded)),
		oneIf(len(offers) > 0),
		oneIf(len(offers) > 0 || !s.driver.hasFileLike(source.Name)),
		oneIf(!s.isSpare(source)),
		lists.Count(offers, isNeeded),
		oneIf(s.hasImportedName(source)),
		len(s.defines[source]),
		oneIf(!isWrapped),
		int(s.match(source)),
		oneIf(slices.ContainsFunc(offers, isNamedAfter)),
		oneIf(!source.isProgram()),
		oneIf(hasWord(source.Name, "solution", "final")),
		-strings.Count(source.Name, "/"),
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// hasImportedName reports whether a source has the name under which the driver imports the submission.
func (s driverSearch) hasImportedName(source *SourceFile) bool {
	file := s.driver.needs.file
	return file != "" && path.Base(source.Name) == path.Base(file)
}

// divide returns the first source with the others that define more of what the driver wants,
// and apart from them those that define something a second time.
func (s driverSearch) divide(ranked []*SourceFile) (used, alternatives []*SourceFile) {
	used = []*SourceFile{ranked[0]}
	covered := slices.Clone(s.offers[ranked[0]])
	for _, source := range ranked[1:] {
		defines := s.defines[source]
		switch {
		case slices.ContainsFunc(defines, func(name string) bool { return slices.Contains(covered, name) }):
			alternatives = append(alternatives, source)
		case len(defines) > 0 && !s.isSpare(source) && syntaxOf(s.driver.language).definition != nil:
			used = append(used, source)
			covered = append(covered, defines...)
		}
	}
	return used, alternatives
}

// importedParts adds what the driver and the sources import, in a language whose sources name each other's files.
func importedParts(search driverSearch, used, others []*SourceFile) []*SourceFile {
	d := search.driver
	others = lists.Filter(others, func(s *SourceFile) bool { return !d.hasFileLike(s.Name) && !search.hasImportedName(s) })
	for _, s := range others {
		isImported := slices.ContainsFunc(d.sources, func(user *SourceFile) bool { return isNeeded(s, user, nil) })
		isSecondVersion := d.needs.file != "" && len(search.defines[s]) > 0
		// A file that is named like a standard module would take its place in the driver.
		if isImported && !isSecondVersion && stem(s.Name) != "__init__" && !isPythonLibrary(stem(s.Name)) {
			used = append(used, s)
		}
	}
	return withNeeded(used, others)
}

// definingParts adds the sources that define what the driver and the sources lack, in a language that links by names.
func definingParts(search driverSearch, used, others []*SourceFile) []*SourceFile {
	d := search.driver
	others = lists.Filter(others, func(s *SourceFile) bool { return !d.hasFileLike(s.Name) })
	if syntaxOf(d.language).linksAll {
		for _, s := range others {
			if len(search.defines[s]) == 0 && search.isLinked(s, used) && !testFramework().Match(s.Data) {
				used = append(used, s)
			}
		}
	}
	return withNeeded(slices.Concat(d.sources, used), others)[len(d.sources):]
}
