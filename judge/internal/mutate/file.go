package mutate

import (
	"sort"
	"strings"
)

// file is a source cut into tokens. The rules refer to a token by its index in code, and look at its neighbours
// freely, because an index outside the file gives an empty token.
type file struct {
	syntax
	source string
	// code holds the tokens other than spaces and comments.
	code []token
	// typeNames holds the names that the source declares as types.
	typeNames map[string]bool
	// stringNames holds the names of the variables that are known to hold strings.
	stringNames map[string]bool
	macros      macros
	// variables holds the variable that each token names, or nil.
	variables []*variable
}

// maxSpan is how many tokens a statement, condition or type may have and still be mutated. It keeps every search
// short, however odd the source.
const maxSpan = 300

func (f *file) at(i int) token {
	if i < 0 || i >= len(f.code) {
		return token{partner: -1, parent: -1, startsLine: true}
	}
	return f.code[i]
}

// is reports whether the token i is one of a list that is separated by spaces.
func (f *file) is(i int, list string) bool { return isOneOf(f.at(i).text, list) }

// closes reports whether the token i is a ")" whose "(" comes after one of some words, as in "if (...)".
func (f *file) closes(i int, words string) bool {
	return f.is(i, ")") && f.is(f.at(i).partner-1, words)
}

// endsHeader reports whether the token i is the ")" of an "if" or a loop, in a language that needs those brackets.
func (f *file) endsHeader(i int) bool {
	isMacroLoop := f.is(i, ")") && f.macros.loops[f.at(f.at(i).partner-1).text]
	return isMacroLoop || (f.isLanguage(langC, langJava, langJS) && f.closes(i, "if while for"))
}

// isName reports whether the token i is a word other than a keyword.
func (f *file) isName(i int) bool { return f.at(i).class == word && f.endsOperand(f.at(i)) }

// startsNewLine reports whether the token i is cut off from the one before it: by a line break that ends a
// statement, by a directive, or by an end of the source.
func (f *file) startsNewLine(i int) bool {
	t := f.at(i)
	if i <= 0 || i >= len(f.code) || t.class == directive || f.at(i-1).class == directive || t.inMacro != f.at(i-1).inMacro {
		return true
	}
	mayEndAtLine := f.isLanguage(langGo, langPython, langJS) && !f.is(t.parent, "( [")
	continues := f.family != langPython && (!f.endsOperand(f.at(i-1)) || f.is(i, ". && || ?"))
	return t.startsLine && mayEndAtLine && !continues
}

// indentOf returns how many bytes come before the token i on its line.
func (f *file) indentOf(i int) int {
	start := f.at(i).start
	return start - strings.LastIndexByte(f.source[:start], '\n') - 1
}

// touchesNext reports whether there is no space between the token i and the next.
func (f *file) touchesNext(i int) bool { return f.at(i).end == f.at(i+1).start }

// text returns the source of the tokens from first to last, both included.
func (f *file) text(first, last int) string { return f.source[f.code[first].start:f.code[last].end] }

// replace returns the mutant that has another text in place of the tokens from first to last.
func (f *file) replace(kind Kind, first, last int, with string) Mutant {
	startsLikeWord := len(wordPattern().FindString("_"+with)) > 1
	if startsLikeWord && f.at(first-1).class == word && f.touchesNext(first-1) {
		with = " " + with // It would otherwise join the word before it.
	}
	return Mutant{Kind: kind, Start: f.code[first].start, End: f.code[last].end, With: with}
}

// find returns the first token from i on that satisfies stop, or -1. It steps over what is in brackets, and does
// not leave the brackets that it starts in.
func (f *file) find(i int, stop func(int) bool) int {
	limit := min(i+maxSpan, len(f.code))
	for i <= limit {
		if stop(i) {
			return i
		}
		if f.is(i, ") ] }") {
			break
		}
		i = f.afterGroup(i)
	}
	return -1
}

// findOneOf is find for the first token that is in a list.
func (f *file) findOneOf(i int, list string) int {
	return f.find(i, func(j int) bool { return f.is(j, list) })
}

// lineStartsWith reports whether the line of the token i starts with one of some words.
func (f *file) lineStartsWith(i int, words string) bool {
	limit := i - maxSpan
	for i > limit && !f.at(i).startsLine {
		i--
	}
	return f.is(i, words)
}

// isString reports whether the operand that starts or ends at i is surely a string.
func (f *file) isString(i int) bool {
	t := f.at(i)
	if t.class == literal {
		return t.text[0] != '\'' || f.isLanguage(langPython, langJS)
	}
	namesString := t.class == word && (f.stringNames[t.text] || f.is(i, "str string"))
	return namesString && !f.is(i+1, "[ .")
}

// isType reports whether the token i is known to name a type of C, C++ or Java.
func (f *file) isType(i int) bool {
	const builtIn = "int long short char bool float double void unsigned signed auto size_t int64_t uint64_t FILE string"
	return f.is(i, builtIn) || f.typeNames[f.at(i).text]
}

// tokenFrom returns the index of the first token that starts at or after an offset.
func (f *file) tokenFrom(offset int) int {
	return sort.Search(len(f.code), func(i int) bool { return f.code[i].start >= offset })
}

// afterGroup returns the token after i or, if i opens a bracket, after the one that closes it.
func (f *file) afterGroup(i int) int { return max(i, f.at(i).partner) + 1 }

// beforeGroup returns the token before i or, if i closes a bracket, before the one that opens it.
func (f *file) beforeGroup(i int) int {
	if partner := f.at(i).partner; partner >= 0 {
		return min(i, partner) - 1
	}
	return i - 1
}

// findBefore returns the first token from i to just before end that is in a list and not in brackets, or -1.
func (f *file) findBefore(i, end int, list string) int {
	for ; i < end; i = f.afterGroup(i) {
		if f.is(i, list) {
			return i
		}
	}
	return -1
}
