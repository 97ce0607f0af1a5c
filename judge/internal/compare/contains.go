package compare

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
)

// maxContained is the size of the largest text that the mode Contains searches. A larger one is compared as tokens.
const maxContained = 256 << 10

// splitText is a short text, split into terms.
type splitText struct {
	source Source
	text   []byte
	// terms has those of all lines, with their offsets in the text. The line of terms[i] is lines[lineOf[i]].
	terms  terms
	lineOf []int
	lines  []termRange
}

// termRange is a run of the terms of a splitText.
type termRange struct{ from, to int }

func newSplitText(source Source, text []byte) *splitText {
	s := &splitText{source: source, text: text}
	offset := 0
	for line := range bytes.Lines(text) {
		from := len(s.terms)
		s.terms = joinGrades(appendTerms(s.terms, line), from)
		for i := from; i < len(s.terms); i++ {
			s.terms[i].start += offset
			s.terms[i].end += offset
			s.lineOf = append(s.lineOf, len(s.lines))
		}
		if len(s.terms) > from {
			s.lines = append(s.lines, termRange{from, len(s.terms)})
		}
		offset += len(line)
	}
	return s
}

// joinGrades makes one word of a letter and a sign, among the terms from an index on, so that "A" is not found in "A+".
func joinGrades(ts terms, from int) terms {
	joined := ts[:from]
	for i := from; i < len(ts); i++ {
		t := ts[i]
		runsOn := ts.touchesNext(i+1) && !ts[i+2].isMark()
		if t.isWord() && len(t.key) <= 2 && ts.touchesNext(i) && ts[i+1].is("+-#") && !runsOn {
			i++
			t.key += ts[i].key
			t.end = ts[i].end
		}
		joined = append(joined, t)
	}
	return joined
}

func (s *splitText) in(r termRange) terms { return s.terms[r.from:r.to] }

func (s *splitText) textOf(r termRange) []byte {
	return s.text[s.terms[r.from].start:s.terms[r.to-1].end]
}

func (s *splitText) textAt(i int) []byte { return s.textOf(termRange{i, i + 1}) }

func (s *splitText) position(i int) position { return position{s.source, int64(s.terms[i].start)} }

// lineAround returns the terms of the line that has the term at an index, and that term's index among them.
func (s *splitText) lineAround(i int) (terms, int) {
	line := s.lines[s.lineOf[i]]
	return s.in(line), i - line.from
}

// codeSize is the number of bytes in the code of a term.
const codeSize = 3

// termCodes gives each spelling of a term a code, so that a search for a run of terms is a search in a string.
// Only the first byte of a code has its high bit set, so no match starts inside one. All numbers share a code.
type termCodes map[string]int

func (c termCodes) encode(s *splitText, ignoreCase bool) string {
	encoded := make([]byte, 0, codeSize*len(s.terms))
	for i, t := range s.terms {
		spelling := t.key
		if t.isMark() || t.isWord() && !ignoreCase {
			spelling = string(s.textAt(i))
		}
		code, known := c[spelling]
		if !known {
			code = len(c)
			c[spelling] = code
		}
		encoded = append(encoded, 0x80|byte(code>>14), 0x7f&byte(code>>7), 0x7f&byte(code))
	}
	return string(encoded)
}

func (r termRange) of(encoded string) string { return encoded[codeSize*r.from : codeSize*r.to] }

// containment is the search for the lines of an answer in an output.
type containment struct {
	answer, output *splitText
	options        Options
	// found has the place in the output of each line of the answer, and isFound marks the terms there.
	found   []termRange
	isFound []bool
}

// compareContained is the mode Contains.
func compareContained(expected, actual Source, o Options) (lazyMismatch, error) {
	answer, wholeAnswer, err := readHead(expected, maxContained)
	if err != nil {
		return nil, err
	}
	output, wholeOutput, err := readHead(actual, maxContained)
	if err != nil {
		return nil, err
	}
	if !wholeAnswer || !wholeOutput || len(bytes.Trim(answer, spaceBytes)) == 0 {
		return compareTokens(expected, actual, o)
	}
	c := &containment{answer: newSplitText(expected, answer), options: o}
	if !c.answer.terms.has(term.isWord) {
		output = withoutOperands(output)
	}
	c.output = newSplitText(actual, output)
	checks := []func() lazyMismatch{
		c.findLines, c.checkNumbers, c.checkWordsAround, c.checkRivals, c.checkCandidates, c.checkOtherNumbers, c.checkRest,
	}
	for _, check := range checks {
		if refused := check(); refused != nil {
			return refused, nil
		}
	}
	return nil, nil
}

