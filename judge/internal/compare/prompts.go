package compare

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// promptRules say which text a promptEditor drops. It always drops what is worded as a request for input.
type promptRules struct {
	// answer is nil when the text is the answer itself.
	answer *outline
	// keptPrompt is the key of a request that stays, because the answer has nothing else.
	keptPrompt string

	// dropsSoleLabel is for an answer whose only label may be a prompt, as in "Number: 25".
	dropsSoleLabel bool
	// dropsAnyField is for an answer whose first label is followed by another, whatever its words are, as in "Raio: Area: 3".
	dropsAnyField bool

	// dropsLabels is for an output. It drops any text that ends as a prompt does, unless the answer has that label.
	dropsLabels bool
	// rewordsLabels writes a label of the answer in place of one that says the same in other words.
	rewordsLabels bool
	// keepsSentences leaves "It is" before a word, so that the mode Contains can see two sentences that are alike.
	keepsSentences bool
	// splitsRequests takes the end of a request for the answer, as in "Enter a number 7".
	splitsRequests bool
	// banner has the lines that the output starts with, before its first request.
	banner map[string]bool
}

// without returns a text without the prompts that the rules find.
func (r promptRules) without(src Source) *rewritten {
	return &rewritten{source: src, newEditor: func() editor { return (&promptEditor{promptRules: r}).edit }}
}

// promptEditor drops the prompts of one text.
type promptEditor struct {
	promptRules
	buffer terms
	// hasKept means that some text has been kept, and hasSplit that some of it was the end of a request.
	hasKept, hasSplit bool
	// awaitsValue means that the last text kept was a label of the answer, so that another label cannot follow.
	awaitsValue bool
	// afterPrompt means that the last line was only a prompt, and midLine that the last chunk did not end its line.
	afterPrompt, midLine bool
	// hasSigns means that the answer started with a prompt like "> ", and afterField that it has named a field.
	hasSigns, afterField bool
	// lastRequest is the key of the last request, unless that ended as only a prompt does.
	lastRequest string
}

func (p *promptEditor) edit(e *edit) {
	line := e.chunk
	continued := p.midLine
	p.midLine = line[len(line)-1] != '\n'
	switch {
	case span(line, 0, spaces) == len(line):
		inBanner := p.banner[""] && !p.hasKept
		if !p.afterPrompt && !inBanner {
			e.keepAll()
		}
	case p.banner[string(bytes.TrimSpace(line))]:
		e.drop(0, len(line))
		p.afterPrompt = true
	case !mayHoldPrompt(line):
		e.keepAll()
		p.hasKept, p.awaitsValue, p.afterPrompt = true, false, false
	default:
		p.buffer = appendPromptTerms(p.buffer[:0], line)
		p.editTerms(e, p.buffer, continued)
	}
}

// mayHoldPrompt quickly rules out the lines of numbers or single words that large outputs are made of.
func mayHoldPrompt(line []byte) bool {
	hasLetter, hasGap := false, false
	for _, c := range bytes.TrimSpace(line) {
		if c >= utf8.RuneSelf || c == ':' || c == '=' || c == '>' || c == '?' {
			return true
		}
		hasLetter = hasLetter || isASCIILetter(c)
		hasGap = hasGap || !isASCIILetter(c)
	}
	return hasLetter && (hasGap || isCourtesy(line))
}

// isCourtesy reports whether a line of one word is a greeting or a farewell.
func isCourtesy(line []byte) bool {
	return roles()[strings.ToLower(string(bytes.TrimSpace(line)))]&(greets|saysGoodbye) != 0
}

// editTerms keeps what lies between the prompts of a line. Two such parts become two lines, as they would be on a terminal.
func (p *promptEditor) editTerms(e *edit, ts terms, continued bool) {
	line := e.chunk
	from := 0 // This is where the next kept part starts.
	afterLabel := false
	for len(ts) > 0 {
		end, isLabel := 0, false
		if !continued {
			end, isLabel = p.promptEnd(line, ts)
		}
		continued = false
		if end > 0 {
			e.drop(ts[0].start, end)
			from = p.afterBlanks(line, end)
			ts = termsFrom(line, ts, end)
			afterLabel = isLabel
			continue
		}
		part := ts[:nextRequest(line, ts)]
		ts = ts[len(part):]
		p.keepPart(e, part, from, afterLabel)
		if len(ts) == 0 {
			e.keep(part[len(part)-1].end, len(line))
			p.afterPrompt = false
			return
		}
		from = ts[0].start
	}
	p.afterPrompt = true
	if len(e.text) > 0 && !p.midLine {
		e.keep(len(line)-1, len(line))
	}
}

