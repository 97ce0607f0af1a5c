package program

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file takes out of a C or C++ submission what the linker would otherwise find twice.

// cMainHead matches the start of a main function where it is usually written, at the start of a line.
var cMainHead = text.LazyRegexp(`(?m)^(?:\w+[ \t]+)?main\s*\(`)

// removeCMain takes out a file's main function. That is better than to rename it: only main may
// lack a return statement, and what it calls to test the rest would still count as used.
func (f *fitting) removeCMain(file File) []sourceEdit {
	if !mainCall().Match(file.Data) {
		return nil
	}
	code := cCode(file.Data)
	declarations := cDeclarations(code)
	var edits []sourceEdit
	usedByMain := map[string]bool{}
	for _, c := range declarations {
		if c.isMain() && !hasAnyWord(c.head, "try") {
			edits = append(edits, cRemoval(file.Data, c))
			addWords(usedByMain, code[c.start:c.end])
		}
	}
	if len(edits) == 0 {
		return f.renameCMain(file, code, declarations)
	}
	f.note(NeverUnclear, "left out the main function of %s", file.Name)
	for _, c := range declarations {
		if c.isStatic() && hasAnyKey(usedByMain, captures(cDeclaredName(), c.head)) {
			// If only main used it, the compiler would now warn, which -Werror makes an error.
			at := c.start + cStatic().FindIndex(c.head)[1]
			edits = append(edits, sourceEdit{start: at, end: at, text: " __attribute__((unused))"})
		}
	}
	return edits
}

// renameCMain serves for a main function whose end is not plain, as in the style of K&R or after a macro with no semicolon.
func (f *fitting) renameCMain(file File, code []byte, declarations []cDeclaration) []sourceEdit {
	isInNamespace := func(c cDeclaration) bool { return c.name == "main" && c.namespace != "" }
	isClassWithMain := func(c cDeclaration) bool {
		return !c.isFunction && c.name != "" && hasAnyWord(code[c.start:c.end], "main")
	}
	if !cMainHead().Match(code) || slices.ContainsFunc(declarations, isInNamespace) || slices.ContainsFunc(declarations, isClassWithMain) {
		return nil
	}
	f.note(NeverUnclear, "left out the main function of %s", file.Name)
	return renamings(code, "main", "submitted_main")
}

// removeRepeatedFunctions deals with the functions that the driver defines too. One that the problem declares is
// there for the submission to call, so the submission's own goes. Any other has its name by chance, and gets another.
func (f *fitting) removeRepeatedFunctions(file File) []sourceEdit {
	d := f.driver
	theirs := d.linkedSignatures()
	if len(theirs) == 0 || !d.language.isSource(file.Name) {
		return nil
	}
	declared := cPrototypes(d.text())
	code := cCode(file.Data)
	repeats := lists.Filter(cDeclarations(code), func(c cDeclaration) bool { return c.isLinked() && slices.Contains(theirs, c.signature(d.language)) })
	var edits []sourceEdit
	for _, c := range repeats[:min(len(repeats), len(theirs))] {
		switch {
		case isConditional(file.Data, c.start) || hasAnyWord(c.head, "template"):
			// It may never be compiled, as a stand-in under "#ifdef LOCAL" is not.
		case slices.Contains(declared, c.name):
			edits = append(edits, cRemoval(file.Data, c))
			f.note(UnclearIfFailed, "%s of %s gave way to the problem's own", c.name, file.Name)
		default:
			edits = append(edits, renamings(code, c.name, "submitted_"+c.name)...)
		}
	}
	return edits
}

// linkedSignatures lists the functions that the driver is sure to define. It may give a default that a submission replaces.
func (d *Driver) linkedSignatures() []string {
	var signatures []string
	for _, s := range lists.Filter(d.sources, func(s *SourceFile) bool { return !bytes.Contains(s.Data, []byte("weak")) }) {
		for _, c := range cSymbolsOf(s.Data).functions {
			if !isConditional(s.Data, c.start) {
				signatures = append(signatures, c.signature(d.language))
			}
		}
	}
	return signatures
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
