package generate

import (
	"cmp"
	"math"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// possibleLength moves a length that has been drawn to the next one that the rules of a string allow, and stores that.
// It prefers a shorter one, which keeps within the bounds on sums.
func (d *drawer) possibleLength(s *format.String, drawn bigint.Int, model *format.Node) (length bigint.Int, ok bool) {
	v := s.Length
	if s.HasLength(clampedSize(drawn)) {
		return drawn, true
	}
	lo, hi, ok := d.declaredRange(v)
	pin := d.pins[v.Slot]
	mayLeaveBound := pin.atBound() && (d.relaxed || d.pastFirst)
	if ok && model == nil && !mayLeaveBound {
		lo, hi, ok = d.allowedRange(v)
	}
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

// clampedSize returns a length or a count as an int. One that is beyond any input is cut down.
func clampedSize(x bigint.Int) int { return int(min(max(x.Saturated(), -1), math.MaxInt32/4)) }

// fillString fills the cells of a string, in the shape that is pinned or required.
func (c *charBuilder) fillString(s *format.String, model *format.Node) bool {
	pinned := c.pinnedShape(s.Shape)
	shape := cmp.Or(pinned, s.Required)
	if pinned == format.StringRandom {
		shape = cmp.Or(s.Required, pinned)
	}
	shaped := shapeBuilder{charBuilder: c, name: s.Name, shape: shape, uniform: pinned == format.StringRandom}
	switch {
	case s.Brackets != "":
		return c.fillBalanced(s, shape, model)
	case s.Pattern != nil && (shape == "" || shape == format.StringRandom):
		return c.fillMatch(s, shaped.uniform, model)
	case s.Pattern != nil && model == nil:
		return shaped.drawMatch(s.Pattern)
	case shape == "":
		return c.fill(model)
	case model != nil:
		return shaped.follow(model)
	}
	return shaped.draw()
}
