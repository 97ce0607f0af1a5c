package shrink

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// simplestValue returns the value to aim for: the shortest word, or the number nearest to zero.
// Bounds that depend on other values are left to generate.FromDraft.
func simplestValue(v *format.Var) bigint.Int {
	if v.Role == format.RoleOption {
		best := slices.MinFunc(v.Options, func(a, b string) int { return len(a) - len(b) })
		return bigint.Of(slices.Index(v.Options, best))
	}
	if set, ok := widestSet(v); ok {
		simplest, _ := set.Nearest(bigint.Int{})
		return simplest
	}
	if !v.Span.Known {
		return bigint.Int{}
	}
	return bigint.Int{}.Clamp(v.Span.Lo, v.Span.Hi)
}

// lowerColumns changes many values of a variable at once.
func (s *shrinker) lowerColumns() {
	for slot := range s.Columns {
		v := s.Columns[slot].Var
		if v.IsSize || len(s.Columns[slot].Cells) < 2 {
			continue
		}
		target := simplestValue(v)
		s.sweep(func() int { return len(s.Columns[slot].Cells) }, 1, func(from, to, _ int) []byte {
			for _, cell := range s.Columns[slot].Cells[from:to] {
				if !cell.Value.Equal(target) {
					s.Set(cell, target)
				}
			}
			return s.write()
		})
		if v.Role != format.RoleValue {
			continue
		}
		s.keepTrying(func(yield func([]byte) bool) {
			if yield(s.ranked(s.Columns[slot], target)) {
				yield(s.halved(s.Columns[slot], target))
			}
		})
	}
}

// ranked returns the input with a column's values replaced by ones near the target, in the same order and with the same ties.
func (s *shrinker) ranked(c edit.Column, target bigint.Int) []byte {
	values := []bigint.Int{target}
	for _, cell := range c.Cells {
		values = append(values, cell.Value)
	}
	slices.SortFunc(values, func(a, b bigint.Int) int {
		s.poller.Step()
		return a.Cmp(b)
	})
	values = slices.CompactFunc(values, bigint.Int.Equal)
	origin, _ := slices.BinarySearchFunc(values, target, bigint.Int.Cmp)
	near := slices.Clone(values)
	for i := origin + 1; i < len(near); i++ {
		s.poller.Step()
		near[i] = stepped(c.Var, near[i-1], 1)
	}
	for i := origin - 1; i >= 0; i-- {
		s.poller.Step()
		near[i] = stepped(c.Var, near[i+1], -1)
	}
	for _, cell := range c.Cells {
		place, _ := slices.BinarySearchFunc(values, cell.Value, bigint.Int.Cmp)
		s.Set(cell, near[place])
	}
	return s.write()
}

// halved returns the input with a column's values halfway to the target, or further if they are very long.
func (s *shrinker) halved(c edit.Column, target bigint.Int) []byte {
	for _, cell := range c.Cells {
		offset := cell.Value.Sub(target)
		distance := offset.Abs().ShiftRight(offset.BitLen()/64 + 1)
		s.Set(cell, target.Add(distance.Mul(bigint.Of(offset.Sign()))))
	}
	return s.write()
}

// place finds a value again after the draft has been replaced.
type place struct{ slot, i int }

// cell returns the node at a place. If the place is gone, it returns a node that belongs to no input.
func (s *shrinker) cell(p place) *format.Node {
	cells := s.Columns[p.slot].Cells
	if p.i >= len(cells) {
		return &format.Node{}
	}
	return cells[p.i]
}

// occursOnce reports whether the variable of a place has no other value in the input.
func (s *shrinker) occursOnce(p place) bool { return len(s.Columns[p.slot].Cells) <= 1 }

// lowerValues lowers each value on its own, and tries a negative one without its sign.
func (s *shrinker) lowerValues() {
	for slot := range s.Columns {
		v := s.Columns[slot].Var
		s.sample(func() int { return len(s.Columns[slot].Cells) }, func(i int) {
			p := place{slot, i}
			s.lowerAll(v, []place{p})
			s.lowerInDomain(v, p)
			x := s.cell(p).Value
			if x.Sign() < 0 {
				s.Set(s.cell(p), x.Neg())
				s.try(slices.Values([][]byte{s.write()}))
			}
		})
	}
}

// lowerAll moves some values together, each as far as the first.
func (s *shrinker) lowerAll(v *format.Var, places []place) {
	value := func() bigint.Int { return s.cell(places[0]).Value }
	s.lower(value, simplestValue(v), func(x bigint.Int) []byte {
		by := x.Sub(value())
		for _, p := range places {
			s.Set(s.cell(p), s.cell(p).Value.Add(by))
		}
		return s.write()
	})
}

// lowerable lists the numbers that could be lower, if they are few.
func (s *shrinker) lowerable() (places []place) {
	for slot, c := range s.Columns {
		for i, cell := range c.Cells {
			if c.Var.Role != format.RoleOption && !cell.Value.Equal(simplestValue(c.Var)) {
				places = append(places, place{slot, i})
				if len(places) > maxCombined {
					return nil
				}
			}
		}
	}
	return places
}

// step moves a value some way toward its simplest.
func (s *shrinker) step(p place, by int) {
	cell := s.cell(p)
	v := s.Columns[p.slot].Var
	direction := simplestValue(v).Cmp(cell.Value)
	for range by {
		s.Set(cell, stepped(v, cell.Value, direction))
	}
}

// lowerPairs is for failures that need values to stay equal, the same distance apart, or of the same sum.
func (s *shrinker) lowerPairs() {
	const fewEnough = 12 // With more values than this, only those that occur once are paired.
	places := s.lowerable()
	for i, p := range places {
		v := s.Columns[p.slot].Var
		equals := slices.DeleteFunc(slices.Clone(places[i:]), func(q place) bool { return !s.cell(q).Value.Equal(s.cell(p).Value) })
		if len(equals) > 1 {
			s.lowerAll(v, equals)
		}
		for _, q := range places[i+1:] {
			if len(places) > fewEnough && (!s.occursOnce(p) || !s.occursOnce(q)) {
				continue
			}
			s.lowerAll(v, []place{p, q})
			value := func() bigint.Int { return s.cell(p).Value }
			s.lower(value, simplestValue(v), func(x bigint.Int) []byte {
				s.Set(s.cell(q), s.cell(q).Value.Add(value().Sub(x)))
				s.Set(s.cell(p), x)
				return s.write()
			})
		}
	}
}
