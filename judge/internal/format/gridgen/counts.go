package gridgen

import (
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// Quota says how often a counted character should occur.
type Quota struct {
	Char byte
	Bounds
	// Fallback is what the format declares, if Bounds come from a pin that may be given up. Otherwise it is Bounds.
	Fallback Bounds
}

// Bounds are the least and the greatest number of cells.
type Bounds struct{ Lo, Hi int }

// drawCounts chooses how often each counted character should occur in a pattern. It leaves
// the open cells and the walls of a shape as they are, and adds few marks to a shape that was asked for.
// The shape is the one that has been painted.
func (g *board) drawCounts(asked, shape format.GridShape) []Quota {
	wanted := slices.Clone(g.quotas)
	spare := len(g.Cells)
	for _, q := range wanted {
		spare -= q.Lo
	}
	for i := range wanted {
		q := &wanted[i]
		drawsShape := shape != "" && shape != format.GridRandom && (q.Char == g.grid.Open || q.Char == g.grid.Wall)
		if drawsShape || asked != "" && asked != format.GridRandom {
			continue
		}
		most := max(min(q.Hi-q.Lo, spare), 0)
		extra := g.Random.Below(most + 1)
		if asked == "" {
			extra = g.BiasedBetween(0, most)
		}
		spare -= extra
		q.Lo += extra
		q.Hi = q.Lo
	}
	return wanted
}

// adjustCounts changes cells to meet some quotas, and reports whether it could.
func (g *board) adjustCounts(quotas []Quota) bool {
	var lo, hi [asciiChars]int
	for _, char := range []byte(g.grid.Chars) {
		hi[char] = math.MaxInt
	}
	for _, q := range quotas {
		lo[q.Char], hi[q.Char] = q.Lo, q.Hi
	}
	preferred := g.preferredChars()
	// In the middle round a character may take the cell of one that has none to spare, which then looks for another.
	const rounds, takingRound = 3, 1
	for round := range rounds {
		for _, q := range quotas {
			g.changeCells(q.Lo-g.have[q.Char], func(cell int) bool {
				old := g.Cells[cell]
				return (g.have[old] > lo[old] || round == takingRound) && g.trySet(cell, q.Char)
			})
		}
		for _, q := range quotas {
			g.changeCells(g.have[q.Char]-q.Hi, func(cell int) bool {
				return g.Cells[cell] == q.Char && slices.ContainsFunc(preferred, func(char byte) bool {
					return g.have[char] < hi[char] && g.trySet(cell, char)
				})
			})
		}
		if !slices.ContainsFunc(quotas, func(q Quota) bool { return g.have[q.Char] < q.Lo || g.have[q.Char] > q.Hi }) {
			return true
		}
	}
	return false
}
