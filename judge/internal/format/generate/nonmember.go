package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// excludingSet returns a test that the value must not pass, with the elements of its set, or nil.
func (g *guidedDraw) excludingSet() (test *format.Expr, s *source) {
	for _, lookup := range g.lookups {
		if lookup.Test.Set == nil || lookup.Holds {
			continue
		}
		if s = g.setSource(lookup.Test); s != nil {
			return lookup.Test, s
		}
	}
	return nil, nil
}

// fromRemoved takes a value that must not be in a set from an element that has just left it. In a set
// that holds nearly every value, few others are free.
func (g *guidedDraw) fromRemoved() (x bigint.Int, ok bool) {
	test, s := g.excludingSet()
	if s == nil {
		return x, false
	}
	for parts := range g.Members(test.Set).Removed(s.parts) {
		x, ok = g.fromElement(s, parts)
		if ok {
			return x, true
		}
	}
	return x, false
}

// freeValues lists the values of a variable that its conditions allowed when its range or its set was last looked through.
// While lines fill a set, drawing from the list is much faster than drawing at random until a value is free.
type freeValues struct {
	of     *format.Var
	values []bigint.Int
}

// fromListedFree takes a value from the list of free ones, and strikes out those that are no longer free.
func (g *guidedDraw) fromListedFree() (x bigint.Int, ok bool) {
	free := &g.free
	for free.of == g.v && len(free.values) > 0 {
		i := g.random.Below(len(free.values))
		x = free.values[i]
		if g.allowsExactly(x) {
			return x, true
		}
		last := len(free.values) - 1
		free.values[i] = free.values[last]
		free.values = free.values[:last]
	}
	return x, false
}

// isCrowded reports whether the conditions look the value up in a set that may hold a good part of its range.
func (g *guidedDraw) isCrowded() bool {
	largest := 0
	for _, c := range g.v.Guide.Conditions {
		c.Test.Walk(func(e *format.Expr) {
			if e.Set != nil && len(e.Args) > 0 && placeAmong(e.Args[0].Parts(), g.v) >= 0 {
				largest = max(largest, g.Members(e.Set).Len())
			}
		})
	}
	return g.v.Role != format.RoleLength && g.hi.Sub(g.lo).Saturated() < 4*int64(largest)
}

// byListing looks through n candidates for the free values, and takes one of them.
func (g *guidedDraw) byListing(n int, candidate func(i int) bigint.Int) (x bigint.Int, ok bool) {
	const valuesPerStep = 4 // Testing a value is quicker than a step of a search.
	g.free = freeValues{of: g.v}
	for i := range n {
		g.Poller.Step()
		x = candidate(i)
		if g.allows(x) {
			g.free.values = append(g.free.values, x)
		}
	}
	g.searchSteps += n / valuesPerStep
	return g.fromListedFree()
}
