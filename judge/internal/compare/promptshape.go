package compare

import (
	"bytes"
	"slices"
)

const (
	// promptEnds are the marks that a prompt or a label ends with.
	promptEnds = ":?>=：？»"
	// maxPromptTerms is the length of the longest prompt.
	maxPromptTerms = 60
	// maxListed is the most numbers in a row that a prompt may have outside brackets.
	maxListed = 3
)

// touchesNext reports whether the term at an index has another right after it, with no white space between.
func (ts terms) touchesNext(i int) bool { return i >= 0 && i+1 < len(ts) && ts[i].end == ts[i+1].start }

// isInsideValue reports whether the mark at an index joins two numbers, as in "12:30".
func (ts terms) isInsideValue(i int) bool {
	return ts[i].is(":") && ts.at(i-1).isNumber() && ts.at(i+1).isNumber() && ts.touchesNext(i-1) && ts.touchesNext(i)
}

// afterBrackets returns the index after the brackets that open at an index. If none open there, or they stay open, it returns that index.
func (ts terms) afterBrackets(i int) int {
	if !ts.at(i).is("([（") {
		return i
	}
	for j := i + 1; j < min(len(ts), i+maxPromptTerms); j++ {
		if ts[j].is(")]）") {
			return j + 1
		}
	}
	return i
}

// findEnd returns the index of the first mark outside brackets that can end a prompt, or -1.
func (ts terms) findEnd() int {
	for i := 0; i < min(len(ts), maxPromptTerms); i = max(i+1, ts.afterBrackets(i)) {
		if ts[i].is(promptEnds) && !ts.isBoundAt(i) {
			return i
		}
	}
	return -1
}

// isBoundAt reports whether the mark at an index states a bound inside a prompt, as in "Enter n >= 2: ".
func (ts terms) isBoundAt(i int) bool {
	number := i + 1
	if ts.at(number).is("=") {
		number++
	}
	return ts[i].is(">=") && ts.at(number).isNumber() && ts.at(number+1).is(":?") && !ts.isInsideValue(number+1)
}

// afterEnd returns the length of a prompt whose ending starts at an index. The ending may go on, as in ":>" and "? (y/n)".
func (ts terms) afterEnd(i int) int {
	for ts.touchesNext(i) && ts[i+1].is(promptEnds) && ts[i].key != ":" {
		i++
	}
	i++
	closed := ts.afterBrackets(i)
	if closed == i {
		return i
	}
	if ts.at(closed).is(":?>") {
		return closed + 1
	}
	hint := ts[i:closed]
	if ts[i-1].is("?") && !hint.has(term.isNumber) && hint.has(func(t term) bool { return t.is("/") }) {
		return closed
	}
	return i
}

// listsNumbers reports whether the terms have more numbers in a row than a prompt would.
func (ts terms) listsNumbers() bool {
	inRow := 0
	for i := 0; i < len(ts) && inRow <= maxListed; i = max(i+1, ts.afterBrackets(i)) {
		if ts[i].isNumber() {
			inRow++
		} else if ts[i].isWord() {
			inRow = 0
		}
	}
	return inRow > maxListed
}

// afterLeadIn returns the index after the words, such as "now please", with which a prompt may start.
func (ts terms) afterLeadIn() int {
	const longest = 5
	i := 0
	for i < longest && (ts.at(i).hasRole(leadsIn) || ts.at(i).is(",¿*#") || i == 0 && ts.at(i).is("-")) {
		i++
	}
	return i
}

// startsAsking reports whether the terms open with a verb that only prompts open with.
func (ts terms) startsAsking() bool { return ts.at(ts.afterLeadIn()).hasRole(asks) }

// asksForInput reports whether the wording of the terms, which come from line, makes them a prompt.
func (ts terms) asksForInput(line []byte) bool {
	if len(ts) == 0 || ts.listsNumbers() {
		return false
	}
	if ts.startsAsking() {
		return true
	}
	verb := ts.afterLeadIn()
	object := ts.at(verb + 1).key
	isForTyping := (ts.at(verb).key == "input" || ts.at(verb).key == "type") && (object == "the" || object == "an")
	if ts.at(verb).hasRole(mayAsk) && (ts[verb+1:].anyHasRole(namesInput|measures) || object == "enter" || object == "your" || isForTyping) {
		return true
	}
	if !ts[0].isWord() || ts.hasNegation() || ts.anyHasRole(fails) {
		return false
	}
	wording := line[ts[0].start:ts[len(ts)-1].end]
	hasVerb := func(verb string) bool { return bytes.Contains(wording, []byte(verb)) }
	return ts.anyHasRole(asksLast) || slices.ContainsFunc(asksWithoutSpaces(), hasVerb)
}

// namesField reports whether the terms say no more than what is asked for, as "First number" and "a" do.
func (ts terms) namesField() bool {
	isForeign := func(t term) bool { return t.isWord() && len(t.key) > 1 && !t.hasRole(namesInput|measures|qualifies) }
	name := ts.outsideBrackets()
	return name.has(term.isWord) && !name.has(isForeign) && !ts.startsWithValue()
}

// outsideBrackets returns the terms without any remarks, such as "(kg)" and "(1-100)". An index, as in "a[2]", stays.
func (ts terms) outsideBrackets() terms {
	var outside terms
	for i := 0; i < len(ts); i++ {
		closed := ts.afterBrackets(i)
		if closed > i && !ts.touchesNext(i-1) {
			i = closed - 1
			continue
		}
		outside = append(outside, ts[i])
	}
	return outside
}

func (ts terms) hasNumberOutsideBrackets() bool { return ts.outsideBrackets().has(term.isNumber) }

// startsWithValue reports whether the terms open with a number that is no ordinal, such as "1st".
func (ts terms) startsWithValue() bool {
	isOrdinal := ts.touchesNext(0) && slices.Contains([]string{"st", "nd", "rd", "th", "º", "ª", "°", "o", "er", "e"}, ts[1].key)
	hasOrdinalPoint := ts.touchesNext(0) && ts[1].is(".") && ts.at(2).hasRole(namesInput|measures) // This is "1. Zahl".
	return ts.at(0).isNumber() && !isOrdinal && !hasOrdinalPoint
}

// isArithmetic reports whether the terms are a calculation, such as "3 + 4" or "5!".
func (ts terms) isArithmetic() bool {
	isOperator := func(t term) bool { return t.is("+-*/%^!×÷") || t.key == "x" }
	isOther := func(t term) bool { return !t.isNumber() && !t.is("()") && !isOperator(t) }
	return ts.has(term.isNumber) && ts.has(isOperator) && !ts.has(isOther)
}
