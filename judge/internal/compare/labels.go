package compare

import (
	"bytes"
	"slices"
)

// maxBanner is how far into an output its first request is looked for.
const maxBanner = 4 << 10

// labelLength returns how many of the terms are a prompt or a label that only the output has, or 0.
// The terms are the first of the lineLength that are left on their line.
func (p *promptEditor) labelLength(ts terms, lineLength int) int {
	if length, _ := p.rewording(ts); length > 0 {
		return 0
	}
	mark := ts.findEnd()
	if mark >= 0 && ts.isInsideValue(mark) {
		mark = -1
	}
	link := p.findLink(ts)
	switch {
	case link > 0 && (mark < 0 || link < mark):
		if p.isOwnLabel(ts, link+1) && !p.answer.opensAt(ts, 0) {
			return link + 1
		}
	case mark >= 0:
		isCalculation := ts[mark].is("=") && ts[:mark].isArithmetic()
		if !p.answer.labels[ts[:mark].key()] && (isCalculation || p.isOwnLabel(ts, mark+1)) {
			return ts.afterEnd(mark)
		}
	case !p.answer.firstTerms[ts[0].key]:
		return p.unendedLabelLength(ts, lineLength)
	}
	return 0
}

// findLink returns the index of the first word like "is" that the answer may follow, or -1.
func (p *promptEditor) findLink(ts terms) int {
	for i, t := range ts {
		if !t.hasRole(links) {
			continue
		}
		beforeNumber := ts.at(i+1).isNumber() && p.answer.opensWithNumber
		beforeWord := ts.at(i+1).isWord() && p.answer.opensAt(ts, i+1) && !p.keepsSentences && !ts[:i].anyHasRole(supposes)
		if beforeNumber || beforeWord {
			return i
		}
	}
	return -1
}

// unendedLabelLength is labelLength for words that end with no mark: those before a number, as in "Total 7",
// a sentence before an answer that has no words, and a greeting or a farewell.
func (p *promptEditor) unendedLabelLength(ts terms, lineLength int) int {
	number := slices.IndexFunc(ts, term.isNumber)
	if number > 0 && p.answer.opensWithNumber && !ts[number:].has(term.isWord) && len(ts) == lineLength {
		if ts[number-1].isWord() && p.isOwnLabel(ts, number) {
			return number
		}
		return 0
	}
	isSentence := ts.count(term.isWord) > 1 || ts[0].hasRole(greets|saysGoodbye)
	statesValue := number > 0 && (ts.anyHasRole(links) || !ts.at(number+1).isWord())
	isOpening := !p.hasKept && (!p.answer.hasWords || ts[0].hasRole(greets))
	framesAnswer := (isOpening || ts[0].hasRole(saysGoodbye)) && !p.answer.isEmpty && !p.answer.hasCourtesy
	isComplaint := ts.hasNegation() || ts.anyHasRole(complains)
	if isSentence && !statesValue && framesAnswer && !isComplaint && len(ts) < maxPromptTerms && p.isOwnLabel(ts, len(ts)) {
		return len(ts)
	}
	return 0
}

// isOwnLabel reports whether the first terms can be dropped without changing what the output says.
func (p *promptEditor) isOwnLabel(ts terms, length int) bool {
	label := ts[:length]
	// "5 squared is 25" starts with its operand, while "5 Total: 25" may start with a result.
	isStatement := length > 2 && label[length-1].hasRole(links) && ts.at(length).isNumber() && !p.hasKept && label.count(term.isNumber) == 1
	switch {
	case !label.has(term.isWord) || label.startsWithValue() && !isStatement || label.listsNumbers() || label.namesAnotherValue():
		return false
	case ts.followsDenial(length) || p.answer.isContradictedBy(label):
		return false
	case label.offersChoices() && !label.has(term.isNumber):
		return true // "Prime or not:" asks, and does not tell.
	}
	// "Not prime: prime" negates a word, while "Numbers not divisible by 3: 5" and "Number (not 0): 5" only describe a number.
	isDescription := label.count(term.isWord) > 3 || label.anyHasRole(namesInput) && (!label.isNegation(0) || label.at(1).is("-"))
	countsFailures := label[0].key == "number" && label.at(1).key == "of"
	return (!label.anyHasRole(fails) || countsFailures) && (!label.hasNegation() || isDescription && ts.at(length).isNumber())
}

// namesAnotherValue reports whether the last word of a label has already named a number in it, as in "Sum 4 Sum:".
func (ts terms) namesAnotherValue() bool {
	named := map[string]bool{}
	isRepeated := false
	for i, t := range ts {
		if t.isWord() {
			isRepeated = named[t.key]
			named[t.key] = named[t.key] || ts.at(i+1).isNumber()
		}
	}
	return isRepeated
}

// findBanner returns the lines before an output's first request, if they all look like a title or a menu.
// A program prints them before it reads anything, so they cannot be its answer.
func findBanner(output Source, answer *outline) (map[string]bool, error) {
	head, _, err := readHead(output, maxBanner)
	if err != nil || answer.isEmpty {
		return nil, err
	}
	banner := map[string]bool{}
	hasMenu := false
	for line := range bytes.Lines(head) {
		ts := appendPromptTerms(nil, line)
		wording := ts
		mark := ts.findEnd()
		if mark >= 0 {
			wording = ts[:mark]
		}
		asksForChoice := hasMenu && (mark == 0 || mark > 0 && wording.namesField())
		if asksForChoice || wording.asksForInput(line) {
			return banner, nil
		}
		if !isBannerLine(ts, answer) {
			break
		}
		banner[string(bytes.TrimSpace(line))] = true
		hasMenu = hasMenu || ts.isMenuItem()
	}
	return nil, nil
}

func isBannerLine(ts terms, answer *outline) bool {
	if len(ts) == 0 {
		return true
	}
	if answer.opensAt(ts, 0) || ts.hasNegation() || ts.anyHasRole(fails) || ts.listsNumbers() {
		return false
	}
	if !ts.has(term.isWord) {
		return !ts.has(term.isNumber) && !answer.firstTerms[ts[0].key]
	}
	if ts[0].isNumber() {
		return ts.isMenuItem()
	}
	isTitle := len(ts) > 1 && !ts[len(ts)-1].isNumber() && !answer.isContradictedBy(ts)
	return isTitle || ts[0].hasRole(greets)
}

func (ts terms) isMenuItem() bool {
	return ts.at(0).isNumber() && ts.at(1).is(".)-:") && ts.at(2).isWord()
}
