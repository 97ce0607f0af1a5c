package toformat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

const maxDecimals = 100 // in a format

// read adds a value to the line, and stores it in the script's variable.
func (t *translator) read(c syntax.Command, v *variable, target *syntax.Expr) {
	v.origin, v.block = origin{command: c}, t.block
	if target != nil {
		v.name = target.Name
		t.noteSquare(v, target)
	}
	t.block.parts = append(t.block.parts, part{value: t.declare(v), command: c})
	if t.unknown[v.origin] {
		t.assign(target, nil)
	} else {
		t.assign(target, reference(v))
	}
}

func (v *variable) setBounds(low, high *term) {
	v.low, v.high = low, high
	v.span = span{spanOf(low).low, spanOf(high).high}
}

func (t *translator) number(c *syntax.Number) *variable {
	v := &variable{role: numberValue, isFloat: c.IsFloat}
	low, high := t.value(c.Low), t.value(c.High)
	switch {
	case !low.isNumber():
		t.refuseAt(c, "has the bound "+c.Low.Quote())
	case !high.isNumber():
		t.refuseAt(c, "has the bound "+c.High.Quote())
	case c.Scientific:
		t.refuseAt(c, "reads a number with an exponent")
	}
	v.setBounds(low, high)
	places := max(low.places(), high.places())
	switch {
	case c.FewestDecimals != nil:
		v.decimals.fewest, v.decimals.most = t.decimals(c, c.FewestDecimals), t.decimals(c, c.MostDecimals)
	case c.IsFloat:
		v.decimals.most = min(max(t.Decimals, places), maxDecimals)
		t.guess(c, "A number has at most "+strconv.Itoa(v.decimals.most)+" decimals")
	}
	if places > v.decimals.most {
		t.refuseAt(c, "has a bound with more decimals than its number")
	}
	return v
}

func (t *translator) decimals(c syntax.Command, e *syntax.Expr) int {
	n, ok := t.value(e).asInteger()
	if !ok || n < 0 || n > maxDecimals {
		t.refuseAt(c, "allows "+e.Quote()+" decimals")
	}
	return int(n)
}

func (t *translator) match(c *syntax.Regex) *variable {
	if !isSayable(c.Pattern) {
		t.refuseAt(c, "has a pattern with an anchor, a newline or another character that is not printable ASCII")
	}
	if !isPrintable(charsOf(c.Pattern)) {
		t.guess(c, "A string has only printable ASCII characters")
	}
	return matchOf(c.Pattern)
}

// matchOf returns the value that a pattern matches: one of some words if it has few matches, and otherwise a string.
func matchOf(p *syntax.Pattern) *variable {
	v := &variable{role: stringValue, pattern: p}
	least, most := lengthsOf(p)
	if most < syntax.Unbounded {
		v.setBounds(integer(least), integer(most))
	} else {
		v.setBounds(integer(least), nil)
	}
	words := wordsOf(p)
	isNoWord := func(word string) bool { return word == "" || strings.Contains(word, " ") || !isPrintable(word) }
	isFreeString := most > 1 && alphabetOf(p) != ""
	if words != nil && !slices.ContainsFunc(words, isNoWord) && !isFreeString {
		v.role, v.words = wordValue, words
	}
	return v
}

// isInteger reports whether a variable, which may be nil, is an integer of the input.
func (v *variable) isInteger() bool { return v != nil && v.role == numberValue && !v.isFloat }

func (v *variable) mayHoldSpace() bool {
	return v.pattern != nil && strings.Contains(charsOf(v.pattern), " ")
}

// mayRunInto reports whether a script, which takes the longest match, could read one of some characters as part of a value.
func (v *variable) mayRunInto(next string) bool {
	switch {
	case v.isFloat:
		return strings.ContainsAny(next, digitChars+".eE")
	case v.pattern == nil:
		return strings.ContainsAny(next, digitChars)
	}
	least, most := lengthsOf(v.pattern)
	return least != most && strings.ContainsAny(next, charsOf(v.pattern))
}

// startChars lists the characters with which a number or a string can start, and perhaps more.
func (v *variable) startChars() string {
	switch {
	case v.pattern != nil:
		return charsOf(v.pattern)
	case v.span.isAtLeast(1):
		return strings.TrimPrefix(digitChars, "0")
	case v.span.isAtLeast(0):
		return digitChars
	}
	return "-" + digitChars
}
