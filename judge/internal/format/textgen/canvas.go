// Package textgen fills a string of a known length with characters. It knows nothing of pins or of the rest of the
// input: package generate works out the length and the bounds on counts, and tries again if a string cannot be made.
//
// A Canvas holds the cells and the random numbers. A Share says how many cells some characters may take. Each
// rule has a type that fills a Canvas within some Shares, either anew or as close to a model as it can:
//
//	Shaped    a shape such as a palindrome (shape.go)
//	Balanced  balanced brackets (balanced.go)
//	Match     a match of a pattern (match.go, matchcounts.go)
//
// Saved cases depend on the order in which random numbers are drawn here, so that order must not change.
package textgen

import (
	"iter"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Canvas is the cells of one string or grid, with what is needed to fill them.
type Canvas struct {
	Poller *interrupt.Poller
	Random *rng.Source
	Cells  []byte // row after row
	Width  int    // of a row; a string is one row
	// Retrying is set when an earlier string was refused, perhaps as a duplicate. Styles that repeat themselves are then avoided.
	Retrying bool
}

// CopyModel takes the cells that the model has, and draws the others with a bias toward the first filler characters.
func (c Canvas) CopyModel(model *format.Node, filler string) {
	modelWidth := int(model.Value.Int64())
	for i := range c.Cells {
		c.Poller.Step()
		row, col := i/c.Width, i%c.Width
		at := row*modelWidth + col
		if col < modelWidth && at < len(model.Text) {
			c.Cells[i] = model.Text[at]
		} else {
			c.Cells[i] = filler[min(c.Random.Below(len(filler)), c.Random.Below(len(filler)))]
		}
	}
}

// These are the styles of DrawStyled. Those up to lastMostlyFirst, and from there up to lastMostlyOne, differ only in degree.
const (
	lastMostlyFirst = 5
	lastMostlyOne   = 7
	nearlyAllFirst  = 8
	nearlyAllOne    = 9
	periodicStyle   = 10
	mirroredStyle   = 11
	sortedStyle     = 12
	uniformStyle    = 15
	styleCount      = 16
)

// DrawStyled fills the cells in one of several styles: uniformly, mostly with one character, or regularly.
func (c Canvas) DrawStyled(chars string) {
	r := c.Random
	cells := c.Cells
	if len(chars) > 3 && !c.Retrying && r.OneIn(2) {
		// A few letters make many repeats, on which string algorithms go wrong.
		from := [...]int{0, 0, len(chars) - 3}[r.Below(3)]
		chars = chars[from : from+2+r.Below(2)]
	}
	style := r.Below(styleCount)
	if c.Retrying {
		style = uniformStyle
	}

	// One cell in rarity is drawn at random, and the rest hold the common character.
	common := chars[0]
	rarity := 1
	switch {
	case style <= lastMostlyFirst:
		rarity = 2 + r.Below(2+2*style)
	case style <= lastMostlyOne:
		common = rng.Pick(r, []byte(chars))
		rarity = 2 + r.Below(8)
	case style == nearlyAllFirst:
		rarity = len(cells) + 1
	case style == nearlyAllOne:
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
	case periodicStyle:
		period := 1 + r.Below(min(c.Width, 6)+1)
		for i := period; i < len(cells); i++ {
			c.Poller.Step()
			cells[i] = cells[i-period]
		}
	case mirroredStyle:
		c.mirror()
	case sortedStyle:
		c.sortCells()
		if r.OneIn(2) {
			slices.Reverse(cells)
		}
	}
}

// drawChars fills some cells with some characters: uniformly, or else in any style of DrawStyled.
func (c Canvas) drawChars(cells []byte, chars string, uniform bool) {
	if len(cells) == 0 {
		return
	}
	if !uniform {
		part := c
		part.Cells = cells
		part.Width = len(cells)
		part.DrawStyled(chars)
		return
	}
	for i := range cells {
		c.Poller.Step()
		cells[i] = chars[c.Random.Below(len(chars))]
	}
}

// mirror makes the second half of the cells the mirror image of the first.
func (c Canvas) mirror() {
	for i := range len(c.Cells) / 2 {
		c.Poller.Step()
		c.Cells[len(c.Cells)-1-i] = c.Cells[i]
	}
}

// chunks yields the cells a few thousand at a time, and counts them as steps. To count each would slow the loop.
func (c Canvas) chunks() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for chunk := range slices.Chunk(c.Cells, 1<<12) {
			c.Poller.Steps(len(chunk))
			if !yield(chunk) {
				return
			}
		}
	}
}

// sortCells sorts by counting, because a sort by comparisons takes seconds on a large grid.
func (c Canvas) sortCells() {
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

// Scatter swaps each of the first n cells to a random place.
func (c Canvas) Scatter(n int) {
	cells := c.Cells
	if n > 1 && c.Random.OneIn(10) {
		// This puts the start and the exit of a maze in opposite corners.
		last := len(cells) - 1
		cells[n-1], cells[last] = cells[last], cells[n-1]
		return
	}
	for i := n - 1; i >= 0; i-- {
		c.Poller.Step()
		j := i + c.Random.Below(len(cells)-i)
		cells[i], cells[j] = cells[j], cells[i]
	}
}

// BiasedBetween draws a number from lo to hi, and favours those near the bounds.
func (c Canvas) BiasedBetween(lo, hi int) int {
	return int(c.Random.BoundaryBiased(bigint.Of(lo), bigint.Of(hi)).Int64())
}
