package compare

import "bytes"

// reading is the answer and the output with some of the forgiven text left out. A prompt or a debug
// line cannot always be told from the rest, so an output is accepted if any of a few readings is.
// None of them looks at the values in the answer to choose what it leaves out.
type reading struct {
	expected, actual Source
	// isGuess means that the texts may have been cut in the wrong place. No text may then be left over, whatever the mode,
	// and a difference is not worth showing.
	isGuess bool
	// These are the steps that drop each kind of text, or nil.
	answerPrompts, prompts, debug, labels *rewritten
}

// changedAnything reports whether a step has dropped any text, as far as the reading has been read.
func (r reading) changedAnything() bool {
	return droppedBy(r.answerPrompts).count+r.droppedPrompts().count+droppedBy(r.debug).count > 0
}

// droppedPrompts returns what was dropped of the output as a prompt or a label.
func (r reading) droppedPrompts() droppedText {
	if prompts := droppedBy(r.prompts); prompts.count > 0 {
		return prompts
	}
	return droppedBy(r.labels)
}

func droppedBy(step *rewritten) droppedText {
	if step == nil {
		return droppedText{}
	}
	return step.dropped
}

// readings are the ways to read two texts under some options.
type readings struct {
	// plain leaves nothing out. It is nil if prompts must not count.
	plain *reading
	// widest together drop all that any of the others do. If they drop nothing, the others need not be tried.
	widest, others []reading
	// stated is the output without what is surely no part of its answer.
	stated Source
}

func readingsOf(expected, actual Source, o Options) (readings, error) {
	all := readings{plain: &reading{expected: expected, actual: actual}, stated: actual}
	if !o.IgnorePrompts && !o.IgnoreDebug && o.Mode != Contains {
		return all, nil
	}
	head, _, err := readHead(expected, maxOutlined)
	if err != nil {
		return all, err
	}
	answerRules, left := promptRules{}, head
	switch {
	case o.Mode == Regex:
	case o.IgnorePrompts:
		answerRules, left = rulesForAnswer(head)
	case o.Mode == Contains:
		left, _ = applyRules(answerRules, head)
	}
	// Contains must not find its answer in a prompt, unless the answer itself asks for one.
	dropsPrompts := o.IgnorePrompts || o.Mode == Contains && bytes.Equal(left, head)
	if dropsPrompts && (o.Mode == Contains || o.Mode == Numbers) {
		all.plain = nil
	}
	if !dropsPrompts && !o.IgnoreDebug {
		return all, nil
	}
	leftOutline := outlineFor(left, o)
	if o.IgnoreDebug && all.plain != nil {
		headOutline := leftOutline
		if !bytes.Equal(left, head) {
			headOutline = outlineFor(head, o)
		}
		debug := withoutDebug(actual, headOutline, false)
		all.widest = append(all.widest, reading{expected: expected, actual: debug, debug: debug})
		all.stated = debug
	}
	if dropsPrompts {
		err = all.addWithoutPrompts(expected, actual, o, answerRules, leftOutline)
	}
	if o.IgnorePrompts && o.Mode != Regex {
		all.addWithoutUnknownFields(expected, actual, answerRules, head, left)
	}
	return all, err
}

// addWithoutUnknownFields adds a reading for an answer that may start with prompts in unknown words. Those may be a part of the
// result too, as in "Ann: Total: 5", so the output may leave them out but not have other unknown words in their place.
func (all *readings) addWithoutUnknownFields(expected, actual Source, known promptRules, head, left []byte) {
	unknown := known
	unknown.dropsAnyField = true
	shorter, _ := applyRules(unknown, head)
	if len(shorter) == len(left) || len(bytes.TrimSpace(shorter)) == 0 {
		return
	}
	known.dropsSoleLabel = len(outlineOf(shorter).labels) == 0
	r := reading{answerPrompts: unknown.without(expected), prompts: known.without(actual), isGuess: true}
	r.expected, r.actual = r.answerPrompts, r.prompts
	all.widest = append(all.widest, r)
}

// outlineFor is outlineOf with what the mode knows besides.
func outlineFor(answer []byte, o Options) *outline {
	known := outlineOf(answer)
	if o.Mode == Regex {
		known.opensWithNumber = true // A pattern does not show that.
	}
	for _, rival := range o.Rivals.List() {
		ts := appendTerms(nil, []byte(rival))
		if len(ts) == 1 && ts[0].isWord() && !known.firstTerms[ts[0].key] && !bytes.Contains(bytes.ToLower(answer), []byte(ts[0].key)) {
			known.contrary[ts[0].key] = true
		}
	}
	return known
}

func (all *readings) addWithoutPrompts(expected, actual Source, o Options, answerRules promptRules, answer *outline) error {
	banner, err := findBanner(actual, answer)
	if err != nil {
		return err
	}
	requests := promptRules{answer: answer, keptPrompt: answerRules.keptPrompt}
	labels := requests
	labels.dropsLabels = true
	labels.keepsSentences = o.Mode == Contains
	splits := labels
	splits.splitsRequests = true
	// With both of these, an output could give one answer in its banner and another at the end of a request.
	labels.banner = banner

	read := func(rules promptRules) reading {
		r := reading{expected: expected, prompts: rules.without(actual)}
		r.actual = r.prompts
		if o.Mode != Regex {
			r.answerPrompts = answerRules.without(expected)
			r.expected = r.answerPrompts
		}
		return r
	}
	all.widest = append(all.widest, read(labels))
	if o.IgnorePrompts && o.Mode != Regex && len(answer.labelsBySubject) > 0 {
		reworded := labels
		reworded.rewordsLabels = true
		all.widest = append(all.widest, read(reworded))
	}
	guess := read(splits)
	guess.isGuess = true
	all.others = append(all.others, read(requests), guess)
	all.stated = requests.without(actual)
	if all.plain == nil {
		// This makes sure that a copy of the answer passes, whatever the rules for an output make of it.
		alike := read(answerRules)
		alike.isGuess = true
		all.widest = append(all.widest, alike)
	}
	if !o.IgnoreDebug {
		return nil
	}
	// A line like "total: 5" is either debug text or the labelled answer.
	asDebug := read(requests)
	asDebug.debug = withoutDebug(asDebug.prompts, answer, false)
	asDebug.actual = asDebug.debug
	asAnswer := read(requests)
	asAnswer.debug = withoutDebug(asAnswer.prompts, answer, true)
	asAnswer.labels = labels.without(asAnswer.debug)
	asAnswer.actual = asAnswer.labels
	all.widest = append(all.widest, asDebug)
	all.others = append(all.others, asAnswer)
	all.stated = withoutDebug(all.stated, answer, true)
	return nil
}