// withoutOperands blanks the end of each line like "120 is the factorial of 5", since its first number is the result.
func withoutOperands(output []byte) []byte {
	var ts terms
	for line := range bytes.Lines(output) {
		ts = appendTerms(ts[:0], line)
		if !ts.at(0).isNumber() || !ts.at(1).hasRole(links) || !ts.at(2).hasRole(qualifies) || ts.hasNegation() {
			continue
		}
		operand := 1 + slices.IndexFunc(ts[1:], term.isNumber)
		if operand == 0 || !slices.Contains([]string{"of", "among", "between", "de", "entre"}, ts[operand-1].key) {
			continue
		}
		// Blanks keep the offsets of the later lines. A link among the operands starts another statement.
		if rest := ts[operand:]; !rest.anyHasRole(links|offersChoice) && rest.findEnd() < 0 {
			start, end := rest[0].start, rest[len(rest)-1].end
			copy(line[start:end], bytes.Repeat([]byte{' '}, end-start))
		}
	}
	return output
}

// findLines takes the last place at which each line fits, whatever its numbers are. An output
// thus has only one set of numbers that counts, however many it prints.
func (c *containment) findLines() lazyMismatch {
	codes := termCodes{}
	answer := codes.encode(c.answer, c.options.IgnoreCase)
	output := codes.encode(c.output, c.options.IgnoreCase)
	c.found = make([]termRange, len(c.answer.lines))
	c.isFound = make([]bool, len(c.output.terms))
	rest := output
	for i, line := range slices.Backward(c.answer.lines) {
		at := strings.LastIndex(rest, line.of(answer))
		if at < 0 {
			return c.refuseMissing(answer, output)
		}
		rest = rest[:at]
		c.found[i] = termRange{at / codeSize, at/codeSize + line.to - line.from}
		for j := c.found[i].from; j < c.found[i].to; j++ {
			c.isFound[j] = true
		}
	}
	return nil
}

// refuseMissing names the first line that is missing, given the two encoded texts.
func (c *containment) refuseMissing(answer, output string) lazyMismatch {
	rest := output
	var missing termRange
	for _, missing = range c.answer.lines {
		_, after, found := strings.Cut(rest, missing.of(answer))
		if !found {
			break
		}
		rest = after
	}
	fault := "is missing from the output"
	if len(rest) < len(output) && strings.Contains(output, missing.of(answer)) {
		fault = "does not follow the lines before it"
	}
	return refuseAt(c.answer.position(missing.from), position{c.output.source, math.MaxInt64}, func(want, _ Place) string {
		return fmt.Sprintf(`"%s" (line %d of the answer) %s`, quote(c.answer.textOf(missing)), want.Line, fault)
	})
}

func (c *containment) checkNumbers() lazyMismatch {
	for i, line := range c.answer.lines {
		for j := line.from; j < line.to; j++ {
			k := c.found[i].from + j - line.from
			want, got := c.answer.textAt(j), c.output.textAt(k)
			if !c.answer.terms[j].isNumber() || c.options.sameNumber(want, got) {
				continue
			}
			return refuseAt(c.answer.position(j), c.output.position(k), func(_, at Place) string {
				return fmt.Sprintf("line %d: expected %s, got %s%s", at.Line, quote(want), quote(got), c.options.explainNumbers(want, got))
			})
		}
	}
	return nil
}

// refuse blames a part of an output that has the whole answer. The fault has a %s for that part.
func (c *containment) refuse(part termRange, fault string) lazyMismatch {
	last := c.answer.lines[len(c.answer.lines)-1]
	return refuseAt(c.answer.position(last.from), c.output.position(part.from), func(_, got Place) string {
		return fmt.Sprintf("line %d: "+fault, got.Line, quote(c.output.textOf(part)))
	})
}
