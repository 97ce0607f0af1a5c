package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Students add includes, constants and helpers to their copy of the problem's header. The driver must see the
// problem's own, so the submission's sources get that one, followed by what their copy adds to it.

var (
	cDirectiveParts = text.LazyRegexp(`^[ \t]*#[ \t]*(\w+)[ \t]*([<"]?)([\w./+-]*)`)
	cIncludeGuard   = text.LazyRegexp(`\A\s*#\s*ifndef\s+(\w+)`)
)

// cStandardHeaders are those with an extension that every host has. An addition such as <conio.h> is not taken.
const cStandardHeaders = "assert.h bits/stdc++.h complex.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h setjmp.h signal.h " +
	"stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h time.h unistd.h wchar.h wctype.h"

// headerAdditions returns the submission's copy of a header of the problem without all that the problem's files have
// too, or nil if nothing is left. The function isThere tells whether the submission has a file of some name.
func (d *Driver) headerAdditions(header File, isThere func(name string) bool) []byte {
	theirs := d.fileLike(header.Name)
	if theirs == nil || !d.language.isHeader(header.Name) {
		return nil
	}
	known := map[string]bool{}
	for _, s := range d.sources {
		if s.Language == nil {
			addWords(known, bracedCode(s.Data))
		}
	}
	kept := newDeclarations(header.Data, known)
	isNew := len(kept) > 0
	code := bracedCode(header.Data)
	guard := strings.Join(captures(cIncludeGuard(), code), "")
	for _, at := range cDirective().FindAllIndex(code, -1) {
		parts := cDirectiveParts().FindStringSubmatch(string(header.Data[at[0]:at[1]]))
		if parts == nil {
			continue
		}
		kind, quote, name := parts[1], parts[2], parts[3]
		isAvailable := quote == `"` && isThere(name) || path.Ext(name) == "" || slices.Contains(strings.Fields(cStandardHeaders), name)
		isNewInclude := kind == "include" && isAvailable && !bytes.Contains(theirs.Data, []byte(quote+name))
		isNewMacro := kind == "define" && name != guard && !known[name]
		isNew = isNew || isNewInclude || isNewMacro
		if isNewInclude || isNewMacro || kind != "include" && (kind != "define" || name == guard) {
			kept = append(kept, span{start: at[0], end: at[1]})
		}
	}
	if !isNew {
		return nil
	}
	additions := keepOnly(header.Data, kept)
	return edited(additions, renamings(bracedCode(additions), guard, "SUBMITTED_"+guard))
}

// span is the bytes of a source from start up to end.
type span struct{ start, end int }

// newDeclarations finds the declarations of a header that have none of the known names.
func newDeclarations(header []byte, known map[string]bool) []span {
	var found []span
	code := cCode(header)
	declarations := cDeclarations(code)
	for i := 0; i < len(declarations); i++ {
		c := declarations[i]
		names := []string{c.name}
		if !c.isFunction {
			declarator, _, _ := bytes.Cut(c.head, []byte("="))
			names = captures(cDeclaredName(), declarator)
		}
		if c.hasBody && !c.isFunction && i+1 < len(declarations) {
			// A type or a table goes on to its semicolon, before which a typedef has its name.
			i++
			names = slices.Concat(names, []string{c.name}, identifiers(string(declarations[i].head)))
			c.end = declarations[i].end
		}
		if hasAnyWord(c.head, "enum") {
			names = identifiers(string(code[c.start:c.end]))
		}
		names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains([]string{"struct", "enum", "typedef", "std"}, name) })
		isEmpty := len(c.head) == 0
		if c.namespace == "" && !isEmpty && !hasAnyKey(known, names) {
			found = append(found, span{start: c.start, end: c.end})
		}
	}
	return found
}

// keepOnly returns a source with only the line breaks of what lies outside the spans.
func keepOnly(source []byte, spans []span) []byte {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var edits []sourceEdit
	passed := 0
	for _, s := range append(spans, span{start: len(source), end: len(source)}) {
		if s.start > passed {
			edits = append(edits, removal(source, passed, s.start))
		}
		passed = max(passed, s.end)
	}
	return edited(source, edits)
}

// addToHeaders puts the additions to each of the problem's headers in a file of
// their own, and adds one that includes both. It is that which the submission's sources get.
func (f *fitting) addToHeaders() {
	isThere := func(name string) bool { return indexOfFileLike(f.own, name) >= 0 }
	for i, file := range f.own {
		additions := f.driver.headerAdditions(file, isThere)
		if additions == nil {
			continue
		}
		folder, name := path.Split(f.driver.fileLike(file.Name).Name)
		f.own[i].Data = additions
		f.places[file.Name] = folder + "submitted_" + name
		both := File{Name: folder + "joined_" + name, Data: []byte("#include \"" + name + "\"\n#include \"submitted_" + name + "\"\n"), Included: true}
		f.included = append(f.included, both)
		f.note(UnclearIfFailed, "%s differs from the problem's own, which was used with what it adds", file.Name)
	}
}
