package program

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func cDialect() driverDialect {
	return driverDialect{defines: cDefinitions, needs: cNeeds, parts: cParts, missing: cMissing, adapt: adaptC}
}

var cRenamesMain = text.LazyRegexp(`#\s*define\s+main\b`)

// cNeeds finds the functions that the driver declares and calls, and does not define.
func cNeeds(d *Driver, file string) driverNeeds {
	code := cCode(d.text())
	var bodies []byte
	for _, c := range cDeclarations(code) {
		if c.hasBody {
			bodies = append(bodies, code[c.start+len(c.head):c.end]...)
		}
	}
	called := identifiers(string(bodies))
	isNeeded := func(name string) bool { return !d.defined[name] && slices.Contains(called, name) }
	lacking := lists.Filter(d.lackingIncludes(), d.language.isSource)
	if file == "" && len(lacking) == 1 {
		file = lacking[0]
	}
	return driverNeeds{file: file, names: lists.Filter(lists.Unique(cPrototypes(d.text())), isNeeded)}
}

// lackingIncludes lists the files that the driver includes in quotes, and that the problem does not have.
func (d *Driver) lackingIncludes() []string {
	var names []string
	for _, ref := range includeReferences(d.text()) {
		if !ref.skipsOwnFolder && filepath.IsLocal(ref.paths[0]) && !d.hasFileLike(ref.paths[0]) {
			names = append(names, path.Clean(ref.paths[0]))
		}
	}
	return lists.Unique(names)
}

// cMissing goes by any mention of a name, since a macro may define the function, and even paste its name together.
// The linker has the last word.
func cMissing(d *Driver, found Found) []string {
	code := bracedCode(joinedText(found.Parts))
	if found.FitsDriver || hasAnyWord(code, d.needs.names...) || bytes.Contains(code, []byte("##")) || cRenamesMain().Match(d.text()) {
		return nil
	}
	// A driver may declare a function of the library for itself, and want only a variable or a macro of the submission.
	if len(cSymbolsOf(d.text()).externs) > 0 && len(cSymbolsOf(code).variables) > 0 || len(d.lackingIncludes()) > 0 && !found.Start.hasMain() {
		return nil
	}
	return d.needs.names
}

// cLinking is the sources of a C or C++ program, as they are gathered.
type cLinking struct {
	driverSearch
	symbols map[*SourceFile]cSymbols
	parts   []*SourceFile
	// defined has the signatures and the variables that the driver and the parts define, and externs the variables that they declare.
	defined, externs map[string]bool
}

// cParts adds the files that are included, the sources that define something which is lacking, and
// every other source that is no program, no test and no second version of a part.
func cParts(search driverSearch, used, others []*SourceFile) []*SourceFile {
	l := cLinking{driverSearch: search, symbols: map[*SourceFile]cSymbols{}, parts: used, defined: map[string]bool{}, externs: map[string]bool{}}
	if len(others) == 0 {
		return used
	}
	for _, s := range slices.Concat(search.driver.sources, used, others) {
		l.symbols[s] = cSymbolsOf(s.Data)
	}
	for _, s := range slices.Concat(search.driver.sources, used) {
		l.recordSymbols(s)
	}
	// A new part may need a source that was passed over, so the search goes on until it finds none.
	for count := 0; count < len(l.parts); {
		count = len(l.parts)
		for _, s := range others {
			if !slices.Contains(l.parts, s) && l.takes(s) {
				l.parts = append(l.parts, s)
				l.recordSymbols(s)
			}
		}
	}
	return l.parts
}

func (l *cLinking) recordSymbols(s *SourceFile) {
	symbols := l.symbols[s]
	for _, name := range symbols.externs {
		l.externs[name] = true
	}
	if s.Language == nil {
		return
	}
	for _, name := range slices.Concat(symbols.signatures(l.driver.language), symbols.variables) {
		l.defined[name] = true
	}
}

