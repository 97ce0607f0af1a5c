package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

const untilEOF = "eof"

// sentinel describes a line of integers that ends a WHILE.
type sentinel struct {
	numbers []*syntax.Number
	values  []string
	// goesOn is the test that fails on the line. The WHILE itself has the loopTest, which may be the same.
	goesOn, loopTest *syntax.Expr
	// isReadAhead says that the line is read before each test of the WHILE, and not after it.
	isReadAhead bool
	lastRound   []syntax.Command // what follows the line within the loop
}

// endsLoop reports whether a loop would start at this point, and would accept a sentinel and end at it.
func (t *translator) endsLoop(s *sentinel) bool {
	before := t.scope
	defer func() { t.scope = before }()
	t.scope = before.clone()
	if !s.isReadAhead && !t.condition(s.loopTest).is(opTrue) {
		return false
	}
	for i, n := range s.numbers {
		exact, _ := syntax.ParseDecimal(s.values[i])
		value := number(exact, false)
		if !and(compare(">=", value, t.value(n.Low)), compare("<=", value, t.value(n.High))).is(opTrue) {
			return false
		}
		t.assign(n.Target, value)
	}
	stops := t.condition(s.goesOn).is(opFalse)
	for _, c := range s.lastRound {
		if set, ok := c.(*syntax.Set); ok {
			for _, a := range set.Assignments {
				t.assign(a.Target, t.value(a.Value))
			}
		}
	}
	return stops && t.condition(s.loopTest).is(opFalse)
}

// findEnd works out what ends a WHILE: the end of the file, or a fixed line.
func (r rewriter) findEnd(rep *repetition, test *syntax.Expr, s *surroundings) {
	switch {
	case test.Op == syntax.Not && test.Args[0].Op == syntax.IsEOF:
		rep.until = untilEOF
	case test.Op == syntax.Not && test.Args[0].Op == syntax.Match:
		rep.takeLastLine(r.constantText(rep, test.Args[0].Args[0]), s)
	default:
		rep.takeLineReadAhead(test, s)
		if rep.until == "" {
			rep.takeTestedLine(test, s)
		}
	}
	if rep.until == "" || !rep.hasLines() {
		r.refuseAt(rep, "repeats while "+test.Quote())
	}
}

// takeLastLine handles WHILE(!MATCH("0")) ... END STRING("0") NEWLINE.
func (rep *repetition) takeLastLine(stopChars string, s *surroundings) {
	start, end := firstRead(s.after), slices.IndexFunc(s.after, isNewline)
	if end < 0 {
		return
	}
	last, isFixed := fixedTextOf(s.after[start:end])
	if isFixed && last != "" && last != untilEOF && isPrintable(last) && strings.Contains(stopChars, last[:1]) {
		rep.until, rep.stopChars = last, stopChars
		s.after = slices.Concat(s.after[:start], forgetAll(rep.Place, s.after[start:end]), s.after[end+1:])
	}
}

// takeLineReadAhead handles a loop whose first line is read once before it, and again at the end of each round.
func (rep *repetition) takeLineReadAhead(test *syntax.Expr, s *surroundings) {
	start := len(rep.body) - 2
	for isBlankAt(rep.body, start-1, ' ') {
		start -= 2
	}
	if start < 0 {
		return
	}
	header := rep.body[start:]
	earlier := len(s.before) - len(header)
	if earlier < 0 || !slices.EqualFunc(s.before[earlier:], header, readSame) {
		return
	}
	found := rep.endAtLine(&sentinel{goesOn: test, loopTest: test, isReadAhead: true}, header, rep.body[:start], s)
	if found {
		s.before = s.before[:earlier]
	}
}

// readSame reports whether two commands are the same blank, or read a number alike.
func readSame(a, b syntax.Command) bool {
	spell := func(c syntax.Command) string {
		if n, ok := c.(*syntax.Number); ok {
			return strings.Join(lists.Map([]*syntax.Expr{n.Low, n.High, n.Target}, spelling), ",")
		}
		fixed, _ := fixedTextOf([]syntax.Command{c})
		return fixed
	}
	return spell(a) != "" && spell(a) == spell(b)
}

