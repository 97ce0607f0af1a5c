package mutate

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// variable is a name that the source declares. It is found from the tokens around it, so some are missed.
type variable struct {
	name string
	// declaredAt is the token of its name in the declaration.
	declaredAt int
	// hasValueFrom is the first token at which it may have been given a value, and scopeEnd the last that can name it.
	hasValueFrom, scopeEnd int
	// typeName is the same for variables of one type. It is "" if the declaration does not tell.
	typeName string
	// list is the same for variables that are declared together, as in "int n, m".
	list int
	// isCounter says that the head of a "for" loop changes it.
	isCounter bool
	// indexes is the most indexes that follow it anywhere, and hasMembers says that a member or a call does.
	indexes    int
	hasMembers bool
}

// findVariables returns the variable that each token names, or nil.
func findVariables(poller *interrupt.Poller, f *file) []*variable {
	named := make([]*variable, len(f.code))
	known := map[string][]*variable{}
	for i, t := range f.code {
		poller.Step()
		if !f.isName(i) || t.text == "_" || t.inMacro || t.inTypeArgs || f.is(i-1, ". -> ::") {
			continue
		}
		visible := known[t.text]
		for len(visible) > 0 && visible[len(visible)-1].scopeEnd < i {
			visible = visible[:len(visible)-1]
		}
		// In Python, a later assignment is to the same variable.
		if declared := declarationAt(f, named, i); declared != nil && (f.family != langPython || len(visible) == 0) {
			visible = append(visible, declared)
		}
		known[t.text] = visible
		if len(visible) > 0 {
			named[i] = visible[len(visible)-1]
			named[i].noteUse(f, i)
		}
	}
	return named
}

func (v *variable) noteUse(f *file, i int) {
	next, indexes := i+1, 0
	for ; f.is(next, "[") && indexes < maxNesting; indexes++ {
		next = f.afterGroup(next)
	}
	v.indexes = max(v.indexes, indexes)
	v.isCounter = v.isCounter || isLoopCounter(f, i)
	if i > v.declaredAt {
		v.hasMembers = v.hasMembers || f.is(i+1, ". (")
		v.hasValueFrom = min(v.hasValueFrom, i+1)
	}
}

// isLoopCounter reports whether the name at i is what the head of a "for" loop sets, tests or steps.
func isLoopCounter(f *file, i int) bool {
	inHead := f.is(f.at(i).parent-1, "for") && f.is(f.at(i).parent, "(")
	if f.isLanguage(langGo, langPython, langRust) {
		inHead = f.is(i-1, "for") || (f.family == langGo && f.lineStartsWith(i, "for"))
	}
	return inHead && (f.is(i+1, "= := ++ -- += -= in") || f.is(i-1, "; ++ --"))
}

// declarationAt returns the variable that the name at i declares, or nil. The earlier tokens are already in named.
func declarationAt(f *file, named []*variable, i int) *variable {
	v := &variable{name: f.at(i).text, declaredAt: i, list: i}
	var declares bool
	if f.isLanguage(langC, langJava) {
		declares = readTypedDeclaration(f, named, v)
	} else {
		declares = readUntypedDeclaration(f, v)
	}
	if !declares {
		return nil
	}
	v.scopeEnd = scopeEnd(f, i)
	v.hasValueFrom = f.find(i+1, func(j int) bool { return f.is(j, "; ) ]") || f.startsNewLine(j) })
	isLocal := f.is(f.at(i).parent, "{")
	if v.hasValueFrom < 0 || (v.typeName != "" && isLocal && f.is(i+1, ", ; [")) {
		v.hasValueFrom = len(f.code)
	}
	return v
}

