package program

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func cDialect() driverDialect {
	return driverDialect{defines: cDefinitions, needs: cNeeds, parts: cParts, missing: cMissing, adapt: adaptC}
}

var (
	cDirective = text.LazyRegexp(`(?m)^[ \t]*#(?:\\\n|.)*`)
	cAttribute = text.LazyRegexp(`__attribute__\s*\(\([^;{}]*?\)\)|\[\[[^\]]*\]\]`)
	// cScope matches what comes before a brace within which declarations are still those of the file.
	cScope        = text.LazyRegexp(`^(?:(?:inline\s+)?namespace\b[^(]*|extern\s*)$`)
	cFunctionName = text.LazyRegexp(`^[^(]*?((?:\w+::)*~?\w+)\s*\(`)
	cInitialiser  = text.LazyRegexp(`=\s*(?:$|\[)|^[^(<]*=|^typedef\b`)
	cTypeName     = text.LazyRegexp(`\b(?:class|struct)\s+(\w+)[^(<>]*(?:<.*>\s*)?$`)
	cStatic       = text.LazyRegexp(`\bstatic\b`)
	cDeclaredName = text.LazyRegexp(`(\w+)\s*(?:[(\[=,]|$)`)
	cRenamesMain  = text.LazyRegexp(`#\s*define\s+main\b`)
)

// cDeclaration is a declaration outside any function or class.
type cDeclaration struct {
	// start and end enclose it, and head is its code before its body or its semicolon.
	start, end int
	head       []byte
	// name is that of a function or a class, and else "".
	name                string
	isFunction, hasBody bool
}

func (c cDeclaration) isStatic() bool { return cStatic().Match(c.head) }

// cCode returns a C or C++ source with spaces in place of its comments, literals, directives and attributes.
func cCode(source []byte) []byte {
	return masked(masked(bracedCode(source), cDirective()), cAttribute())
}

// cDeclarations divides code into declarations. It stops at a brace that is never closed.
func cDeclarations(code []byte) []cDeclaration {
	var all []cDeclaration
	for start := 0; ; {
		start = len(code) - len(bytes.TrimLeft(code[start:], " \t\r\n\f\v}"))
		length := bytes.IndexAny(code[start:], ";{")
		if length < 0 {
			return all
		}
		c := cDeclaration{start: start, end: start + length + 1, head: code[start : start+length], hasBody: code[start+length] == '{'}
		if c.hasBody && cScope().Match(c.head) {
			start = c.end
			continue
		}
		if c.hasBody {
			c.end = blockEnd(code, start+length)
		}
		if c.end < 0 {
			return all
		}
		if function := cFunctionName().FindSubmatch(c.head); function != nil && !cInitialiser().Match(c.head) {
			c.name = string(function[1])
			c.isFunction = true
		} else if class := cTypeName().FindSubmatch(c.head); class != nil && !cInitialiser().Match(c.head) {
			c.name = string(class[1])
		}
		all = append(all, c)
		start = c.end
	}
}

// cNames lists the names of the declarations in a source that pass a test.
func cNames(source []byte, test func(cDeclaration) bool) []string {
	named := lists.Filter(cDeclarations(cCode(source)), func(c cDeclaration) bool { return c.name != "" && test(c) })
	return lists.Map(named, func(c cDeclaration) string { return c.name })
}

func cDefinitions(source []byte) []string {
	return cNames(source, func(c cDeclaration) bool { return c.hasBody })
}

// cLinkedFunctions lists the functions that a source gives to the linker, apart from main.
func cLinkedFunctions(source []byte) []string {
	return cNames(source, func(c cDeclaration) bool { return c.isFunction && c.hasBody && !c.isStatic() && c.name != "main" })
}

func cPrototypes(source []byte) []string {
	return cNames(source, func(c cDeclaration) bool { return c.isFunction && !c.hasBody })
}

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
	return driverNeeds{file: file, names: lists.Filter(lists.Unique(cPrototypes(d.text())), isNeeded)}
}

// cMissing goes by any mention of a name, since a macro may define the function. The linker has the last word.
func cMissing(d *Driver, found Found) []string {
	code := joinedText(found.Parts)
	if found.FitsDriver || hasAnyWord(bracedCode(code), d.needs.names...) || cRenamesMain().Match(d.text()) {
		return nil
	}
	return d.needs.names
}

