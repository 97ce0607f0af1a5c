package compare

import "bytes"

// An answer has prompts if the reference prints them. To drop a label by mistake would pass
// wrong outputs, so fewer texts count as prompts here than in an output.

// rulesForAnswer returns the rules that drop an answer's prompts, and what is left of its start under them.
func rulesForAnswer(head []byte) (promptRules, []byte) {
	var rules promptRules
	left, last := applyRules(rules, head)
	if len(outlineOf(left).labels) == 1 {
		rules.dropsSoleLabel = true
		withoutLabel, _ := applyRules(rules, head)
		rules.dropsSoleLabel = len(bytes.TrimSpace(withoutLabel)) > 0
	}
	if len(bytes.TrimSpace(left)) == 0 && bytes.HasSuffix(head, []byte{'\n'}) {
		// "Please enter a positive number" is the answer if nothing else is.
		rules.keptPrompt = last
	}
	if rules.dropsSoleLabel || rules.keptPrompt != "" {
		left, _ = applyRules(rules, head)
	}
	return rules, left
}

// applyRules returns a short text without its prompts, and the lastRequest of its editor.
func applyRules(rules promptRules, text []byte) (left []byte, lastRequest string) {
	p := promptEditor{promptRules: rules}
	e := edit{dropped: new(droppedText)}
	for line := range bytes.Lines(text) {
		e.start(line)
		p.edit(&e)
		left = append(left, e.text...)
	}
	return left, p.lastRequest
}

// fieldLength returns the number of terms in a prompt of the answer that only names a field, or 0. Such a text
// may be a label too, so it counts as a prompt only if no value follows it, or if it is all that labels the answer.
func (p *promptEditor) fieldLength(line []byte, ts terms) int {
	mark := ts.findEnd()
	if mark <= 0 || ts.isInsideValue(mark) {
		return 0
	}
	field, length := ts[:mark], ts.afterEnd(mark)
	rest := ts[length:]
	hasNoun := field.anyHasRole(namesInput | measures)
	// The number in "Day 3: 20" may be a part of the answer, and so may the letter in "e: 4".
	isNounAlone := hasNoun && !field.hasNumberOutsideBrackets()
	var isPrompt bool
	switch {
	case !p.hasKept && hasNoun && field.mayNameField() && rest.startsWithLabel() && !ts.startsWithValueAndLabel(line):
		isPrompt = true
	case !field.namesField():
		sentenceFollows := p.afterField && rest.at(0).isWord() && rest.has(term.isNumber)
		isPrompt = p.dropsAnyField && !p.hasKept && field.mayNameField() && (len(rest) == 0 || rest.startsWithLabel() || sentenceFollows)
	case ts[mark].is("?>？") && ts.touchesNext(mark-1) && isNounAlone:
		isPrompt = true
	case !p.hasKept && (rest.startsWithLabel() || len(rest) == 0 && (hasNoun || p.dropsAnyField)):
		isPrompt = true
	case p.dropsSoleLabel:
		isPrompt = isNounAlone || p.afterField && !p.hasKept
	}
	if !isPrompt {
		return 0
	}
	p.afterField = true
	return length
}

// startsWithLabel reports whether the terms open with words that end as a label does.
func (ts terms) startsWithLabel() bool {
	mark := ts.findEnd()
	return mark > 0 && ts[0].isWord() && !ts[:mark].has(func(t term) bool { return t.is(",;") })
}

// startsWithValueAndLabel reports whether the label that the terms open with has a capital inside, as "Ann Age:" has.
func (ts terms) startsWithValueAndLabel(line []byte) bool {
	return ts[1:ts.findEnd()].outsideBrackets().has(func(t term) bool { return t.isWord() && isCapital(line, t) })
}

// mayNameField reports whether the terms are words that tell no result, as "Error" and "Even" do.
func (ts terms) mayNameField() bool {
	isResult := func(t term) bool { return t.hasRole(fails|negates) || opposites()[t.key] != nil }
	return ts.at(0).isWord() && !ts.has(isResult) && !ts.listsNumbers()
}
