package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// repetition is a loop that reads. Its body is either whole lines, or a part of one line.
type repetition struct {
	syntax.Place
	count   *syntax.Expr // nil if there is until
	counter *syntax.Expr // may be nil
	body    []syntax.Command

	until string // a line, or "eof"
	// stopChars are those that end the loop if a round would start with one.
	stopChars string
	// endsOtherwise says that the script lets further lines than until end the loop.
	endsOtherwise bool
	sentinel      *sentinel // nil unless the script tests the values of the last line

	separator               string // within a line
	spaceBefore, spaceAfter bool   // these are there only if the count is not 0
	// needsRound says that the rewriting holds only if the count is not 0.
	needsRound bool
}

func (rep *repetition) hasLines() bool { return anyCommand(rep.body, isNewline) }

func (r rewriter) loop(c *syntax.Loop, s *surroundings) syntax.Command {
	if !reads(c) {
		return c
	}
	rep := &repetition{Place: c.Place, count: c.Count, counter: c.Counter, body: c.Body}
	var separator []syntax.Command
	if c.Separator != nil {
		separator = r.expand([]syntax.Command{c.Separator})
	}
	if c.Test != nil {
		r.findEnd(rep, c.Test, s)
	} else if separator == nil {
		separator = rep.takeSeparator(s)
	}
	rep.placeSeparator(separator, s)
	rep.endWithNewline(s)
	if !rep.hasLines() && separator == nil {
		rep.takeSpace()
	}
	rep.body = r.block(rep.body)
	return rep
}

// takeSeparator removes an IF from the body that reads a blank in every round but the first, or but the last, and
// returns that blank. What the last round reads in its place goes after the loop.
func (rep *repetition) takeSeparator(s *surroundings) []syntax.Command {
	if rep.counter == nil || countAssignments(rep.body)[rep.counter.Name] > 0 {
		return nil
	}
	first, last := firstRead(rep.body), lastRead(rep.body)
	c, ok := rep.body[first].(*syntax.If)
	if ok && testsPositive(c.Test, rep.counter) && isOneBlank(c.Then) && len(c.Else) == 0 {
		rep.body = without(rep.body, first)
		return c.Then
	}
	c, ok = rep.body[last].(*syntax.If)
	if !ok {
		return nil
	}
	spell := strings.NewReplacer("I", spelling(rep.counter), "N", spelling(rep.count)).Replace
	isSpelled := func(forms ...string) bool { return slices.Contains(lists.Map(forms, spell), spelling(c.Test)) }
	between, atEnd := c.Then, c.Else
	if isSpelled("I==N-1", "I+1==N") {
		between, atEnd = atEnd, between
	} else if !isSpelled("I<N-1", "I!=N-1", "I+1<N", "I+1!=N") {
		return nil
	}
	if !isOneBlank(between) || len(atEnd) > 0 && !isOneBlank(atEnd) {
		return nil
	}
	rep.body = without(rep.body, last)
	rep.needsRound = len(atEnd) > 0
	s.after = slices.Concat(atEnd, s.after)
	return between
}

func isOneBlank(commands []syntax.Command) bool {
	return len(commands) == 1 && (isBlankAt(commands, 0, ' ') || isBlankAt(commands, 0, '\n'))
}

// testsPositive reports whether a test says that a number, which cannot be negative, is not 0.
func testsPositive(test, number *syntax.Expr) bool {
	rest, found := strings.CutPrefix(spelling(test), spelling(number))
	return found && number != nil && slices.Contains([]string{">0", "!=0", ">=1"}, rest)
}

func (rep *repetition) placeSeparator(separator []syntax.Command, s *surroundings) {
	between, isFixed := fixedTextOf(separator)
	switch {
	case len(separator) == 0:
	case isFixed && !strings.Contains(between, "\n") && !rep.hasLines():
		rep.separator = between
	case between == "\n" && rep.count != nil && s.takeNewline():
		rep.body = slices.Concat(rep.body, separator)
		rep.needsRound = true
	default:
		if rep.counter == nil {
			rep.counter = &syntax.Expr{Op: syntax.Variable, Name: "_round"} // No name in a script has "_".
		}
		isLater := operation(">", rep.counter, literal(0))
		rep.body = prepend(&syntax.If{Place: rep.Place, Test: isLater, Then: separator}, rep.body)
	}
}

// fixedTextOf returns what some commands read, if that is always the same.
func fixedTextOf(commands []syntax.Command) (s string, isFixed bool) {
	for _, c := range commands {
		switch c := c.(type) {
		case *syntax.Blank:
			s += string(c.Char)
		case *syntax.String:
			s += c.Text.Text
		case *syntax.Number:
			n, ok := literalOf(c.Low)
			if !ok || c.IsFloat || spelling(c.Low) != spelling(c.High) {
				return "", false
			}
			s += n
		default:
			return "", false
		}
	}
	return s, true
}

// literalOf returns a whole number of a script as an input would hold it.
func literalOf(e *syntax.Expr) (written string, ok bool) {
	if e.Op == syntax.Negate && e.Args[0].Op == syntax.Integer && e.Args[0].Number.Sign() > 0 {
		return "-" + e.Args[0].Number.RatString(), true
	}
	if e.Op != syntax.Integer {
		return "", false
	}
	return e.Number.RatString(), true
}

// endWithNewline turns a loop that reads a newline before each line, and one after them all, into one of whole lines.
func (rep *repetition) endWithNewline(s *surroundings) {
	first, last := firstRead(rep.body), lastRead(rep.body)
	if rep.count == nil || !isBlankAt(rep.body, first, '\n') || isBlankAt(rep.body, last, '\n') || !s.takeNewline() {
		return
	}
	newline := rep.body[first]
	s.before = append(s.before, newline)
	rep.body = append(without(rep.body, first), newline)
}

// takeSpace makes a separator of the space with which each round starts or ends.
func (rep *repetition) takeSpace() {
	first, last := firstRead(rep.body), lastRead(rep.body)
	switch {
	case isBlankAt(rep.body, first, ' '):
		rep.body, rep.spaceBefore, rep.separator = without(rep.body, first), true, " "
	case isBlankAt(rep.body, last, ' '):
		rep.body, rep.spaceAfter, rep.separator = without(rep.body, last), true, " "
	}
}

// removeTestForEmpty rewrites an IF that only keeps a space or a loop from being read for an empty list. It puts the
// result before the remaining commands, and reports whether the IF was of that kind.
func (s *surroundings) removeTestForEmpty(c *syntax.If) bool {
	then, after := c.Then, s.after
	hasSpace := isBlankAt(then, 0, ' ')
	if hasSpace {
		then = then[1:]
	}
	if hasSpace && len(then) == 0 && len(after) > 0 {
		then, after = after[:1], after[1:]
	}
	if len(then) == 0 || len(c.Else) > 0 || reads(then[1:]...) {
		return false
	}
	loop, isLoop := then[0].(*syntax.Loop)
	if !isLoop || !reads(loop) || !testsPositive(c.Test, loop.Count) {
		return false
	}
	if hasSpace {
		if !isBlank(loop.Separator, ' ') {
			return false
		}
		loop = &syntax.Loop{Place: loop.Place, Count: loop.Count, Counter: loop.Counter, Body: inside(loop)}
	}
	rules := &syntax.If{Place: c.Place, Test: c.Test, Then: then[1:]}
	s.after = slices.Concat([]syntax.Command{loop, rules}, after)
	return true
}
