package compare

import (
	"bytes"
	"slices"
	"strings"
)

// debugShape is a way in which a line can look like debug text.
type debugShape int

const (
	notDebug debugShape = iota
	// markedDebug starts with a word such as "debug" or "here".
	markedDebug
	// bracketedDebug is a list or has a tag, as "[1, 2]" and "[main] started".
	bracketedDebug
	// variableDebug shows a variable, as "i=0" and "a[2]: 5".
	variableDebug
	// labelledDebug has other words with a value, as "total: 5" and "step 3".
	labelledDebug
)

// debugShapeOf classifies a line by its terms. A word or a sentence without a value is no debug text, since it may be a wrong answer.
func debugShapeOf(ts terms) debugShape {
	first := slices.IndexFunc(ts, func(t term) bool { return !t.isMark() })
	if first < 0 {
		return notDebug
	}
	opening := openingKey(ts[first].key, ts.at(first+1))
	if isDebugWord(strings.TrimRight(ts[first].key, "0123456789")) || slices.Contains([]string{"got here", "you entered", "you typed"}, opening) {
		return markedDebug
	}
	mark := slices.IndexFunc(ts, func(t term) bool { return t.is(":=") })
	isShortName := mark == 1 && len(ts[0].key) <= 2 && !ts[0].hasRole(negates)
	isPrompt := ts[0].hasRole(namesInput) && ts.at(1).is(":")
	switch {
	case ts[0].is("[{"):
		return bracketedDebug
	case mark > 0 && ts[0].isWord() && (isShortName && !isPrompt || ts[1].is("[_")):
		return variableDebug
	case !ts.has(term.isWord) || ts.hasNegation() || ts.anyHasRole(fails):
		return notDebug
	case mark > 0 && ts[:mark].has(term.isWord), ts[first].isWord() && ts.has(term.isNumber):
		return labelledDebug
	}
	return notDebug
}

func isDebugWord(word string) bool {
	return slices.Contains([]string{
		"debug", "debugging", "dbg", "trace", "log", "here", "aqui", "checkpoint", "done", "entering", "leaving", "calling",
		"starting", "reading", "loading", "parsing", "checking", "testing", "calculating", "computing", "processing", "sorting",
	}, word)
}

// withoutDebug returns an output without its debug lines. With keepsLabels, a labelled value is left for ignore_prompts to read.
func withoutDebug(output Source, answer *outline, keepsLabels bool) *rewritten {
	newEditor := func() editor { return (&debugEditor{answer: answer, keepsLabels: keepsLabels}).edit }
	return &rewritten{source: output, newEditor: newEditor}
}

type debugEditor struct {
	answer      *outline
	keepsLabels bool
	buffer      terms
	// midLine means that the last chunk did not end its line, and dropsLine that this line is debug text.
	midLine, dropsLine bool
}

func (d *debugEditor) edit(e *edit) {
	if !d.midLine {
		d.dropsLine = d.isDebugLine(e.chunk)
	}
	d.midLine = e.chunk[len(e.chunk)-1] != '\n'
	if d.dropsLine {
		e.drop(0, len(e.chunk))
	} else {
		e.keepAll()
	}
}

func (d *debugEditor) isDebugLine(line []byte) bool {
	if !mayBeDebug(line) {
		return false
	}
	d.buffer = appendPromptTerms(d.buffer[:0], line)
	ts := d.buffer
	if d.isDebug(ts) {
		return true
	}
	// The debug text may follow a prompt, as in "n? i=0".
	mark := ts.findEnd()
	return d.keepsLabels && mark > 0 && ts[:mark].namesField() && d.isDebug(ts[mark+1:])
}

// isDebug is false for every shape that a line of the answer has, so that a program cannot hide other answers in debug lines.
func (d *debugEditor) isDebug(ts terms) bool {
	shape := debugShapeOf(ts)
	if shape == notDebug || d.answer.debugShapes[shape] {
		return false
	}
	// After "Cannot divide by zero", the line "Result: 0" is a fault of the program.
	isOtherResult := d.answer.isEmpty || d.answer.reportsFailure || d.answer.isContradictedBy(ts)
	mayBeAnswer := d.keepsLabels || isOtherResult || d.answer.firstTerms[ts[0].key] || d.answer.sharesWordWith(ts)
	return shape != labelledDebug || !mayBeAnswer
}

// mayBeDebug quickly rules out the lines of numbers that large outputs are made of.
func mayBeDebug(line []byte) bool {
	return bytes.ContainsFunc(line, func(r rune) bool { return r >= 'A' })
}