// readTypedDeclaration fills in a variable of C, C++ or Java, and reports whether there is a declaration of it.
func readTypedDeclaration(f *file, named []*variable, v *variable) bool {
	i := v.declaredAt
	isFunction := f.is(i+1, "(") && (f.at(i).parent < 0 || !f.is(f.afterGroup(i+1), ", ;"))
	if isFunction || !f.is(i+1, "= , ; : ) [ ] ( {") {
		return false
	}
	if f.is(i-1, "(") && f.macros.loops[f.at(i-2).text] {
		v.typeName = "int"
		v.isCounter = true
		return true
	}
	last := i - 1
	for last > i-maxNesting && f.is(last, "* &") {
		last--
	}
	stars := strings.Repeat("*", strings.Count(f.text(max(last, 0), i), "*"))
	if f.is(last, ",") {
		earlier := earlierDeclarator(f, named, last)
		if earlier != nil {
			v.typeName = strings.TrimRight(earlier.typeName, "*") + stars
			v.list = earlier.list
		}
		return earlier != nil
	}
	isPartOfType := func(j int) bool {
		isEmptyIndex := f.is(j, "[ ]") && max(j, f.at(j).partner)-min(j, f.at(j).partner) == 1
		return !f.at(j).inMacro && (f.isName(j) || f.at(j).inTypeArgs || f.is(j, "const ::") || isEmptyIndex)
	}
	first := last + 1
	for first > i-maxSpan && isPartOfType(first-1) {
		first--
	}
	isProduct := last < i-1 && !f.isType(last) && !f.at(last).inTypeArgs
	if first > last || isProduct || f.is(last, "struct class enum namespace using ::") || f.is(first, "typedef") {
		return false
	}
	v.typeName = strings.Join(strings.Fields(f.text(first, last)), " ") + stars
	return true
}

// earlierDeclarator returns the variable that is declared just before a comma in the same declaration, or nil.
func earlierDeclarator(f *file, named []*variable, comma int) *variable {
	for j := f.beforeGroup(comma); j >= max(0, comma-maxSpan) && !f.is(j, "; ( [ { ,"); j = f.beforeGroup(j) {
		if named[j] != nil && named[j].declaredAt == j {
			isInHead := f.is(f.at(j).parent, "(") && !f.is(f.at(j).parent-1, "for")
			if isInHead {
				return nil
			}
			return named[j]
		}
	}
	return nil
}

// readUntypedDeclaration is readTypedDeclaration for the languages that need not write a type before a name.
func readUntypedDeclaration(f *file, v *variable) bool {
	first, last := v.declaredAt, v.declaredAt
	for first > v.declaredAt-maxNesting && f.is(first-1, ",") && f.isName(first-2) {
		first -= 2
	}
	for last < v.declaredAt+maxNesting && f.is(last+1, ",") && f.isName(last+2) {
		last += 2
	}
	v.list = first
	// The start of a collection's first value tells its type well enough, as "make([]int" does.
	if f.is(last+1, "= :=") && f.is(last+2, "make new vec Vec & [ { set dict") && last+6 < len(f.code) {
		v.typeName = f.at(last + 2).text
		if f.family == langGo {
			v.typeName = f.text(last+2, last+6)
		}
	}
	if f.family == langGo && f.isName(last+1) {
		v.typeName = f.at(last + 1).text
	}
	if v.typeName == "int" {
		v.typeName = "" // Most of Go's variables without a written type have this one.
	}
	isBracketed := f.is(first-1, "( [")
	switch {
	case f.is(first-1, "let mut var for") && !f.is(first-2, "&"), isBracketed && f.is(first-2, "let const for"):
		return true
	case f.is(first-1, "const"):
		return f.family == langJS
	case f.is(f.at(first).parent-2, "def fn func function"):
		return f.is(first-1, "( ,")
	}
	return f.is(last+1, ":=") || (f.family == langPython && f.is(last+1, "=") && f.startsNewLine(first))
}

// scopeEnd returns the last token that can name the variable which is declared at i.
func scopeEnd(f *file, i int) int {
	parent := f.at(i).parent
	switch {
	case f.family == langPython && f.is(parent, "( [ {") && !f.is(parent-2, "def"):
		return f.at(parent).partner
	case f.family == langPython:
		return pythonFunctionEnd(f, i)
	case f.is(parent, "( [") && f.is(parent-1, "let const"):
		parent = f.at(parent).parent
	case f.is(parent, "( ["):
		return f.afterGroup(f.findOneOf(f.afterGroup(parent), "{ ;")) - 1
	case f.isLanguage(langGo, langRust) && f.lineStartsWith(i, "for if while }"):
		return f.afterGroup(f.findOneOf(i, "{")) - 1
	}
	if parent < 0 {
		return len(f.code)
	}
	return f.at(parent).partner
}

// pythonFunctionEnd returns the last token of the outermost function or class around the token i, or of the source.
func pythonFunctionEnd(f *file, i int) int {
	startsAtMargin := func(j int) bool { return f.at(j).startsLine && f.at(j).parent < 0 && f.indentOf(j) == 0 }
	first, end := i, i+1
	for first > max(0, i-10*maxSpan) && !startsAtMargin(first) {
		first--
	}
	if !f.is(first, "def class") {
		return len(f.code)
	}
	for end < min(len(f.code), i+10*maxSpan) && !startsAtMargin(end) {
		end++
	}
	return end - 1
}
