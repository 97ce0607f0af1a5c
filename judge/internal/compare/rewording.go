package compare

import "slices"

// An output may put a label of the answer in other words: "Sum = 7" and "The sum is 7" both say "Sum: 7".

// maxLabelTerms is the length of the longest label that may be reworded.
const maxLabelTerms = 8

// answerLabel is a label that starts a line of the answer.
type answerLabel struct {
	// text includes the blanks that follow the label, and key is that of its terms.
	text, key string
}

// leadingLabel returns the length of the label that starts the terms, with its ":", "=" or "is", and the key of
// its words other than articles. The length is 0 unless a value follows.
func (ts terms) leadingLabel() (length int, subject string) {
	end := slices.IndexFunc(ts[:min(len(ts), maxLabelTerms)], func(t term) bool { return !t.isWord() || t.hasRole(links) })
	if end <= 0 || !ts[end].is(":=") && !ts[end].hasRole(links) {
		return 0, ""
	}
	length = end + 1
	if ts[end].isWord() && ts.at(length).is(":") {
		length++
	}
	if length == len(ts) || ts[length:].startsWithLabel() || ts[length].is(promptEnds) {
		return 0, ""
	}
	words := ts[:end]
	if end > 1 && slices.Contains([]string{"the", "your", "a", "o", "el", "la", "le", "der", "die", "das"}, ts[0].key) {
		words = words[1:]
	}
	return length, words.key()
}

// addLabel records the label that starts a line of the answer, unless an earlier line has the same subject.
func (o *outline) addLabel(line []byte, ts terms) {
	length, subject := ts.leadingLabel()
	if _, known := o.labelsBySubject[subject]; length > 0 && !known {
		o.labelsBySubject[subject] = answerLabel{text: string(line[ts[0].start:ts[length].start]), key: ts[:length].key()}
	}
}

// rewording returns the length of a label at the start of the terms that the answer has in other words, or 0, and the answer's text for it.
func (p *promptEditor) rewording(ts terms) (length int, text string) {
	if !p.rewordsLabels {
		return 0, ""
	}
	length, subject := ts.leadingLabel()
	label, known := p.answer.labelsBySubject[subject]
	if length == 0 || !known || label.key == ts[:length].key() {
		return 0, ""
	}
	return length, label.text
}