func (p *promptEditor) keepPart(e *edit, part terms, from int, afterLabel bool) {
	if len(e.text) > 0 {
		e.insert('\n', from)
	}
	if length, label := p.rewording(part); length > 0 {
		e.replace(part[0].start, part[length-1].end, label)
		part = part[length:]
		from = part[0].start
		afterLabel = true
	}
	last := len(part) - 1
	// "The sum is 7." is a sentence, whose full stop goes with its label.
	if afterLabel && part[last].is(".!") && part.touchesNext(last-1) && part[last-1].isNumber() && !part.has(term.isWord) {
		last--
	}
	e.keep(from, part[last].end)
	p.hasKept = true
	p.awaitsValue = part[last].is(":=")
}

// termsFrom returns the terms from an index of the line on. That index may be inside a word.
func termsFrom(line []byte, ts terms, index int) terms {
	for len(ts) > 0 && ts[0].end <= index {
		ts = ts[1:]
	}
	if len(ts) > 0 && ts[0].start < index {
		rest := appendTerms(nil, line[index:ts[0].end])[0]
		ts[0] = term{kind: rest.kind, start: index, end: ts[0].end, key: rest.key}
	}
	return ts
}

// afterBlanks passes the blanks that belong to a prompt. Those by which the answer is indented do not.
func (p *promptEditor) afterBlanks(line []byte, end int) int {
	next := span(line, end, blanks)
	switch {
	case p.answer == nil:
		return min(end+1, next)
	case !p.hasKept:
		return max(end, next-p.answer.indent)
	}
	return next
}

// nextRequest returns the index at which a request starts in the middle of the terms, or else their length.
func nextRequest(line []byte, ts terms) int {
	for i := 1; i < len(ts); i++ {
		namesKey := ts[i-1].hasRole(mayAsk) && ts[i].key == "enter" // This is "Press Enter".
		if !ts[i].isWord() || namesKey || !ts[i:].startsAsking() {
			continue
		}
		if isCapital(line, ts[i]) || !ts[i-1].isWord() && ts[i:].findEnd() >= 0 {
			return i
		}
	}
	return len(ts)
}

func isCapital(line []byte, t term) bool { return !bytes.HasPrefix(line[t.start:], []byte(t.key)) }

// promptEnd returns the index of the line at which a prompt ends that starts with the terms, or 0 if none does.
// It also says whether that is a label, known only by its ending.
func (p *promptEditor) promptEnd(line []byte, ts terms) (end int, isLabel bool) {
	end = p.requestEnd(line, ts)
	if end > 0 {
		return end, false
	}
	length := p.signLength(ts)
	// An output may not give one answer as a label and then another at the end of a request.
	awaitsSplit := p.splitsRequests && !p.hasSplit && p.answer.hasWords
	switch {
	case length > 0:
	case p.answer == nil:
		length = p.fieldLength(line, ts)
	case p.dropsLabels && !p.awaitsValue && !awaitsSplit:
		length = p.labelLength(ts[:nextRequest(line, ts[:min(len(ts), maxPromptTerms)])], len(ts))
		isLabel = true
	}
	if length == 0 {
		return 0, false
	}
	return ts[length-1].end, isLabel
}

// requestEnd is promptEnd for a prompt that is known by its wording, and so needs no mark at its end.
func (p *promptEditor) requestEnd(line []byte, ts terms) int {
	mark := ts.findEnd()
	wording := ts[:min(len(ts), maxPromptTerms+1)]
	if mark >= 0 {
		wording = ts[:mark]
	} else {
		verb := min(wording.afterLeadIn(), len(wording)-1)
		wording = wording[:verb+nextRequest(line, wording[verb:])]
	}
	if len(wording) > maxPromptTerms || !wording.asksForInput(line) || wording.key() == p.keptPrompt {
		return 0
	}
	if mark < 0 && p.isData(line, wording) {
		return 0
	}
	endsLine := mark < 0 && len(wording) == len(ts)
	// An output that has begun its answer on a line of its own does not go on with it inside a request.
	if p.splitsRequests && (p.hasSplit || !p.hasKept) && (mark >= 0 || endsLine) {
		split := p.answerStart(line, ts, len(wording), endsLine)
		if split > 0 {
			p.hasSplit = true
			return split
		}
		if endsLine && p.hasSplit {
			return 0 // It may end with another answer.
		}
	}
	if mark >= 0 {
		p.lastRequest = ""
		if ts[mark].is("?？") {
			p.lastRequest = wording.key()
		}
		return ts[ts.afterEnd(mark)-1].end
	}
	if p.answer == nil && wording.endsWithValue() {
		return 0 // The answer may stand right after the prompt, and must not be lost.
	}
	p.lastRequest = wording.key()
	return wording[len(wording)-1].end
}

