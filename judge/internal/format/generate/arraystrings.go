package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// This file makes an array of distinct strings directly, however few strings are left unused.

// buildsDistinctStrings reports whether the array is one of distinct strings that are not left to trying again.
func (a *arrayBuilder) buildsDistinctStrings() bool {
	return a.direct && a.model == nil && a.array.Distinct && a.array.Index == nil && a.element.Role == format.RoleLength
}

// lengthPlan counts the strings of each length, so that no length gets more than there can be.
type lengthPlan struct {
	*arrayBuilder
	alphabet *format.Alphabet
	allowed  format.NumberSet
	used     map[int64]int64
}

// fitLengths changes the lengths of distinct strings until each has enough strings, and their sum is within its bounds.
func (a *arrayBuilder) fitLengths(s *format.String) bool {
	lo, hi, ok := a.declaredRange(s.Length)
	if ok && a.pins[s.Length.Slot].kind == inRange {
		lo, hi, ok = a.allowedRange(s.Length)
	}
	if !ok {
		return len(a.values) == 0
	}
	p := lengthPlan{arrayBuilder: a, alphabet: &s.Alphabet, used: map[int64]int64{}}
	p.allowed, ok = a.allowedSet(s.Length, lo, bigint.Min(hi, bigint.Of(maxBytes)))
	if !ok {
		return false
	}
	if !p.placeAll() {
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
		if p.used[length] < p.alphabet.CountOfLength(length, maxElements) {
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
	places := placesInOrder(p.Poller, p.values)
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
	return missing == 0 || p.fail(sum.Pos, "%s could not be brought within its bounds", sum.Name)
}

// unusedStrings hands out the strings of an alphabet that are not yet taken.
type unusedStrings struct {
	chars   string
	taken   *seen.Values
	cursors map[int][]byte // by length, the last string that was looked at
}

// next takes a string of the same length as one that is taken, of which some must be left. It goes on
// in the order of the alphabet from where it last stopped, so that it looks at no string twice.
func (u *unusedStrings) next(like string) string {
	cursor, started := u.cursors[len(like)]
	if !started {
		cursor = []byte(like)
		u.cursors[len(like)] = cursor
	}
	for {
		for i := range slices.Backward(cursor) {
			place := (strings.IndexByte(u.chars, cursor[i]) + 1) % len(u.chars)
			cursor[i] = u.chars[place]
			if place > 0 {
				break
			}
		}
		if _, repeated := u.taken.Text(string(cursor), 0); !repeated {
			return string(cursor)
		}
	}
}

// allowsAnyText reports whether a string may be any run of its characters.
func allowsAnyText(s *format.String) bool { return len(s.Counts) == 0 }
