package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The mode Contains must refuse an output that lists several candidates, even if no other case has them as its answer.

// maxCandidateLines is the most lines that an answer may have for these checks. A longer one is too hard to guess.
const maxCandidateLines = 8

// impliedRivals returns the other answers that this one suggests: "prime" for "not prime", and the other letters for a grade.
func (c *containment) impliedRivals() []string {
	ts := c.answer.terms
	if len(ts) == 1 && strings.ContainsAny(ts[0].key[:1], "abcdef") && len(strings.TrimRight(ts[0].key, "+-")) == 1 && isCapital(c.answer.text, ts[0]) {
		return strings.Fields("A B C D E F")
	}
	if len(c.answer.lines) > 1 || len(ts) > maxRivalTerms {
		return nil
	}
	for i := range ts {
		if ts.isNegation(i) && ts.at(i+1).isWord() && ts[i].key != "no" {
			var affirmed []string
			for _, t := range slices.Concat(ts[:i], ts[i+1:]) {
				affirmed = append(affirmed, t.key)
			}
			return []string{strings.Join(affirmed, " ")}
		}
	}
	return nil
}

// checkCandidates refuses words of the answer that stand among others of their kind.
func (c *containment) checkCandidates() lazyMismatch {
	if len(c.found) > maxCandidateLines {
		return nil
	}
	for _, found := range c.found {
		line := c.output.lines[c.output.lineOf[found.from]]
		if found.to > line.to || c.output.in(found).count(term.isWord) < found.to-found.from {
			continue
		}
		if found.to-found.from == 1 && c.isListed(found.from, line) {
			return c.refuse(line, `"%s" reads as a list of answers`)
		}
		for _, other := range c.output.lines {
			if !slices.Contains(c.isFound[other.from:other.to], true) && c.hasSameFrame(other, line, found) {
				return c.refuse(other, secondAnswer)
			}
		}
	}
	return nil
}

// isListed reports whether the word at an index is in a run like "pear, apple, plum" or "pear/apple", which is no sentence.
func (c *containment) isListed(i int, line termRange) bool {
	isItem := func(j int) bool { return !c.isFound[j] && c.mayBeCandidate(j, i) }
	items := 1
	for _, step := range []int{-1, 1} {
		for j := i + step; line.from <= j && j < line.to; j += step {
			t := c.output.terms[j]
			if t.is(",;/|") {
				continue
			}
			if t.isMark() {
				break
			}
			if !isItem(j) {
				return false
			}
			if c.output.terms[j-step].is("/|") {
				return true
			}
			items++
		}
	}
	return items >= 3
}

// mayBeCandidate reports whether a term of the output is written like a word that was found, and has no part in sentences or prompts.
func (c *containment) mayBeCandidate(i, found int) bool {
	t := c.output.terms[i]
	first, _ := utf8.DecodeRune(c.output.textAt(i))
	firstFound, _ := utf8.DecodeRune(c.output.textAt(found))
	isPlainWord := t.isWord() && !t.hasRole(anyRole) && !isDebugWord(t.key) && !isIdeograph(first)
	return isPlainWord && unicode.IsUpper(first) == unicode.IsUpper(firstFound)
}

// hasSameFrame reports whether another line differs from the line of the found words only in having other words in their place.
func (c *containment) hasSameFrame(other, line, found termRange) bool {
	before, after := found.from-line.from, line.to-found.to
	middle := termRange{other.from + before, other.to - after}
	if middle.from >= middle.to {
		return false
	}
	words := c.output.in(middle)
	if words.count(term.isWord) < len(words) || words.key() == c.output.in(found).key() {
		return false
	}
	sameBefore := c.output.terms[other.from:middle.from].key() == c.output.terms[line.from:found.from].key()
	sameAfter := c.output.terms[middle.to:other.to].key() == c.output.terms[found.to:line.to].key()
	if !sameBefore || !sameAfter {
		return false
	}
	if c.output.in(line).count(term.isWord) > found.to-found.from {
		return true
	}
	// With no words around them, only a single word is like another.
	return len(words) == 1 && found.to-found.from == 1 && c.mayBeCandidate(middle.from, found.from)
}
