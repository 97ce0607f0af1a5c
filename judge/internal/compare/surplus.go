package compare

import (
	"slices"
	"strings"
)

// These bound the text that the mode Contains allows besides the answer.
const (
	maxSurplus        = 500 // This is how many words and numbers any output may add.
	maxSurplusPerLine = 20  // It may add this many more for each line of the answer.
	maxOtherNumbers   = 10  // This many numbers may come before an answer that has no words.
)

const secondAnswer = `"%s" reads as a second answer`

// checkWordsAround refuses a line of the answer that the output negates, asks about or gives as one of several.
func (c *containment) checkWordsAround() lazyMismatch {
	for i, found := range c.found {
		wanted := c.answer.in(c.answer.lines[i])
		before, first := c.surplusBefore(found.from)
		after := c.surplusAfter(found.to - 1)
		isNegative := wanted.hasNegation()
		agrees := isNegative && before.followsNegation(len(before)) // This is "No, not prime".
		if c.output.terms[first:found.to].followsDenial(len(before)) && !agrees {
			return c.refuse(termRange{first, found.to}, `"%s" is not the same as the answer`)
		}
		if condition := c.conditionBefore(found.from); condition >= 0 {
			return c.refuse(termRange{condition, found.to}, `"%s" does not state the answer`)
		}
		// "prime: no" and "prime? yes" give another answer than "prime".
		verdict := after
		if after.at(0).isMark() && len(after) > 0 {
			verdict = after[1:]
		}
		isDenied := !isNegative && verdict.count(term.isWord) == 1 && (verdict.isNegation(0) || verdict.at(0).key == "false")
		if isDenied || after.at(0).is("?") || after.at(0).hasRole(offersChoice) {
			return c.refuse(termRange{found.from, found.to + len(after)}, `"%s" is not the same as the answer`)
		}
		if wanted[0].isNumber() && endsWithNumber(before) {
			return c.refuse(termRange{first, found.to}, `"%s" has more numbers than the answer`)
		}
		if wanted[len(wanted)-1].isNumber() && startsWithNumber(after) {
			return c.refuse(termRange{found.from, found.to + len(after)}, `"%s" has more numbers than the answer`)
		}
	}
	return nil
}

// conditionBefore returns the index of an "if" or a "whether" that opens the clause which has the term at an index, or -1.
func (c *containment) conditionBefore(i int) int {
	if !c.output.terms[i].isWord() {
		return -1 // "The price if you pay now is 5" states a number.
	}
	lineStart := c.output.lines[c.output.lineOf[i]].from
	for j := i - 1; j >= lineStart && !c.output.terms[j].isMark() && !c.isFound[j]; j-- {
		if c.output.terms[j].hasRole(supposes) {
			return j
		}
	}
	return -1
}

// nearby is how many terms on either side of a found line are looked at.
const nearby = 4

// surplusBefore returns a few terms that come before an index on its line and are no part of the answer, and the index of the first.
func (c *containment) surplusBefore(i int) (terms, int) {
	first := i
	for first > max(i-nearby, c.output.lines[c.output.lineOf[i]].from) && !c.isFound[first-1] {
		first--
	}
	return c.output.terms[first:i], first
}

// surplusAfter returns a few terms that come after an index on its line and are no part of the answer.
func (c *containment) surplusAfter(i int) terms {
	end := i + 1
	for end < min(i+1+nearby, c.output.lines[c.output.lineOf[i]].to) && !c.isFound[end] {
		end++
	}
	return c.output.terms[i+1 : end]
}

// startsWithNumber reports whether the terms have a number with no word before it.
func startsWithNumber(ts terms) bool {
	for _, t := range ts {
		if !t.isMark() {
			return t.isNumber()
		}
	}
	return false
}

// endsWithNumber reports whether no word follows the last number of the terms.
func endsWithNumber(ts terms) bool {
	for _, t := range slices.Backward(ts) {
		if !t.isMark() {
			return t.isNumber()
		}
	}
	return false
}