// cParts adds the files that are included, the sources that define a function which is lacking, and
// every other source that is no program, no test and no second version of a part.
func cParts(search driverSearch, parts, others []*SourceFile) []*SourceFile {
	d := search.driver
	linked := map[*SourceFile][]string{}
	for _, s := range slices.Concat(d.sources, parts, others) {
		if s.Language != nil {
			linked[s] = cLinkedFunctions(s.Data)
		}
	}
	isDefined := func(name string) bool {
		definesIt := func(s *SourceFile) bool { return slices.Contains(linked[s], name) }
		return slices.ContainsFunc(parts, definesIt) || slices.ContainsFunc(d.sources, definesIt)
	}
	isPart := func(s *SourceFile) bool {
		if s.Language == nil {
			return !d.hasFileLike(s.Name) && (d.language.isHeader(s.Name) || isIncludedBy(parts, s))
		}
		if isIncludedBy(parts, s) || isIncludedBy(d.sources, s) && !search.hasImportedName(s) {
			return !d.hasFileLike(s.Name)
		}
		isRepeat := slices.ContainsFunc(search.defines[s], isDefined) || len(linked[s]) > 0 && lists.All(linked[s], isDefined)
		if isRepeat || testFramework().Match(s.Data) {
			return false
		}
		isLacking := func(name string) bool {
			return !isDefined(name) && slices.ContainsFunc(parts, func(part *SourceFile) bool { return part.mentions(name) })
		}
		isElsewhere := search.BelongsElsewhere != nil && search.BelongsElsewhere(s)
		isPlain := !s.hasMain() && (!search.isSpare(s) || search.isSpare(parts[0])) && !isElsewhere && !d.hasFileLike(s.Name)
		return isPlain || slices.ContainsFunc(linked[s], isLacking)
	}
	// A new part may need a source that was passed over, so the search goes on until it finds none.
	for count := 0; count < len(parts); {
		count = len(parts)
		for _, s := range others {
			if !slices.Contains(parts, s) && isPart(s) {
				parts = append(parts, s)
			}
		}
	}
	return parts
}

func isIncludedBy(users []*SourceFile, s *SourceFile) bool {
	return slices.ContainsFunc(users, func(user *SourceFile) bool { return user.RefersTo(s.Name) })
}

func adaptC(f *fitting) {
	for _, ref := range includeReferences(f.driver.text()) {
		i := slices.IndexFunc(f.own, func(file File) bool { return path.Base(file.Name) == path.Base(ref.paths[0]) })
		if i >= 0 && !ref.skipsOwnFolder && filepath.IsLocal(ref.paths[0]) && !f.driver.hasFileLike(ref.paths[0]) {
			f.places[f.own[i].Name] = path.Clean(ref.paths[0])
		}
	}
	f.eachSource(f.redirectIncludes)
	if !cRenamesMain().Match(f.driver.text()) {
		f.eachSource(f.removeCMain)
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
	if hasFile(f.included, path.Clean(written)) {
		return path.Clean(written)
	}
	if theirs := f.driver.fileLike(written); theirs != nil {
		return theirs.Name
	}
	if place, isThere := f.places[path.Join(path.Dir(file.Name), written)]; isThere {
		return place
	}
	for _, other := range f.own {
		if path.Base(other.Name) == path.Base(written) {
			return f.places[other.Name]
		}
	}
	return ""
}

// removeCMain takes out a file's main function. To rename it would not do: only main may lack a return
// statement, and what it calls to test the rest would still count as used.
func (f *fitting) removeCMain(file File) []sourceEdit {
	if !mainCall().Match(file.Data) {
		return nil
	}
	code := cCode(file.Data)
	declarations := cDeclarations(code)
	var edits []sourceEdit
	var removed []byte
	for _, c := range declarations {
		if c.name == "main" && c.isFunction && c.hasBody {
			edits = append(edits, cRemoval(file.Data, c))
			removed = append(removed, code[c.start:c.end]...)
		}
	}
	if len(edits) == 0 {
		return nil
	}
	f.note(NoDoubt, "left out the main function of %s", file.Name)
	theirs := cLinkedFunctions(f.driver.text())
	declared := cPrototypes(f.driver.text())
	for _, c := range declarations {
		isRepeat := c.isFunction && c.hasBody && !c.isStatic() && slices.Contains(theirs, c.name)
		switch {
		case isRepeat && slices.Contains(declared, c.name):
			edits = append(edits, cRemoval(file.Data, c))
			f.note(DoubtIfFailed, "%s of %s gave way to the problem's own", c.name, file.Name)
		case isRepeat:
			edits = append(edits, renamings(code, c.name, "submitted_"+c.name)...)
		case c.isStatic() && hasAnyWord(removed, captures(cDeclaredName(), c.head)...):
			// If only main used it, the compiler would now warn, which -Werror makes an error.
			at := c.start + cStatic().FindIndex(c.head)[1]
			edits = append(edits, sourceEdit{start: at, end: at, text: " __attribute__((unused))"})
		}
	}
	return edits
}

// cRemoval takes out a declaration, but keeps the directives within it, since an #if may end there.
func cRemoval(source []byte, c cDeclaration) sourceEdit {
	original := source[c.start:c.end]
	var kept []byte
	passed := 0
	for _, directive := range cDirective().FindAllIndex(bracedCode(original), -1) {
		kept = append(kept, removal(original, passed, directive[0]).text...)
		kept = append(kept, original[directive[0]:directive[1]]...)
		passed = directive[1]
	}
	kept = append(kept, removal(original, passed, len(original)).text...)
	return sourceEdit{start: c.start, end: c.end, text: string(kept)}
}
