package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

func (t *translator) repetition(c *repetition) {
	var count *term
	if c.count != nil {
		t.assign(c.counter, integer(0))
		count = t.value(c.count)
		if !count.isNumber() {
			t.refuseAt(c, "has the count "+c.count.Quote())
		}
	}
	if c.needsRound && !spanOf(count).isAtLeast(1) {
		t.leaveOut(c, "how an empty list is written")
	}
	if !reads(c.body...) {
		t.refuseAt(c, "repeats only blanks")
	}
	if c.hasLines() {
		t.repeat(c, count)
	} else {
		t.array(c, count)
	}
}

func (t *translator) repeat(c *repetition, count *term) {
	if len(t.block.parts) > 0 {
		t.refuseAt(c, "starts to repeat lines in the middle of one")
	}
	if c.sentinel != nil && !t.endsLoop(c.sentinel) {
		t.refuseAt(c, "repeats while "+c.sentinel.loopTest.Quote())
	}
	r := t.startLoop(c, count)
	l := r.loop
	l.body = t.wholeLines(&block{loop: l, finish: r.endRound}, c.body)
	if startCharsOf(l.body) == "" {
		t.refuseAt(c, "repeats lines that are never read")
	}
	r.end()
	t.block.items = append(t.block.items, l, l.stateAfter)
	t.block.lineStart = t.serial

	if count == nil {
		t.guess(c, "The repeated lines occur at least once")
	}
	if c.endsOtherwise {
		t.guess(c, `The last line is "`+c.until+`"`)
	}
	if c.stopChars != "" && strings.ContainsAny(startCharsOf(l.body), c.stopChars) {
		t.leaveOut(c, `that only the last line starts with one of "`+syntax.Clip(c.stopChars)+`"`)
	}
}

// startCharsOf lists the characters with which some items can start, and perhaps more.
func startCharsOf(items []item) (chars string) {
	for _, it := range items {
		switch it := it.(type) {
		case *line:
			for _, p := range slices.Concat(it.fields...) {
				chars += p.startChars()
				if !p.mayBeEmpty() {
					return chars
				}
				chars += " "
			}
			return chars + "\n"
		case *loop:
			chars += startCharsOf(it.body)
		case *choice:
			for _, kind := range it.kinds {
				chars += startCharsOf(kind)
			}
		}
	}
	return chars
}

// optionalLines translates an IF that reads as a repeat, of one round or none, for each branch.
func (t *translator) optionalLines(c *syntax.If, condition *term) {
	branches := [][]syntax.Command{c.Then, c.Else}
	for i, holds := range []*term{condition, not(condition)} {
		count := choose(holds, integer(1), integer(0))
		switch {
		case !reads(branches[i]...):
			t.conditionalRules(&syntax.If{Place: c.Place, Then: branches[i]}, holds)
		case count == nil || len(t.block.parts) > 0 || !anyCommand(branches[i], isNewline):
			t.refuseAt(c, "changes the layout if "+c.Test.Quote())
		default:
			t.repeat(&repetition{Place: c.Place, body: branches[i]}, count)
		}
	}
}

func (t *translator) array(c *repetition, count *term) {
	if anyCommand(c.body, func(inner syntax.Command) bool { return reads(inner) && inside(inner) != nil }) {
		t.refuseAt(c, "reads a list of parts that vary in length, within one line")
	}
	r := t.startLoop(c, count)
	l := r.loop
	round := &block{loop: l, finish: r.endRound}
	t.within(round, c.body)
	l.body, l.separator = slices.Concat(round.items, round.waiting), c.separator
	r.end()

	next := round.parts[0].startChars()
	if c.separator != "" {
		next = c.separator[:1]
	}
	t.noteLongestMatches(round.parts, next)
	switch {
	case len(round.parts) == 1 && round.parts[0].value != nil:
		l.element = round.parts[0].value
	case slices.ContainsFunc(round.parts, part.isSpace):
		t.interleave(c, r, round.parts)
	default:
		l.element = t.asOneString(round.parts)
	}

	b := t.block
	space := part{text: " ", command: c}
	if c.spaceBefore {
		b.parts = append(b.parts, space)
	}
	b.parts = append(b.parts, part{array: l, takesSpace: c.spaceBefore || c.spaceAfter, command: c})
	if c.spaceAfter {
		b.parts = append(b.parts, space)
	}
	b.add(l.stateAfter)
}

// interleave makes one array of rounds that each read several integers. The bounds of an element depend on its place.
func (t *translator) interleave(c *repetition, r *rounds, parts []part) {
	l := r.loop
	var members []*variable
	for i, p := range parts {
		switch {
		case i%2 == 0 && p.value.isInteger() && l.isFixed(p.value.low) && l.isFixed(p.value.high) && c.separator == " ":
			members = append(members, p.value)
			t.unknown[p.value.origin] = true
		case i%2 == 0 || !p.isSpace() || i == len(parts)-1:
			t.refuseAt(c, "reads a list of parts with several values, within one line")
		}
	}
	r.giveUpState()

	width := integer(int64(len(members)))
	l.count = computed("*", width, l.count)
	l.index.setBounds(integer(1), l.count)
	place := computed("%", reference(l.index), width)
	last := members[len(members)-1]
	low, high := last.low, last.high
	for i, v := range slices.Backward(members[:len(members)-1]) {
		isHere := apply("==", place, integer(int64(i+1)))
		low, high = choose(isHere, v.low, low), choose(isHere, v.high, high)
	}
	if low == nil || high == nil || l.count == nil {
		t.refuseAt(c, "reads a list of parts with many values, within one line")
	}
	l.element = t.declare(&variable{role: numberValue})
	l.element.setBounds(low, high)
}