// takeTestedLine handles a loop whose rounds read a line, and then either the rest or, the last time, nothing.
// The WHILE has the same test as that IF, or tests a flag that the last round sets.
func (rep *repetition) takeTestedLine(test *syntax.Expr, s *surroundings) {
	end := slices.IndexFunc(rep.body, isNewline) + 1
	header, rest := rep.body[:end], rep.body[end:]
	goesOn := test
	var lastRound []syntax.Command
	if reads(rest...) {
		c, ok := rest[0].(*syntax.If)
		if !ok || len(rest) > 1 {
			return
		}
		goesOn, rest, lastRound = c.Test, c.Then, c.Else
		if !reads(rest...) {
			goesOn, rest, lastRound = operation(syntax.Not, c.Test), c.Else, c.Then
			goesOn.Source = "!" + c.Test.Source
		}
		isTested := func(target *syntax.Expr) bool { return mentions(test, target.Name) }
		testsFlag := !slices.ContainsFunc(targetsIn(header...), isTested)
		restChangesTest := slices.ContainsFunc(targetsIn(rest...), isTested)
		testsAgree := testsFlag || spelling(goesOn) == spelling(test)
		if reads(lastRound...) || restChangesTest || !testsAgree {
			return
		}
		s.after = slices.Concat(lastRound, s.after)
	}
	last := &sentinel{goesOn: goesOn, loopTest: test, lastRound: lastRound}
	found := rep.endAtLine(last, header, rest, s)
	if found && rep.counter != nil {
		s.after = prepend(assignment(rep.Place, rep.counter, operation("+", rep.counter, literal(1))), s.after)
	}
}

// endAtLine makes the loop read a header of integers and then the rest, until the header for which a test fails.
// It reports whether there is such a header, and completes the sentinel with it.
func (rep *repetition) endAtLine(last *sentinel, header, rest []syntax.Command, s *surroundings) bool {
	if len(header)%2 != 0 || !isBlankAt(header, len(header)-1, '\n') {
		return false
	}
	for i := 0; i < len(header); i += 2 {
		n, ok := header[i].(*syntax.Number)
		if !ok || n.IsFloat || i > 0 && !isBlankAt(header, i-1, ' ') {
			return false
		}
		least, ok := literalOf(n.Low)
		if !ok {
			return false
		}
		word := ""
		if n.Target != nil {
			word = forcedValue(last.goesOn, false, n.Target.Name, least)
		}
		if word == "" {
			word, rep.endsOtherwise = least, true
		}
		last.numbers, last.values = append(last.numbers, n), append(last.values, word)
	}
	rep.until, rep.sentinel = strings.Join(last.values, " "), last
	rep.body = slices.Concat(header, prepend(&syntax.Assert{Place: rep.Place, Test: last.goesOn}, rest))
	s.after = slices.Concat(forgetAll(rep.Place, header), s.after)
	return true
}

// forcedValue returns the one value that a variable with some least value can have if a test has some outcome, or "".
func forcedValue(test *syntax.Expr, outcome bool, name, least string) string {
	switch {
	case test.Op == syntax.Not:
		return forcedValue(test.Args[0], !outcome, name, least)
	case test.Op == syntax.And && outcome, test.Op == syntax.Or && !outcome:
		return max(forcedValue(test.Args[0], outcome, name, least), forcedValue(test.Args[1], outcome, name, least))
	case !test.Op.IsComparison() || test.Args[0].Name != name:
		return ""
	}
	op := string(test.Op)
	if !outcome {
		op = opposite(op)
	}
	value, _ := literalOf(test.Args[1])
	switch {
	case op == "==", op == "<=" && value == least:
		return value
	case op == "<" && value == "0" && least == "-1", op == "<" && value == "1" && least == "0":
		return least
	}
	return ""
}

// forgetAll returns commands that make unknown all that some others assign.
func forgetAll(at syntax.Place, commands []syntax.Command) []syntax.Command {
	return lists.Map(targetsIn(commands...), func(target *syntax.Expr) syntax.Command { return forgetting(at, target) })
}