// isData reports whether a request without an ending is rather a line of the answer, as "enter room" is after "open door".
func (p *promptEditor) isData(line []byte, wording terms) bool {
	if wording[0].key != "enter" || isCapital(line, wording[0]) || wording.anyHasRole(namesInput|measures|qualifies) {
		return false
	}
	if p.answer == nil {
		return p.hasKept
	}
	return p.answer.firstTerms["enter"]
}

// endsWithValue reports whether the terms end with a number that is not the end of a range.
func (ts terms) endsWithValue() bool {
	last := len(ts) - 1
	return ts[last].isNumber() && !ts.at(last-1).hasRole(joinsBounds|hedges) && !ts.at(last-1).is("-")
}

// answerStart returns the index of the line at which the answer seems to start among the first terms, which are a request, or 0.
func (p *promptEditor) answerStart(line []byte, ts terms, length int, endsLine bool) int {
	for i := ts.afterLeadIn() + 1; i < length; i++ {
		if ts.followsDenial(i) || endsWithNegation(ts[i-1].key) || p.answer.isContradictedBy(ts[:i]) {
			continue
		}
		isValue := endsLine && p.answer.opensWithNumber && ts[i].isNumber() && !ts[i:].has(term.isWord)
		if isValue && (ts[i-1].hasRole(joinsBounds) && ts.at(i-2).isNumber() || ts[:i].has(func(t term) bool { return t.is("([") })) {
			return 0
		}
		startsSentence := ts[i-1].is(".!") && ts[i].isWord() && isCapital(line, ts[i])
		if isValue || startsSentence || ts[i].isWord() && p.answer.opensAt(ts, i) {
			return ts[i-1].end
		}
		if split := p.splitInWord(line, ts, i); split > 0 && endsLine {
			return split
		}
	}
	return 0
}

// endsWithNegation reports whether a request's last word has run into a negation, as in "Enter a numbernot prime".
func endsWithNegation(word string) bool {
	const shortest = 3
	for cut := max(len(word)-8, 1); cut <= len(word)-shortest; cut++ {
		if roles()[word[cut:]]&negates != 0 {
			return true
		}
	}
	return false
}

// splitInWord is answerStart for a request that runs into the answer, as "Enter b7" and "Enter a numberyes" do.
func (p *promptEditor) splitInWord(line []byte, ts terms, i int) int {
	const longestWord = 40
	word := ts[i]
	if !word.isWord() || len(word.key) != word.end-word.start || len(word.key) > longestWord {
		return 0
	}
	digit := strings.IndexAny(word.key, "0123456789")
	if digit > 0 && p.answer.opensWithNumber && !ts[i+1:].has(term.isWord) && byteAt(line, word.end) != '.' {
		return word.start + digit
	}
	for cut := 3; cut < len(word.key); cut++ {
		if roles()[word.key[:cut]]&namesInput != 0 && p.answer.openings[openingKey(word.key[cut:], ts.at(i+1))] {
			return word.start + cut
		}
	}
	return 0
}

// signLength returns the number of terms in a prompt that has no words, such as "> ", or 0.
func (p *promptEditor) signLength(ts terms) int {
	length := slices.IndexFunc(ts[:min(len(ts), 2)], func(t term) bool { return t.is(">?»") }) + 1
	isArrow := ts[0].is("-=") && ts.touchesNext(0)
	if length == 2 && !isArrow {
		length = 0
	}
	if p.answer != nil {
		if p.answer.opensWithComparison {
			return 0
		}
		if ts[0].is(":") && p.dropsLabels {
			return 1
		}
		return length
	}
	// In an answer the sign may be the result of a comparison.
	p.hasSigns = p.hasSigns || length > 0 && !p.hasKept && ts.has(func(t term) bool { return !t.isMark() })
	if !p.hasSigns {
		return 0
	}
	return length
}
