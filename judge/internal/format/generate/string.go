package generate

import (
	"cmp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/textgen"
)

func (b *builder) stringField(s *format.String, length bigint.Int, model *format.Node) bool {
	v := s.Length
	if !s.Plain() {
		var ok bool
		length, ok = b.possibleLength(s, length, model)
		if !ok {
			return false
		}
	}
	if length.Saturated() > maxBytes || !b.fits(1, int(length.Int64()), 1) {
		return b.tooLarge(v.Pos)
	}
	start := len(b.out)
	b.out = append(b.out, make([]byte, length.Int64())...)
	cells := b.out[start:]
	c := stringBuilder{charBuilder: b.newCharBuilder(v.Pos, &s.Alphabet, cells, len(cells)), text: s}
	if !c.fillString(model) {
		const wastePerStep = 16 // A step of a search takes as long as writing this many bytes.
		b.waste += wastePerStep * c.wastedSteps
		return false
	}
	if b.format.Loose && !replaceOuterSpaces(s, cells) {
		return b.fail(v.Pos, "%s had a space at one end, which loose spacing would drop", s.Name)
	}
	if v.KeepText {
		b.Texts[v.Slot] = string(cells)
	}
	return true
}

// replaceOuterSpaces puts another character for a space at either end of a string, where loose spacing would drop it.
// It reports false if the rules of the string allow none.
func replaceOuterSpaces(s *format.String, cells []byte) bool {
	var ends []int
	for _, end := range []int{0, len(cells) - 1} {
		if len(cells) > 0 && cells[end] == ' ' {
			ends = append(ends, end)
		}
	}
	if len(ends) == 0 {
		return true
	}
	if !strings.Contains(s.Uncounted, " ") || s.Required != "" && s.Required != format.StringPalindrome {
		return false
	}
	for _, char := range []byte(s.Uncounted) {
		for _, end := range ends {
			cells[end] = char
		}
		isBracket := s.Brackets.Opens(char) || s.Brackets.Closes(char)
		if char != ' ' && !isBracket && (s.Pattern == nil || s.Pattern.Matches(cells)) {
			return true
		}
	}
	return false
}

// possibleLength moves a length that has been drawn to the next one that the rules of a string allow, and stores that.
// It prefers a shorter one, which keeps within the bounds on sums.
func (d *drawer) possibleLength(s *format.String, drawn bigint.Int, model *format.Node) (length bigint.Int, ok bool) {
	v := s.Length
	if s.HasLength(clampedSize(drawn)) {
		return drawn, true
	}
	lo, hi, ok := d.rangeToFit(v, model)
	if !ok {
		return drawn, false
	}
	_, nearest, ok := s.LengthsWithin(clampedSize(lo), clampedSize(drawn))
	if !ok {
		nearest, _, ok = s.LengthsWithin(clampedSize(drawn), clampedSize(hi))
	}
	if !ok {
		return drawn, d.fail(v.Pos, "%s could not have the length that the other rules left it", s.Name)
	}
	d.Values[v.Slot] = bigint.Of(nearest)
	return bigint.Of(nearest), true
}

// stringBuilder fills one string, with the part of package textgen that suits its rules and its pinned shape.
type stringBuilder struct {
	charBuilder
	text        *format.String
	wastedSteps int // taken by a search that found no string
}

func (c *stringBuilder) fillString(model *format.Node) bool {
	s := c.text
	pinned := c.pinnedShape(s.Shape)
	uniform := pinned == format.StringRandom
	shape := cmp.Or(pinned, s.Required)
	if uniform {
		shape = cmp.Or(s.Required, pinned)
	}
	switch {
	case s.Brackets != "":
		return c.fillBalanced(shape, model)
	case s.Pattern != nil && (shape == "" || shape == format.StringRandom):
		return c.fillMatch(uniform, model)
	case shape == "":
		return c.fill(model)
	}
	return c.fillShaped(textgen.Shaped{Canvas: c.canvas, Alphabet: c.alphabet, Shape: shape, Uniform: uniform}, model)
}

func (c *stringBuilder) fillBalanced(shape string, model *format.Node) bool {
	counted, ok := c.countedShares(model)
	if !ok {
		return false
	}
	balanced := textgen.Balanced{Canvas: c.canvas, Brackets: c.text.Brackets, Uncounted: c.text.Uncounted}
	return balanced.Fill(counted, shape, model) || c.noRoom()
}

func (c *stringBuilder) fillShaped(shaped textgen.Shaped, model *format.Node) bool {
	if model != nil {
		ok := c.fill(model)
		if ok {
			shaped.Repair()
		}
		return ok
	}
	counted, ok := c.countedShares(nil)
	if !ok {
		return false
	}
	if c.text.Pattern != nil {
		ok = shaped.DrawMatch(c.text.Pattern)
	} else {
		ok = shaped.Draw(counted)
	}
	return ok || c.fail(c.pos, "its length and its counts did not let %s have its shape", c.text.Name)
}

// These are the purposes for which the strings of a list have a style.
const (
	purposeUniform = 40 + iota
	purposeVisitAll
	purposeCycle
)

func (c *stringBuilder) fillMatch(uniform bool, model *format.Node) bool {
	s := c.text
	match := textgen.Match{Canvas: c.canvas, Automaton: s.Pattern}
	switch {
	case model != nil:
		match.Follow(model.Text)
	case c.visitsAllMatches():
		match.WriteNext(c.Texts[s.Length.Slot], c.style(s.Length, purposeCycle))
		return true
	case c.inList && c.style(s.Length, purposeUniform)%2 == 0:
		// In half of all attempts, the strings of a list are all uniform.
	case !uniform && c.retries == 0:
		match.DrawStyle()
	}
	if len(s.Counts) == 0 {
		match.Walk()
		return true
	}
	shares, ok := c.countedShares(model)
	if !ok {
		return false
	}
	if !match.CanCount(len(shares)) {
		const reason = "%s would be too long for a pattern of this size with counted characters"
		c.failure = failure{pos: c.pos, reason: reason, subject: s.Name, tooLarge: true}
		return false
	}
	c.wastedSteps, ok = match.WalkCounted(shares)
	return ok || c.fail(c.pos, "no match of the pattern of %s had the length and the counts", s.Name)
}

// visitsAllMatches reports whether this string follows from the one before it in its list, so that no match
// is repeated until all are used. Only in this way can nearly all matches be had as distinct strings.
func (c *stringBuilder) visitsAllMatches() bool {
	s := c.text
	hasPrevious := c.inList && c.pastFirst && c.Texts[s.Length.Slot] != ""
	if !hasPrevious || s.Pattern.Ranked() == 0 || len(s.Counts) > 0 {
		return false
	}
	return c.distinctNeeded > s.Pattern.Ranked()/2 || c.style(s.Length, purposeVisitAll)%3 == 0
}
