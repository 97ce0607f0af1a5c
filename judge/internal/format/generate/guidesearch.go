package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
)

// fresh chooses a value without a model.
func (g *guidedDraw) fresh() (x bigint.Int, ok bool) {
	if source := g.requiredSource(); source != nil {
		return g.fromSource(source)
	}
	if source := g.suggestedSource(); source != nil && g.takesSuggestion(source) {
		x, ok = g.fromSource(source)
		if ok {
			return x, true
		}
	}
	for _, way := range [...]func() (bigint.Int, bool){g.fromListedFree, g.byChance, g.fromRemoved, g.bySearch} {
		x, ok = way()
		if ok {
			return x, true
		}
	}
	return x, false
}

// byChance draws a few values: the first in the style of its list, and the last ones without regard to the scale.
func (g *guidedDraw) byChance() (x bigint.Int, ok bool) {
	const tries, triesWithinScale = 12, 5
	retries := g.retries
	defer func() { g.retries = retries }()
	for try := range tries {
		if try < triesWithinScale {
			x, ok = g.choose(g.v, g.lo, g.hi)
		} else {
			x, ok = g.nearest(g.v, g.random.Between(g.lo, g.hi), g.lo, g.hi)
		}
		if !ok || g.allows(x) {
			return x, ok
		}
		if g.lo.Equal(g.hi) {
			break
		}
		g.retries++
	}
	return x, false
}

// bySearch looks for one of few allowed values.
func (g *guidedDraw) bySearch() (x bigint.Int, ok bool) {
	steps := 2000
	if g.hasAlternative || g.repairing {
		steps = 40
	} else if g.isCrowded() {
		return g.byListing(int(g.hi.Sub(g.lo).Int64())+1, func(i int) bigint.Int { return g.lo.Plus(int64(i)) })
	}
	return g.searchIn(g.lo, g.hi, &steps)
}

// searchIn halves a range until a part is ruled out or is one value. It tries the halves in a random order.
func (g *guidedDraw) searchIn(lo, hi bigint.Int, steps *int) (x bigint.Int, ok bool) {
	*steps--
	g.searchSteps++
	if *steps < 0 || !g.possible(g.v.Guide, solve.Given{Var: g.v, Range: solve.Between(lo, hi)}) {
		return x, false
	}
	lo, hi = g.solver.Range(g.v).Cut(lo, hi)
	if lo.Equal(hi) {
		return lo, g.allowsExactly(lo)
	}
	middle := lo.Add(hi).ShiftRight(1)
	halves := [...][2]bigint.Int{{lo, middle}, {middle.Plus(1), hi}}
	first := g.random.Below(2)
	x, ok = g.searchIn(halves[first][0], halves[first][1], steps)
	if ok {
		return x, true
	}
	return g.searchIn(halves[1-first][0], halves[1-first][1], steps)
}

// takesSuggestion decides whether to take a value from a set although another would do. Some lists do so more often than others.
func (g *guidedDraw) takesSuggestion(s *source) bool {
	if g.continuesElement(s) {
		return true
	}
	_, excluded := g.excludingSet()
	if excluded != nil {
		return false
	}
	// Three lists in four take it half the time, and the others one time in 16.
	return g.random.OneIn([...]int{2, 2, 2, 16}[g.style(g.v, 1)%4])
}
