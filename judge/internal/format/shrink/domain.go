package shrink

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// widestSet returns the values that a variable with a domain can have in any input. For other variables ok is false.
func widestSet(v *format.Var) (set format.NumberSet, ok bool) {
	if v.Domain == nil || !v.Domain.Known {
		return set, false
	}
	return v.Domain.Widest, true
}

// stepped returns the value of a variable that is one step from x in a direction, which is 1 or -1.
// Where the variable has no such value, generate.FromDraft takes the nearest.
func stepped(v *format.Var, x bigint.Int, direction int) bigint.Int {
	x = x.Plus(int64(direction))
	set, ok := widestSet(v)
	if !ok {
		return x
	}
	next, found := set.AtLeast(x)
	if direction < 0 {
		next, found = set.AtMost(x)
	}
	if !found {
		return x
	}
	return next
}

// lowerInDomain finishes the lowering of a value whose allowed values lie far apart, which leaves lower with
// too coarse a view. It tries the simplest value of each part, and then the next few values toward the simplest.
func (s *shrinker) lowerInDomain(v *format.Var, p place) {
	const nearby, maxRounds = 3, 16
	set, ok := widestSet(v)
	if !ok {
		return
	}
	target := simplestValue(v)
	found := true
	for round := 0; found && round < maxRounds; round++ {
		x := s.cell(p).Value
		direction := target.Cmp(x)
		if direction == 0 {
			return
		}
		var candidates []bigint.Int
		for _, r := range set.Disjoint() {
			candidates = append(candidates, bigint.Int{}.Clamp(r.Lo, r.Hi))
		}
		for range nearby {
			x = stepped(v, x, direction)
			candidates = append(candidates, x)
		}
		slices.SortStableFunc(candidates, func(a, b bigint.Int) int { return a.Abs().Cmp(b.Abs()) })
		found = s.try(func(yield func([]byte) bool) {
			for _, candidate := range candidates {
				s.Set(s.cell(p), candidate)
				if !yield(s.write()) {
					return
				}
			}
		})
	}
}
