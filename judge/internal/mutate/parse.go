package mutate

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// parse cuts a source into tokens, and marks each with what the rules need to know about its place.
func parse(poller *interrupt.Poller, syn syntax, source string) *file {
	f := &file{syntax: syn, source: source, typeNames: map[string]bool{}, stringNames: map[string]bool{}}
	f.code = codeTokens(poller, syn, source)
	pairBrackets(f)
	for i := range f.code {
		poller.Step()
		markTypeArgs(f, i)
		markSetUp(f, i)
		learnName(f, i)
	}
	f.macros = findMacros(poller, f)
	f.variables = findVariables(poller, f)
	return f
}

// codeTokens returns the tokens other than spaces and comments. It marks those that start a line or are in a macro.
func codeTokens(poller *interrupt.Poller, syn syntax, source string) []token {
	var code []token
	startsLine := true
	inMacro := false
	for _, t := range syn.lex(poller, source) {
		if t.class == space || t.class == comment {
			if endsLine(t.text) {
				startsLine = true
				inMacro = false
			}
			continue
		}
		if t.class == directive && syn.family == langC {
			inMacro = true
		}
		t.startsLine = startsLine
		t.inMacro = inMacro
		code = append(code, t)
		startsLine = false
	}
	return code
}

// endsLine reports whether a text has a line break that no backslash escapes.
func endsLine(text string) bool {
	escaped := strings.Count(text, "\\\n") + strings.Count(text, "\\\r\n")
	return strings.Count(text, "\n") > escaped
}

// pairBrackets sets the partner and the parent of every token.
func pairBrackets(f *file) {
	open := -1
	for i := range f.code {
		t := &f.code[i]
		t.partner = -1
		t.parent = open
		switch {
		case f.is(i, "( [ {"):
			open = i
		case open >= 0 && isOneOf(f.code[open].text+t.text, "() [] {}"):
			t.partner = open
			f.code[open].partner = i
			open = f.code[open].parent
			t.parent = open
		}
	}
}

// markTypeArgs marks the type arguments that open at i, if some do. A "<" opens them if a matching ">" comes
// before any symbol that a type cannot hold.
func markTypeArgs(f *file, i int) {
	hasAngleBrackets := f.isLanguage(langC, langJava, langRust)
	if !hasAngleBrackets || !f.is(i, "<") || f.at(i).inTypeArgs {
		return
	}
	depth := 0
	end := f.find(i, func(j int) bool {
		t := f.at(j)
		if f.is(j, "< > >> >>>") {
			depth += strings.Count(t.text, "<") - strings.Count(t.text, ">")
			return depth <= 0
		}
		return f.is(j, "and or") || (t.class == symbol && !f.is(j, ", :: . * & ( [ ? + : ->"))
	})
	if depth != 0 || !f.is(end, "> >> >>>") || f.at(end+1).class == number {
		return
	}
	for j := i; j <= end; j++ {
		f.code[j].inTypeArgs = true
	}
}

// setUpWords are used to tune input and output, or to check what a valid input guarantees.
const setUpWords = "sync_with_stdio setvbuf setbuf freopen setrecursionlimit stack_size setMaxListeners " +
	"NewReaderSize NewWriterSize Buffer with_capacity reserve BufferedReader __name__ assert static_assert"

// markSetUp marks the statement around the token i, if that token shows it to be set-up code.
func markSetUp(f *file, i int) {
	tiesStreams := f.is(i, "tie") && f.is(i-1, ". ->")
	if !f.is(i, setUpWords) && !tiesStreams {
		return
	}
	first := i
	for first > i-maxSpan && !f.at(first).startsLine && !f.is(first-1, "; { } ) :") {
		first--
	}
	end := f.find(i+1, func(j int) bool { return f.at(j).startsLine || f.is(j, "; { } ) ]") })
	for j := first; j < end; j++ {
		f.code[j].inSetUp = true
	}
}

// learnName records the name of a type or of a string, if the token i shows one.
func learnName(f *file, i int) {
	switch {
	case f.is(i, "struct class using typename enum"):
		f.typeNames[f.at(i+1).text] = true
	case f.is(i, "typedef"):
		semicolon := f.findOneOf(i, ";")
		f.typeNames[f.at(semicolon-1).text] = true
	case f.is(i, "string String") && f.at(i+1).class == word:
		f.stringNames[f.at(i+1).text] = true
	case f.is(i, "= := +=") && f.isString(i+1):
		f.stringNames[f.at(i-1).text] = true
	}
}