// checkRivals refuses an output that also has a line of another case's answer, or one of its own a second time.
func (c *containment) checkRivals() lazyMismatch {
	own := rivalLines(c.answer, maxRivals)
	// To say "prime" twice gives no second answer, unless the answer has other lines or numbers.
	mayRepeat := len(c.answer.lines) == 1 && !c.answer.terms.has(term.isNumber)
	surplusUpTo := make([]int, len(c.isFound)+1)
	for i, found := range c.isFound {
		surplusUpTo[i+1] = surplusUpTo[i]
		if !found {
			surplusUpTo[i+1]++
		}
	}
	codes := termCodes{}
	output := codes.encode(c.output, true)
	for _, line := range slices.Concat(own, c.impliedRivals(), c.options.Rivals.List()) {
		rival := newSplitText(nil, []byte(line))
		if len(rival.terms) == 0 {
			continue
		}
		isRepetition := mayRepeat && rival.terms.key() == c.answer.terms.key()
		encoded := codes.encode(rival, true)
		for from := 0; ; from++ {
			at := strings.Index(output[codeSize*from:], encoded)
			if at < 0 {
				break
			}
			from += at / codeSize
			part := termRange{from, from + len(rival.terms)}
			around, index := c.output.lineAround(from)
			// The grade "A" is not the word "a", nor the first word of a sentence.
			isOtherLetter := len(line) == 1 && (line != string(c.output.textOf(part)) || around.opensWithArticle(index, c.output.text))
			isHarmless := isOtherLetter || isRepetition && !around.followsNegation(index)
			if surplusUpTo[part.to] > surplusUpTo[part.from] && !isHarmless {
				return c.refuse(part, secondAnswer)
			}
		}
	}
	return nil
}

// opensWithArticle reports whether the term at an index is the "A" of "A score of 85".
func (ts terms) opensWithArticle(i int, text []byte) bool {
	next := ts.at(i + 1)
	nounFollows := next.isWord() && len(next.key) > 2 && !isCapital(text, next) && !next.hasRole(links|offersChoice)
	return ts[i].key == "a" && ts.at(i-1).is(".!\n") && nounFollows
}

// checkOtherNumbers guards the lines of the answer that have only numbers, since no word says which
// number of the output is meant. Others may only come before them, each named by a different word than they are.
func (c *containment) checkOtherNumbers() lazyMismatch {
	first := slices.IndexFunc(c.answer.lines, func(line termRange) bool {
		return c.answer.in(line).has(term.isNumber) && !c.answer.in(line).has(term.isWord)
	})
	if first < 0 {
		return nil
	}
	start := c.found[first].from
	count := 0
	for i, t := range c.output.terms {
		if !t.isNumber() || c.isFound[i] {
			continue
		}
		count++
		line, _ := c.output.lineAround(i)
		if i > start || count > maxOtherNumbers || !line.has(term.isWord) || c.nameOf(i) != "" && c.nameOf(i) == c.nameOf(start) {
			return c.refuse(termRange{i, i + 1}, secondAnswer)
		}
	}
	return nil
}

// nameOf returns the key of the last word before a term of the output on its line, other than a word like "is".
func (c *containment) nameOf(i int) string {
	line, index := c.output.lineAround(i)
	for _, t := range slices.Backward(line[:index]) {
		if t.isWord() && !t.hasRole(links) {
			return t.key
		}
	}
	return ""
}

// checkRest refuses the opposite of the answer, other drawings beside one that is the answer, and too much text.
func (c *containment) checkRest() lazyMismatch {
	contrary := outlineOf(c.answer.text).contrary
	isDrawing := func(ts terms) bool { return ts.count(term.isMark) == len(ts) }
	hasDrawing := slices.ContainsFunc(c.answer.lines, func(line termRange) bool { return isDrawing(c.answer.in(line)) })
	allowed := maxSurplus + maxSurplusPerLine*len(c.answer.lines)
	for _, line := range c.output.lines {
		isOtherDrawing := hasDrawing && isDrawing(c.output.in(line))
		for i := line.from; i < line.to; i++ {
			if c.isFound[i] {
				continue
			}
			t := c.output.terms[i]
			if contrary[t.key] || isOtherDrawing {
				return c.refuse(termRange{i, i + 1}, secondAnswer)
			}
			if !t.isMark() {
				allowed--
			}
			if allowed < 0 {
				return c.refuse(termRange{i, i + 1}, `from "%s" on, the output has too much text besides the answer`)
			}
		}
	}
	return nil
}
