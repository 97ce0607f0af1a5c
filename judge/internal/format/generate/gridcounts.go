package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// charQuota says how often a character of a grid should occur.
type charQuota struct {
	format.CharCount
	lo, hi int
	room   int // the cells that may hold it
}

// findBounds works out how often each counted character may occur. Those with the least room come first.
func (g *gridBuilder) findBounds() bool {
	spare := len(g.cells)
	for _, count := range g.grid.Counts {
		q := charQuota{CharCount: count}
		forced := 0
		for _, zone := range g.zones {
			if zone.chars.Has(q.Char) {
				q.room += zone.cells
			}
			if zone.chars == (format.CellChars{}).With(q.Char) {
				forced += zone.cells
			}
		}
		lo, hi, ok := g.allowedRange(q.Var)
		if !ok {
			return false
		}
		if g.nearest && g.pins[q.Var.Slot].atBound() {
			lo = lo.Clamp(bigint.Of(forced), bigint.Of(q.room))
			hi = lo
		}
		q.lo, q.hi = g.cellCount(lo), g.cellCount(hi)
		q.lo, q.hi = max(q.lo, forced), min(q.hi, q.room)
		least, most := g.declaredCounts(q)
		if g.nearest && g.pins[q.Var.Slot].kind == atMax {
			spare -= max(least, forced)
		} else {
			spare -= q.lo
		}
		if q.hi < q.lo || q.hi < least || most < q.lo || spare < 0 {
			return g.fail(g.pos, "there was no room for the counted characters", "")
		}
		g.bounds = append(g.bounds, q)
	}
	slices.SortStableFunc(g.bounds, func(a, b charQuota) int { return cmp.Compare(a.room, b.room) })
	return true
}

// cellCount converts a bound on a number of cells. One that no count can meet stays so.
func (g *gridBuilder) cellCount(x bigint.Int) int {
	return int(min(max(x.Saturated(), -1), int64(len(g.cells)+1)))
}

// declaredCounts returns the bounds that the format puts on a character, without pins.
func (g *gridBuilder) declaredCounts(q charQuota) (least, most int) {
	return g.cellCount(g.Eval(q.Var.Min)), g.cellCount(g.Eval(q.Var.Max))
}

// drawCounts chooses how often each counted character should occur in a pattern. It leaves
// the open cells and the walls of a shape as they are, and adds few marks to a shape that was asked for.
func (g *gridBuilder) drawCounts(shape format.GridShape) []charQuota {
	wanted := slices.Clone(g.bounds)
	spare := len(g.cells)
	for _, q := range wanted {
		spare -= q.lo
	}
	for i := range wanted {
		q := &wanted[i]
		drawsShape := shape != "" && shape != format.GridRandom && (q.Char == g.grid.Open || q.Char == g.grid.Wall)
		if drawsShape || g.shape != "" && g.shape != format.GridRandom {
			continue
		}
		most := max(min(q.hi-q.lo, spare), 0)
		extra := g.random.Below(most + 1)
		if g.shape == "" {
			extra = int(g.random.BoundaryBiased(bigint.Int{}, bigint.Of(most)).Int64())
		}
		spare -= extra
		q.lo += extra
		q.hi = q.lo
	}
	return wanted
}

// meetCounts brings the counted characters within their bounds, or fails.
func (g *gridBuilder) meetCounts() bool {
	return g.adjustCounts(g.bounds) || g.fail(g.pos, "the other rules of %s left no room for the counted characters", g.grid.Name)
}

// settleForDeclaredCounts gives up the pins min and max on counts, once the cells are as near to them as they could come.
func (g *gridBuilder) settleForDeclaredCounts() bool {
	for i := range g.bounds {
		q := &g.bounds[i]
		if g.pins[q.Var.Slot].atBound() {
			q.lo, q.hi = g.declaredCounts(*q)
		}
	}
	return g.meetCounts()
}

// adjustCounts changes cells to meet some quotas, and reports whether it could.
func (g *gridBuilder) adjustCounts(quotas []charQuota) bool {
	var lo, hi [128]int
	for _, char := range []byte(g.grid.Chars) {
		hi[char] = math.MaxInt
	}
	for _, q := range quotas {
		lo[q.Char], hi[q.Char] = q.lo, q.hi
	}
	preferred := g.preferredChars()
	// In the middle round a character may take the cell of one that has none to spare, which then looks for another.
	const rounds, takingRound = 3, 1
	for round := range rounds {
		for _, q := range quotas {
			g.changeCells(q.lo-g.have[q.Char], func(cell int) bool {
				old := g.cells[cell]
				return (g.have[old] > lo[old] || round == takingRound) && g.trySet(cell, q.Char)
			})
		}
		for _, q := range quotas {
			g.changeCells(g.have[q.Char]-q.hi, func(cell int) bool {
				return g.cells[cell] == q.Char && slices.ContainsFunc(preferred, func(char byte) bool {
					return g.have[char] < hi[char] && g.trySet(cell, char)
				})
			})
		}
		if !slices.ContainsFunc(quotas, func(q charQuota) bool { return g.have[q.Char] < q.lo || g.have[q.Char] > q.hi }) {
			return true
		}
	}
	return false
}
