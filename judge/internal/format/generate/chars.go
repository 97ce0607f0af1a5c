package generate

import (
	"bytes"
	"cmp"
	"math"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/textgen"
)

// charBuilder fills the cells of one string or grid with characters. It applies the pins and the bounds on
// counts, and leaves the rest to the packages textgen and gridgen.
type charBuilder struct {
	*drawer
	pos      diag.Pos
	alphabet *format.Alphabet
	canvas   textgen.Canvas
}

func (d *drawer) newCharBuilder(pos diag.Pos, alphabet *format.Alphabet, cells []byte, width int) charBuilder {
	canvas := textgen.Canvas{Poller: d.Poller, Random: &d.random, Cells: cells, Width: width, Retrying: d.retries > 0}
	return charBuilder{drawer: d, pos: pos, alphabet: alphabet, canvas: canvas}
}

// fill first gives every cell a character, and then brings the counted characters within their bounds.
func (c *charBuilder) fill(model *format.Node) bool {
	filler := cmp.Or(c.alphabet.Uncounted, c.alphabet.Chars)
	if model != nil {
		c.canvas.CopyModel(model, filler)
		return c.repairCounts(filler)
	}
	c.canvas.DrawStyled(filler)
	switch {
	case len(c.alphabet.Counts) == 0:
		return true
	case c.direct && c.relaxed:
		return c.placeNearPins()
	}
	return c.placeCounted()
}

// repairCounts changes as few cells as it can to bring the counted characters within their bounds.
func (c *charBuilder) repairCounts(filler string) bool {
	cells := c.canvas.Cells
	for _, count := range c.alphabet.Counts {
		lo, hi, ok := c.declaredRange(count.Var)
		if !ok {
			return false
		}
		have := bigint.Of(bytes.Count(cells, []byte{count.Char}))
		missing := have.Clamp(lo, hi).Sub(have).Saturated()
		start := c.random.Below(len(cells))
		for i := 0; i < len(cells) && missing != 0; i++ {
			c.Poller.Step()
			cell := &cells[(start+i)%len(cells)]
			switch {
			case missing < 0 && *cell == count.Char:
				*cell = filler[0]
				missing++
			case missing > 0 && *cell != count.Char && strings.IndexByte(filler, *cell) >= 0:
				*cell = count.Char
				missing--
			}
		}
	}
	return true
}

// placeCounted draws how often each counted character occurs, writes them at the front and then scatters them.
// Under relaxed pins it may find no room, or leave cells that add to the counts, but released seeds depend on it.
func (c *charBuilder) placeCounted() bool {
	type bounds struct{ lo, hi bigint.Int }
	ranges := make([]bounds, 0, 4)
	var least, most bigint.Int // the cells that the characters still to be drawn can take
	for _, count := range c.alphabet.Counts {
		lo, hi, ok := c.allowedRange(count.Var)
		if !ok {
			return false
		}
		lo = bigint.Max(lo, bigint.Int{})
		ranges = append(ranges, bounds{lo, hi})
		least, most = least.Add(lo), most.Add(hi)
	}
	placed := 0
	for i, count := range c.alphabet.Counts {
		lo, hi := ranges[i].lo, ranges[i].hi
		least, most = least.Sub(lo), most.Sub(hi)
		left := bigint.Of(len(c.canvas.Cells) - placed)
		hi = bigint.Min(hi, left.Sub(least))
		if c.alphabet.Uncounted == "" {
			lo = bigint.Max(lo, left.Sub(most)) // The counted characters must fill every cell.
		}
		if c.relaxed && c.pins[count.Var.Slot].kind == atMax {
			lo = bigint.Min(lo, bigint.Max(hi, c.Eval(count.Var.Min)))
		}
		if hi.Less(lo) || hi.Sign() < 0 {
			return c.noRoom()
		}
		times := c.random.BoundaryBiased(lo, hi).Int64()
		for range times {
			c.Poller.Step()
			c.canvas.Cells[placed] = count.Char
			placed++
		}
	}
	c.canvas.Scatter(placed)
	return true
}

// placeNearPins is placeCounted for pins min and max that need only be met as nearly as the cells allow.
func (c *charBuilder) placeNearPins() bool {
	counted, ok := c.countedShares(nil)
	if !ok {
		return false
	}
	return c.canvas.PlaceShares(counted, c.alphabet.Uncounted) || c.noRoom()
}

// countedShares returns a share for each counted character. Its count is that of the model, or else is drawn.
func (c *charBuilder) countedShares(model *format.Node) ([]textgen.Share, bool) {
	var shares []textgen.Share
	for _, counted := range c.alphabet.Counts {
		v := counted.Var
		pin := c.pins[v.Slot]
		lo, hi, ok := c.rangeToFit(v, model)
		if !ok {
			return nil, false
		}
		share := textgen.Share{Chars: string(rune(counted.Char)), Pinned: pin.atBound()}
		share.Lo = max(clampedSize(lo), 0)
		share.Hi = min(clampedSize(hi), len(c.canvas.Cells))
		switch {
		case share.Hi < share.Lo:
			return nil, c.noRoom()
		case model != nil:
			share.Count = min(max(textgen.CountChars(model.Text, share.Chars), share.Lo), share.Hi)
		case pin.kind == atMin:
			share.Count = share.Lo
		case pin.kind == atMax:
			share.Count = share.Hi
		default:
			share.Count = c.canvas.BiasedBetween(share.Lo, share.Hi)
		}
		shares = append(shares, share)
	}
	return shares, true
}

func (c *charBuilder) noRoom() bool {
	return c.fail(c.pos, "there was no room for the counted characters", "")
}

// rangeToFit returns the values from which a length or a count can be taken so that it fits the rules of a string. That is
// the declared range for an edited input, and for a pin min or max that need only be met as nearly as the rules allow.
func (d *drawer) rangeToFit(v *format.Var, model *format.Node) (lo, hi bigint.Int, ok bool) {
	nearBound := d.pins[v.Slot].atBound() && (d.relaxed || d.pastFirst)
	if model != nil || nearBound {
		return d.declaredRange(v)
	}
	return d.allowedRange(v)
}

// clampedSize returns a length or a count as an int. One that is beyond any input is cut down.
func clampedSize(x bigint.Int) int { return int(min(max(x.Saturated(), -1), math.MaxInt32/4)) }
