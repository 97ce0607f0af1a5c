package compare

import "bytes"

// maxOutlined is how much of an answer is read to learn what its lines look like.
const maxOutlined = 16 << 10

// outline says what the lines of an answer look like, so that an output's own prompts and labels can
// be told from its answer. It holds no value of any number: the same text is dropped whatever the
// right number is, so a program gains nothing by printing several.
type outline struct {
	// labels has the keys of the answer's labels, such as "Sum:".
	labels map[string]bool
	// labelsBySubject has the labels that start its lines.
	labelsBySubject map[string]answerLabel
	// openings has the keys of the first two terms of each line, and firstTerms those of the first.
	openings, firstTerms map[string]bool
	// contrary has the words that say the opposite of a word in the answer.
	contrary    map[string]bool
	words       map[string]bool
	debugShapes map[debugShape]bool

	// indent is the number of blanks before the first line.
	indent                               int
	isEmpty, hasWords                    bool
	opensWithNumber, opensWithComparison bool
	// hasCourtesy means that the answer greets or says goodbye, and reportsFailure that it is a message such as "No roots".
	hasCourtesy, reportsFailure bool
}

func outlineOf(answer []byte) *outline {
	o := &outline{
		labels: map[string]bool{}, openings: map[string]bool{}, firstTerms: map[string]bool{},
		contrary: map[string]bool{}, debugShapes: map[debugShape]bool{}, labelsBySubject: map[string]answerLabel{},
		indent: span(answer, 0, blanks), isEmpty: true,
	}
	words := map[string]bool{}
	hasNumbers := false
	var ts terms
	seen := map[string]bool{}
	for line := range bytes.Lines(answer) {
		// A long answer often has only a few different lines, and a repeated one adds nothing.
		if seen[string(line)] {
			continue
		}
		seen[string(line)] = true
		ts = appendPromptTerms(ts[:0], line)
		o.addLine(ts)
		o.addLabel(line, ts)
		hasNumbers = hasNumbers || ts.has(term.isNumber)
		for _, t := range ts {
			if t.isWord() {
				words[t.key] = true
			}
		}
	}
	o.words = words
	o.hasWords = len(words) > 0
	o.reportsFailure = o.reportsFailure && !hasNumbers
	for word := range words {
		for _, opposite := range opposites()[word] {
			o.contrary[opposite] = !words[opposite]
		}
	}
	return o
}

func (o *outline) addLine(ts terms) {
	if len(ts) == 0 {
		return
	}
	o.isEmpty = false
	o.firstTerms[ts[0].key] = true
	o.openings[openingKey(ts[0].key, ts.at(1))] = true
	o.opensWithNumber = o.opensWithNumber || ts[0].isNumber()
	o.opensWithComparison = o.opensWithComparison || ts[0].is("<=>?")
	o.debugShapes[debugShapeOf(ts)] = true
	o.hasCourtesy = o.hasCourtesy || ts.anyHasRole(greets|saysGoodbye)
	isVerdict := len(ts) == 1 && (ts[0].key == "yes" || ts[0].key == "no" || ts[0].key == "true" || ts[0].key == "false")
	o.reportsFailure = o.reportsFailure || !isVerdict && (ts.hasNegation() || ts.anyHasRole(fails|complains))
	start := 0
	for i := range ts {
		if !ts[i].is(promptEnds) || ts.isInsideValue(i) {
			continue
		}
		o.labels[ts[start:i].key()] = true
		start = i + 1
	}
}

func openingKey(first string, second term) string { return first + " " + second.key }

// opensAt reports whether the terms from an index on start as a line of the answer does.
func (o *outline) opensAt(ts terms, i int) bool {
	return o.openings[openingKey(ts.at(i).key, ts.at(i+1))]
}

// isContradictedBy reports whether the terms hold the opposite of the answer, and not as one of several choices.
func (o *outline) isContradictedBy(ts terms) bool {
	return ts.outsideBrackets().has(func(t term) bool { return o.contrary[t.key] }) && !ts.offersChoices()
}

// sharesWordWith reports whether the terms have a word of the answer that is more than a short name or an article.
func (o *outline) sharesWordWith(ts terms) bool {
	return ts.has(func(t term) bool { return o.words[t.key] && len(t.key) > 2 && !t.hasRole(qualifies|links) })
}
