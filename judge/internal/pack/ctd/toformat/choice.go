package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

const maxKinds = 16

// startsChoice reports whether the first command starts a line whose first word decides what follows.
func (t *translator) startsChoice(commands []syntax.Command) bool {
	if len(t.block.parts) > 0 || !reads(commands[0]) {
		return false
	}
	if c, ok := commands[0].(*syntax.If); ok {
		return isMatchTest(c.Test)
	}
	target := targetsIn(commands[0])
	if inside(commands[0]) != nil || len(target) == 0 {
		return false
	}
	// A test such as n > 0 after the line more likely guards an empty list than tells kinds apart.
	isInLine := true
	return anyCommand(commands[1:], func(c syntax.Command) bool {
		isInLine = isInLine && !isNewline(c)
		branch, ok := c.(*syntax.If)
		if !ok || !reads(c) || !mentions(branch.Test, target[0].Name) {
			return false
		}
		isEquality := anyExpr(branch.Test, func(e *syntax.Expr) bool { return e.Op == "==" })
		return (isInLine || isEquality) && t.firstWords(commands[0]) != nil
	})
}

func isMatchTest(test *syntax.Expr) bool {
	if test.Op == syntax.Not {
		return isMatchTest(test.Args[0])
	}
	return test.Op == syntax.Match && test.Args[0].Op == syntax.Text
}

// choice translates the rest of a block once for each first word of its next line.
func (t *translator) choice(commands []syntax.Command) {
	b := t.block
	before := t.scope
	c := &choice{}
	for _, kind := range t.kinds(commands, func(byte) bool { return true }) {
		t.scope = before.clone()
		c.kinds = append(c.kinds, t.lines(kind, b.finish))
	}
	b.items = append(b.items, c)
	b.finish = nil
	t.scope = before
	for _, target := range targetsIn(commands...) {
		t.scope.forget(target)
	}
}

// kinds returns a list of commands for each fixed word with which some commands can start.
func (t *translator) kinds(commands []syntax.Command, mayStart func(byte) bool) (kinds [][]syntax.Command) {
	t.step()
	at := firstRead(commands)
	if at < 0 {
		return nil
	}
	first, rules, rest := commands[at], commands[:at], commands[at+1:]
	if c, ok := first.(*syntax.If); ok && isMatchTest(c.Test) {
		then := t.kinds(slices.Concat(rules, c.Then, rest), func(char byte) bool { return mayStart(char) && matches(c.Test, char) })
		otherwise := t.kinds(slices.Concat(rules, c.Else, rest), func(char byte) bool { return mayStart(char) && !matches(c.Test, char) })
		return append(then, otherwise...)
	}
	words := t.firstWords(first)
	if words == nil {
		t.refuseAt(first, "starts a kind of line with something other than one of a few words")
	}
	for _, word := range words {
		if !mayStart(word.text[0]) {
			continue
		}
		start := []syntax.Command{fixedText(first.Where(), word.text)}
		for _, target := range targetsIn(first) {
			start = append(start, assignment(first.Where(), target, word.value))
		}
		kinds = append(kinds, slices.Concat(start[:1], rules, start[1:], rest))
	}
	return kinds
}

// matches reports whether a test of MATCH holds when a character comes next.
func matches(test *syntax.Expr, char byte) bool {
	if test.Op == syntax.Not {
		return !matches(test.Args[0], char)
	}
	return strings.IndexByte(test.Args[0].Text, char) >= 0
}

// firstWord is a text that a command can read, and the value that it then stores.
type firstWord struct {
	text  string
	value *syntax.Expr
}

// firstWords lists all that a command can read. It returns nil unless that is a few words.
func (t *translator) firstWords(c syntax.Command) (words []firstWord) {
	switch c := c.(type) {
	case *syntax.String:
		words = []firstWord{{text: c.Text.Text}}
	case *syntax.Regex:
		for _, word := range matchOf(c.Pattern).words {
			words = append(words, firstWord{text: word, value: &syntax.Expr{Op: syntax.Text, Text: word}})
		}
	case *syntax.Number:
		low, lowOK := t.value(c.Low).asInteger()
		high, highOK := t.value(c.High).asInteger()
		for n := low; lowOK && highOK && !c.IsFloat && n <= high && len(words) <= maxKinds; n++ {
			words = append(words, firstWord{text: literal(n).Number.RatString(), value: literal(n)})
		}
	}
	if len(words) > maxKinds {
		return nil
	}
	return words
}
