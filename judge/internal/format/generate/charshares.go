package generate

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// charShare is the part of a string that some characters take.
type charShare struct {
	chars  string // one counted character, or several that are not counted
	size   int    // the cells that each occurrence takes: 2 for an opening bracket, and otherwise 1
	lo, hi int    // the bounds on the occurrences
	count  int    // the occurrences that are wanted, from lo to hi
	pinned bool   // a pin wants count to stay as it is, if the other rules allow
}

// countedShares returns a share for each counted character. Its count is that of the model, or else is drawn.
func (c *charBuilder) countedShares(model *format.Node) ([]charShare, bool) {
	var shares []charShare
	for _, counted := range c.alphabet.Counts {
		v := counted.Var
		pin := c.pins[v.Slot]
		nearBound := pin.atBound() && (c.relaxed || c.pastFirst)
		lo, hi, ok := c.declaredRange(v)
		if ok && model == nil && !nearBound {
			lo, hi, ok = c.allowedRange(v)
		}
		if !ok {
			return nil, false
		}
		share := charShare{chars: string(rune(counted.Char)), size: 1, pinned: pin.atBound()}
		share.lo, share.hi = max(clampedSize(lo), 0), min(clampedSize(hi), len(c.cells))
		switch {
		case share.hi < share.lo:
			return nil, c.noRoom()
		case model != nil:
			share.count = min(max(countChars(model.Text, share.chars), share.lo), share.hi)
		case pin.kind == atMin:
			share.count = share.lo
		case pin.kind == atMax:
			share.count = share.hi
		default:
			share.count = c.biasedBetween(share.lo, share.hi)
		}
		shares = append(shares, share)
	}
	return shares, true
}

func (c *charBuilder) noRoom() bool {
	return c.fail(c.pos, "there was no room for the counted characters", "")
}

func (c *charBuilder) biasedBetween(lo, hi int) int {
	return int(c.random.BoundaryBiased(bigint.Of(lo), bigint.Of(hi)).Int64())
}

// countChars returns how many characters of a text are among some.
func countChars(text, chars string) (count int) {
	for i := range len(chars) {
		count += strings.Count(text, chars[i:i+1])
	}
	return count
}

// fitShares changes the counts, within their bounds, until the shares take exactly some cells. It reports whether
// that is possible. The last share changes first, and those that are pinned change last.
func fitShares(shares []charShare, cells int) bool {
	missing := cells
	for _, s := range shares {
		missing -= s.size * s.count
	}
	move := func(s *charShare, by int) {
		by = min(max(s.count+by, s.lo), s.hi) - s.count
		s.count += by
		missing -= by * s.size
	}
	for _, pinnedToo := range []bool{false, true} {
		for i := len(shares) - 1; i >= 0; i-- {
			if pinnedToo || !shares[i].pinned {
				move(&shares[i], missing/shares[i].size)
			}
		}
	}

	// One cell may be left that no pair can take. A pair then moves past it, and a single character moves back.
	odd := missing
	for i := range shares {
		if shares[i].size == 2 && missing == odd && odd*odd == 1 {
			move(&shares[i], odd)
		}
	}
	for i := range shares {
		move(&shares[i], missing/shares[i].size)
	}
	return missing == 0
}

// drawShares writes the characters of each share, as many as its count, one share after another.
func (c *charBuilder) drawShares(cells []byte, shares []charShare, uniform bool) {
	for _, share := range shares {
		c.drawChars(cells[:share.count], share.chars, uniform)
		cells = cells[share.count:]
	}
}

// drawChars fills some cells with some characters: uniformly, or else in any style of drawPattern.
func (c *charBuilder) drawChars(cells []byte, chars string, uniform bool) {
	if len(cells) == 0 {
		return
	}
	if !uniform {
		part := charBuilder{drawer: c.drawer, cells: cells, width: len(cells)}
		part.drawPattern(chars)
		return
	}
	for i := range cells {
		c.Poller.Step()
		cells[i] = chars[c.random.Below(len(chars))]
	}
}
