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
		if x, ok = g.fromElement(s, parts); ok {
			return x, true
		}
	}
	return x, false
}

// freeValues lists the numbers of a range that a set did not hold when it was last looked through.
type freeValues struct {
	members *format.Members
	lo, hi  bigint.Int
	values  []bigint.Int
}

// fromListedFree takes a value that must not be in a set from the list of free ones, if there is one for this range.
func (g *guidedDraw) fromListedFree() (x bigint.Int, ok bool) {
	const tries = 64 // Another condition may refuse a free value.
	free := &g.free
	if len(free.values) == 0 || !free.lo.Equal(g.lo) || !free.hi.Equal(g.hi) {
		return x, false
	}
	test, _ := g.excludingSet()
	if test == nil || g.Members(test.Set) != free.members {
		return x, false
	}
	for refused := 0; refused < tries && len(free.values) > 0; {
		g.Poller.Step()
		i := g.random.Below(len(free.values))
		x = free.values[i]
		if free.members.Has(x) {
			last := len(free.values) - 1
			free.values[i] = free.values[last]
			free.values = free.values[:last]
			continue
		}
		if g.allowsExactly(x) {
			return x, true
		}
		refused++
	}
	return x, false
}

// afterListingFree lists the values of the range that a set lacks, and takes one of them. It does
// so only if the set may hold a good part of the range, where drawing at random is slow.
func (g *guidedDraw) afterListingFree() (x bigint.Int, ok bool) {
	test, s := g.excludingSet()
	if s == nil || g.hasAlternative || g.repairing || test.Args[0].Op != format.OpVar {
		return x, false
	}
	width := g.hi.Sub(g.lo).Saturated()
	if width > 4*int64(s.size) {
		return x, false
	}
	g.free = freeValues{members: g.Members(test.Set), lo: g.lo, hi: g.hi}
	for x := g.lo; !g.hi.Less(x); x = x.Plus(1) {
		g.Poller.Step()
		if !g.free.members.Has(x) {
			g.free.values = append(g.free.values, x)
		}
	}
	g.searchSteps += int(width / 8)
	return g.fromListedFree()
}
