package gridgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/textgen"
)

// board is a grid that is being repaired. It allows no change that breaks a rule on cells or a finished route.
type board struct {
	textgen.Canvas
	grid   *format.Grid
	size   format.GridSize
	zones  *Zones
	quotas []Quota // those with the least room first

	have   [asciiChars]int // how often each character occurs
	trees  []*pathTree     // one for each finished route
	packed bool            // characters are placed from the first cell on, which fits the most of them
}

const asciiChars = 128

// applyZones replaces each character that its cell cannot hold, and counts the characters.
// It fails if some cells cannot be kept apart.
func (g *board) applyZones() bool {
	grid := g.grid
	g.trees = nil
	g.have = [asciiChars]int{}
	preferred := g.preferredChars()
	for cell, char := range g.Cells {
		g.Poller.Step()
		allowed := g.zones.allowed(cell)
		if (grid.Apart.Has(char) || !allowed.Has(char)) && g.touchesApart(cell, cell) {
			allowed = allowed.Without(grid.Apart)
		}
		if !allowed.Has(char) {
			at := slices.IndexFunc(preferred, allowed.Has)
			if at < 0 {
				return false
			}
			g.Cells[cell] = preferred[at]
		}
		g.have[g.Cells[cell]]++
	}
	return true
}

// preferredChars lists the characters, first those that best replace another. Some are listed twice.
func (g *board) preferredChars() []byte {
	return append([]byte{g.grid.Open, g.grid.Wall}, g.grid.Uncounted+g.grid.Chars...)
}

// touchesApart reports whether a neighbour of a cell, among the cells before limit, holds a character that stays apart.
func (g *board) touchesApart(cell, limit int) bool {
	if g.grid.Apart.Empty() {
		return false
	}
	var buffer [8]int
	for _, other := range g.size.Neighbours(cell, g.grid.ApartMoves, &buffer) {
		if other < limit && g.grid.Apart.Has(g.Cells[other]) {
			return true
		}
	}
	return false
}

// canSet reports whether a cell can take another character without breaking a rule on cells or a finished route.
func (g *board) canSet(cell int, char byte) bool {
	if g.Cells[cell] == char || !g.zones.allowed(cell).Has(char) {
		return false
	}
	for _, tree := range g.trees {
		if !tree.permits(cell, char) {
			return false
		}
	}
	return !g.grid.Apart.Has(char) || !g.touchesApart(cell, len(g.Cells))
}

// trySet changes a cell if canSet allows it, and reports whether it did.
func (g *board) trySet(cell int, char byte) bool {
	if !g.canSet(cell, char) {
		return false
	}
	g.have[g.Cells[cell]]--
	g.have[char]++
	g.Cells[cell] = char
	for _, tree := range g.trees {
		tree.update(cell)
	}
	return true
}

// changeCells calls change on cells until it has succeeded some number of times, or nowhere can. It tries random
// cells first, then every cell, and after each success the neighbours, which that may have made changeable.
func (g *board) changeCells(times int, change func(cell int) bool) (done bool) {
	n := len(g.Cells)
	if times <= 0 || n == 0 {
		return times <= 0
	}
	start := 0
	if !g.packed {
		for probes := 4*min(times, n) + 8; probes > 0 && times > 0; probes-- {
			g.Poller.Step()
			if change(g.Random.Below(n)) {
				times--
			}
		}
		start = g.Random.Below(n)
	}
	// Choosing among the latest few neighbours grows thin arms, and choosing among all grows a round patch.
	reach := rng.Pick(g.Random, []int{6, 40, n})
	var pending []int32
	var buffer [8]int
	for i := 0; i < n && times > 0; i++ {
		pending = append(pending, int32((start+i)%n))
		for len(pending) > 0 && times > 0 {
			g.Poller.Step()
			last := len(pending) - 1
			at := last - g.Random.Below(min(reach, len(pending)))
			cell := int(pending[at])
			pending[at] = pending[last]
			pending = pending[:last]
			if !change(cell) {
				continue
			}
			times--
			if len(g.trees) == 0 {
				continue
			}
			for _, other := range g.size.Neighbours(cell, format.MovesByCorner, &buffer) {
				pending = append(pending, int32(other))
			}
		}
	}
	return times == 0
}
