package generate

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// charBuilder fills the cells of one string or grid with characters.
type charBuilder struct {
	*drawer
	pos      diag.Pos
	alphabet *format.Alphabet
	cells    []byte // row after row
	width    int

	wastedSteps int // taken by a search that found no string
}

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
	c := charBuilder{drawer: &b.drawer, pos: v.Pos, alphabet: &s.Alphabet, cells: cells, width: len(cells)}
	if !c.fillString(s, model) {
		const wastePerStep = 16 // A step of a search takes as long as writing this many bytes.
		b.waste += wastePerStep * c.wastedSteps
		return false
	}
	if v.KeepText {
		b.Texts[v.Slot] = string(cells)
	}
	return true
}

// fill first gives every cell a character, and then brings the counted characters within their bounds.
func (c *charBuilder) fill(model *format.Node) bool {
	filler := cmp.Or(c.alphabet.Uncounted, c.alphabet.Chars)
	if model != nil {
		c.copyModel(model, filler)
		return c.repairCounts(filler)
	}
	c.drawPattern(filler)
	return len(c.alphabet.Counts) == 0 || c.placeCounted()
}

// copyModel takes the cells that the model has, and draws the others with a bias toward the first filler characters.
func (c *charBuilder) copyModel(model *format.Node, filler string) {
	modelWidth := int(model.Value.Int64())
	for i := range c.cells {
		c.Poller.Step()
		row, col := i/c.width, i%c.width
		at := row*modelWidth + col
		if col < modelWidth && at < len(model.Text) {
			c.cells[i] = model.Text[at]
		} else {
			c.cells[i] = filler[min(c.random.Below(len(filler)), c.random.Below(len(filler)))]
		}
	}
}

// repairCounts changes as few cells as it can to bring the counted characters within their bounds.
func (c *charBuilder) repairCounts(filler string) bool {
	cells := c.cells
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

// drawPattern fills the cells in one of several styles: uniformly, mostly with one character, or regularly.
func (c *charBuilder) drawPattern(chars string) {
	const styles, uniform = 16, 15
	r := &c.random
	cells := c.cells
	if len(chars) > 3 && c.retries == 0 && r.OneIn(2) {
		// A few letters make many repeats, on which string algorithms go wrong.
		from := [...]int{0, 0, len(chars) - 3}[r.Below(3)]
		chars = chars[from : from+2+r.Below(2)]
	}
	style := r.Below(styles)
	if c.retries > 0 {
		style = uniform
	}

	// One cell in rarity is drawn at random, and the rest hold the common character.
	common := chars[0]
	rarity := 1
	switch style {
	case 0, 1, 2, 3, 4, 5:
		rarity = 2 + r.Below(2+2*style)
	case 6, 7:
		common = rng.Pick(r, []byte(chars))
		rarity = 2 + r.Below(8)
	case 8:
		rarity = len(cells) + 1
	case 9:
		common = rng.Pick(r, []byte(chars))
		rarity = 4*len(cells) + 1
	}
	for chunk := range c.chunks() {
		for i := range chunk {
			chunk[i] = common
			if rarity == 1 || r.OneIn(rarity) {
				chunk[i] = chars[r.Below(len(chars))]
			}
		}
	}

	switch style {
	case 10: // periodic
		period := 1 + r.Below(min(c.width, 6)+1)
		for i := period; i < len(cells); i++ {
			c.Poller.Step()
			cells[i] = cells[i-period]
		}
	case 11: // a palindrome
		for i := range len(cells) / 2 {
			c.Poller.Step()
			cells[len(cells)-1-i] = cells[i]
		}
	case 12: // sorted
		c.sortCells()
		if r.OneIn(2) {
			slices.Reverse(cells)
		}
	}
}

// chunks yields the cells a few thousand at a time, and counts them as steps. To count each would slow the loop.
func (c *charBuilder) chunks() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for chunk := range slices.Chunk(c.cells, 1<<12) {
			c.Poller.Steps(len(chunk))
			if !yield(chunk) {
				return
			}
		}
	}
}

// sortCells sorts by counting, because a sort by comparisons takes seconds on a large grid.
func (c *charBuilder) sortCells() {
	var counts [256]int
	for chunk := range c.chunks() {
		for _, char := range chunk {
			counts[char]++
		}
	}
	char := 0
	for chunk := range c.chunks() {
		for i := range chunk {
			for counts[char] == 0 {
				char++
			}
			chunk[i] = byte(char)
			counts[char]--
		}
	}
}

// placeCounted draws how often each counted character occurs, writes them at the front and then scatters them.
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
		left := bigint.Of(len(c.cells) - placed)
		hi = bigint.Min(hi, left.Sub(least))
		if c.alphabet.Uncounted == "" {
			lo = bigint.Max(lo, left.Sub(most)) // The counted characters must fill every cell.
		}
		if c.relaxed && c.pins[count.Var.Slot].kind == atMax {
			lo = bigint.Min(lo, bigint.Max(hi, c.Eval(count.Var.Min)))
		}
		if hi.Less(lo) || hi.Sign() < 0 {
			return c.fail(c.pos, "there was no room for the counted characters", "")
		}
		times := c.random.BoundaryBiased(lo, hi).Int64()
		for range times {
			c.Poller.Step()
			c.cells[placed] = count.Char
			placed++
		}
	}
	c.scatter(placed)
	return true
}

// scatter swaps each of the first n cells to a random place.
func (c *charBuilder) scatter(n int) {
	cells := c.cells
	if n > 1 && c.random.OneIn(10) {
		// This puts the start and the exit of a maze in opposite corners.
		last := len(cells) - 1
		cells[n-1], cells[last] = cells[last], cells[n-1]
		return
	}
	for i := n - 1; i >= 0; i-- {
		c.Poller.Step()
		j := i + c.random.Below(len(cells)-i)
		cells[i], cells[j] = cells[j], cells[i]
	}
}
