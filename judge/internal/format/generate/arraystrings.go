package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// This file makes an array of distinct strings directly, however few strings are left unused.

// buildsDistinctStrings reports whether the array is one of distinct strings that are not left to trying again.
func (a *arrayBuilder) buildsDistinctStrings() bool {
	direct := a.direct || a.array.HasNewElements()
	return direct && a.model == nil && a.array.Distinct && a.array.Index == nil && a.element.Role == format.RoleLength
}

// lengthPlan counts the strings of each length, so that no length gets more than there can be.
type lengthPlan struct {
	*arrayBuilder
	rules   *format.String
	allowed format.NumberSet
	used    map[int64]int64
}

// fitLengths changes the lengths of distinct strings until each has enough strings, and their sum is within its bounds.
func (a *arrayBuilder) fitLengths(s *format.String) bool {
	lo, hi, ok := a.movableRange(s.Length)
	if !ok {
		return len(a.values) == 0
	}
	p := lengthPlan{arrayBuilder: a, rules: s, used: map[int64]int64{}}
	p.allowed, ok = a.allowedSet(s.Length, lo, bigint.Min(hi, bigint.Of(maxBytes)))
	if !ok {
		return false
	}
	least, most, ok := s.LengthsWithin(clampedSize(lo), clampedSize(p.allowed.Hull().Hi))
	p.allowed = p.allowed.Within(bigint.Of(least), bigint.Of(most))
	if !ok || !p.placeAll() {
		return a.fail(a.array.Pos, "there were not enough distinct strings for %s", a.array.Name)
	}
	return a.array.Sum == nil || p.fitSum()
}

// placeAll moves each string whose length is used up to the nearest longer length that has room, or else to a shorter.
func (p *lengthPlan) placeAll() bool {
	hull := p.allowed.Hull()
	for i, length := range p.values {
		free, found := p.firstFree(length.Saturated(), hull.Hi.Int64(), 1)
		if !found {
			free, found = p.firstFree(length.Saturated(), hull.Lo.Int64(), -1)
		}
		if !found {
			return false
		}
		p.values[i] = bigint.Of(free)
		p.used[free]++
	}
	return true
}

// firstFree returns the first allowed length with room for another string, going from one length to another in a direction.
func (p *lengthPlan) firstFree(from, to, direction int64) (length int64, found bool) {
	next := p.allowed.AtLeast
	if direction < 0 {
		next = p.allowed.AtMost
	}
	for x, ok := next(bigint.Of(from)); ok && (to-x.Int64())*direction >= 0; x, ok = next(x.Plus(direction)) {
		p.Poller.Step()
		length = x.Int64()
		if p.used[length] < p.rules.CountOfLength(length, maxElements) {
			return length, true
		}
	}
	return 0, false
}

// fitSum brings the sum of the lengths within its bounds. The string with the most room to move goes last.
func (p *lengthPlan) fitSum() bool {
	sum := p.array.Sum
	least, most, ok := p.allowedRange(sum)
	if !ok {
		return false
	}
	total := bigint.Sum(p.values)
	target, ok := p.nearest(sum, total, least, most)
	if !ok {
		return false
	}
	missing := target.Sub(total).Saturated()
	places := sequence.PlacesInOrder(p.Poller, p.values)
	direction := int64(1) // of the search for a free length, which starts at the length that is wanted
	if missing > 0 {
		slices.Reverse(places)
		direction = -1
	}
	for _, i := range places {
		old := p.values[i].Int64()
		free, found := p.firstFree(old+min(max(missing, -maxBytes), maxBytes), old, direction)
		if found {
			p.used[old]--
			p.used[free]++
			p.values[i] = bigint.Of(free)
			missing -= free - old
		}
	}
	// The pins min and max may ask for more than distinct strings can do, and the lengths have then gone as far as they can.
	if p.relaxed && p.pins[sum.Slot].atBound() && p.Allowed(sum).Has(bigint.Sum(p.values)) {
		return true
	}
	return missing == 0 || p.fail(sum.Pos, "%s could not be brought within its bounds", sum.Name)
}

// unusedStrings hands out the strings that an array does not hold yet.
type unusedStrings struct {
	rules  *format.String
	poller *interrupt.Poller
	taken  seen.Values
	latest map[int][]byte // by length, the last string that was looked at
}

// canList reports whether the strings have no rule that take does not follow.
func (a *arrayBuilder) canList(s *format.String) bool {
	shape := cmp.Or(s.Required, a.pinnedShape(s.Shape), format.StringRandom)
	return len(s.Counts) == 0 && s.Brackets == "" && shape == format.StringRandom
}

// take takes a string of some length, if one is left. It goes through them in the order of the alphabet
// from where it last stopped, so that it looks at no string twice.
func (u *unusedStrings) take(length int) (text string, found bool) {
	cells, started := u.latest[length]
	if !started {
		cells = make([]byte, length)
		u.latest[length] = cells
		u.complete(cells, 0, pattern.Start)
	}
	for {
		u.poller.Steps(length)
		_, repeated := u.taken.Text(string(cells), 0)
		if !repeated {
			return string(cells), true
		}
		if !u.advance(cells) {
			return "", false
		}
	}
}

// advance changes some cells to the next string of their length, and reports whether there is one.
func (u *unusedStrings) advance(cells []byte) bool {
	states := make([]pattern.State, len(cells)) // before each cell
	for i := 1; i < len(cells); i++ {
		states[i] = u.after(states[i-1], cells[i-1])
	}
	chars := u.rules.Chars
	for i := range slices.Backward(cells) {
		later := chars[strings.IndexByte(chars, cells[i])+1:]
		char, found := u.firstFitting(later, states[i], len(cells)-i-1)
		if found {
			cells[i] = char
			u.complete(cells, i+1, u.after(states[i], char))
			return true
		}
	}
	return false
}

// complete gives the cells from some place on the first characters that make a valid string.
func (u *unusedStrings) complete(cells []byte, from int, state pattern.State) {
	for i := from; i < len(cells); i++ {
		cells[i], _ = u.firstFitting(u.rules.Chars, state, len(cells)-i-1)
		state = u.after(state, cells[i])
	}
}

// firstFitting returns the first of some characters that can come in a state, if so many more are to follow.
func (u *unusedStrings) firstFitting(chars string, state pattern.State, more int) (char byte, found bool) {
	for _, char := range []byte(chars) {
		if u.rules.Pattern == nil || u.rules.Pattern.CanEnd(u.after(state, char), more) {
			return char, true
		}
	}
	return 0, false
}

// after returns the state of the pattern after a character. Without a pattern there is only the start.
func (u *unusedStrings) after(state pattern.State, char byte) pattern.State {
	if u.rules.Pattern == nil {
		return pattern.Start
	}
	return u.rules.Pattern.Next(state, char)
}