// takes reports whether a file belongs with the parts so far.
func (l *cLinking) takes(s *SourceFile) bool {
	d := l.driver
	if s.Language == nil && d.hasFileLike(s.Name) {
		isThere := func(name string) bool {
			return slices.ContainsFunc(l.sources, func(other *SourceFile) bool { return path.Base(other.Name) == path.Base(name) })
		}
		isSame := func(part *SourceFile) bool { return path.Base(part.Name) == path.Base(s.Name) }
		return !slices.ContainsFunc(l.parts, isSame) && d.headerAdditions(s.File, isThere) != nil
	}
	if s.Language == nil {
		return d.language.isHeader(s.Name) || isIncludedBy(l.parts, s)
	}
	if isIncludedBy(l.parts, s) || isIncludedBy(d.sources, s) && !l.hasImportedName(s) {
		return !d.hasFileLike(s.Name)
	}
	functions := l.symbols[s].functions
	repeats := lists.Filter(functions, func(c cDeclaration) bool { return l.defined[c.signature(d.language)] })
	isWanted := func(c cDeclaration) bool { return d.wants(c.name) }
	if slices.ContainsFunc(repeats, isWanted) || len(repeats) > 0 && len(repeats) == len(functions) && !l.hasLackingVariable(s) {
		return false
	}
	isLacking := func(c cDeclaration) bool {
		isUser := func(part *SourceFile) bool { return part.mentions(c.name[strings.LastIndex(c.name, ":")+1:]) }
		return !l.defined[c.signature(d.language)] && slices.ContainsFunc(l.parts, isUser)
	}
	isElsewhere := l.BelongsElsewhere != nil && l.BelongsElsewhere(s)
	isPlain := !s.hasMain() && (!l.isSpare(s) || l.isSpare(l.parts[0])) && !isElsewhere && !d.hasFileLike(s.Name)
	return !testFramework().Match(s.Data) && (isPlain || slices.ContainsFunc(functions, isLacking) || l.hasLackingVariable(s))
}

func (l *cLinking) hasLackingVariable(s *SourceFile) bool {
	return slices.ContainsFunc(l.symbols[s].variables, func(name string) bool { return l.externs[name] && !l.defined[name] })
}

func isIncludedBy(users []*SourceFile, s *SourceFile) bool {
	return slices.ContainsFunc(users, func(user *SourceFile) bool { return user.RefersTo(s.Name) })
}

func adaptC(f *fitting) {
	f.placeWhatDriverIncludes()
	f.addToHeaders()
	f.eachSource(f.redirectIncludes)
	if !cRenamesMain().Match(f.driver.text()) {
		f.eachSource(f.removeCMain)
		f.eachSource(f.removeRepeatedFunctions)
	}
}

// placeWhatDriverIncludes puts the submission's files where the driver includes them from. "Stack.hpp" will do for "stack.h".
func (f *fitting) placeWhatDriverIncludes() {
	isHeader := f.driver.language.isHeader
	for _, name := range f.driver.lackingIncludes() {
		i := indexOfFileLike(f.own, name)
		if i < 0 && isHeader(name) {
			i = slices.IndexFunc(f.own, func(file File) bool { return isHeader(file.Name) && strings.EqualFold(stem(file.Name), stem(name)) })
		}
		if i >= 0 {
			f.places[f.own[i].Name] = name
		}
	}
}

// redirectIncludes makes each #include of a file lead to the problem's file of that name, or to the new place of the submission's.
func (f *fitting) redirectIncludes(file File) []sourceEdit {
	var edits []sourceEdit
	for _, ref := range includeReferences(file.Data) {
		written := ref.paths[0]
		target := f.placeOfIncluded(file, written)
		if ref.skipsOwnFolder || target == "" {
			continue
		}
		relative, err := filepath.Rel(path.Dir(f.places[file.Name]), target)
		if err == nil && relative != path.Clean(written) {
			edits = append(edits, sourceEdit{start: ref.start, end: ref.end, text: `"` + relative + `"`})
		}
	}
	return edits
}

// placeOfIncluded is the name in the program of what a file includes by a path, or "" if the program has no such file.
func (f *fitting) placeOfIncluded(file File, written string) string {
	if joined := indexOfFileLike(f.included, "joined_"+path.Base(written)); joined >= 0 {
		return f.included[joined].Name
	}
	if hasFile(f.included, path.Clean(written)) {
		return path.Clean(written)
	}
	if theirs := f.driver.fileLike(written); theirs != nil {
		return theirs.Name
	}
	if place, isThere := f.places[path.Join(path.Dir(file.Name), written)]; isThere {
		return place
	}
	if i := indexOfFileLike(f.own, written); i >= 0 {
		return f.places[f.own[i].Name]
	}
	return ""
}
