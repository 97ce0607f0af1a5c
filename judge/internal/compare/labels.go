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
		if t.plays(links) && (ts.at(i+1).isNumber() && p.answer.opensWithNumber || ts.at(i+1).isWord() && p.answer.opensAt(ts, i+1)) {
			return i
		}
	}
	return -1
}

// unendedLabelLength is labelLength for words that end with no mark: those before a number, as in "Total 7",
// and a sentence before an answer that has no words, or a farewell after it.
func (p *promptEditor) unendedLabelLength(ts terms, lineLength int) int {
	number := slices.IndexFunc(ts, term.isNumber)
	if number > 0 && p.answer.opensWithNumber && !ts[number:].has(term.isWord) && len(ts) == lineLength {
		if ts[number-1].isWord() && p.isOwnLabel(ts, number) {
			return number
		}
		return 0
	}
	isSentence := ts.count(term.isWord) > 1 || ts[0].plays(greets|takesLeave)
	statesValue := number > 0 && (ts.anyPlays(links) || !ts.at(number+1).isWord())
	framesNumbers := (!p.hasKept || ts[0].plays(takesLeave)) && !p.answer.hasWords && !p.answer.isEmpty
	if isSentence && !statesValue && framesNumbers && len(ts) < maxPromptTerms && !ts.hasNegation() && p.isOwnLabel(ts, len(ts)) {
		return len(ts)
	}
	return 0
}

// isOwnLabel reports whether the first terms can be dropped without changing what the output says.
func (p *promptEditor) isOwnLabel(ts terms, length int) bool {
	label := ts[:length]
	switch {
	case !label.has(term.isWord) || label.startsWithValue() || label.listsNumbers() || label.namesAnotherValue():
		return false
	case ts.disownedAt(length) || p.answer.isContradictedBy(label):
		return false
	case label.anyPlays(offersChoice) && !label.has(term.isNumber):
		return true // "Prime or not:" asks, and does not tell.
	}
	// "Not prime: prime" negates a word, while "Numbers not divisible by 3: 5" and "Number (not 0): 5" only describe a number.
	isDescription := label.count(term.isWord) > 3 || label.anyPlays(namesInput) && (!label.negatesAt(0) || label.at(1).is("-"))
	return !label.anyPlays(fails) && (!label.hasNegation() || isDescription && ts.at(length).isNumber())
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
	for line := range bytes.Lines(head) {
		ts := appendPromptTerms(nil, line)
		wording := ts
		if mark := ts.findEnd(); mark >= 0 {
			wording = ts[:mark]
		}
		if wording.asksForInput(line) {
			return banner, nil
		}
		if !isBannerLine(ts, answer) {
			break
		}
		banner[string(bytes.TrimSpace(line))] = true
	}
	return nil, nil
}

func isBannerLine(ts terms, answer *outline) bool {
	if len(ts) == 0 {
		return true
	}
	if answer.opensAt(ts, 0) || ts.hasNegation() || ts.anyPlays(fails) || ts.listsNumbers() {
		return false
	}
	if !ts.has(term.isWord) {
		return !ts.has(term.isNumber) && !answer.firstTerms[ts[0].key]
	}
	if ts[0].isNumber() {
		return ts.at(1).is(".)-:") && ts.at(2).isWord() // It is an item of a menu.
	}
	isTitle := len(ts) > 1 && !ts[len(ts)-1].isNumber() && !answer.isContradictedBy(ts)
	return isTitle || ts[0].plays(greets)
}

// rulesForAnswer returns the rules that drop an answer's prompts, and what is left of its start under them.
func rulesForAnswer(head []byte) (promptRules, []byte) {
	var rules promptRules
	left, last := applyRules(rules, head)
	if outlineOf(left).labelCount == 1 {
		rules.dropsSoleLabel = true
		withoutLabel, _ := applyRules(rules, head)
		rules.dropsSoleLabel = len(bytes.TrimSpace(withoutLabel)) > 0
	}
	if len(bytes.TrimSpace(left)) == 0 && bytes.HasSuffix(head, []byte{'\n'}) {
		// "Please enter a positive number" is the answer if nothing else is.
		rules.keptPrompt = last
	}
	left, _ = applyRules(rules, head)
	return rules, left
}

// applyRules returns a short text without its prompts, and the lastRequest of its editor.
func applyRules(rules promptRules, text []byte) (left []byte, lastRequest string) {
	p := promptEditor{promptRules: rules}
	e := edit{dropped: new(sightings)}
	for line := range bytes.Lines(text) {
		e.start(line)
		p.edit(&e)
		left = append(left, e.text...)
	}
	return left, p.lastRequest
}
