package shrink

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// simplestValue is the value to aim for. Bounds that depend on other values are left to render.
func simplestValue(v *format.Var) bigint.Int {
	if v.Role == format.RoleOption {
		best := slices.MinFunc(v.Options, func(a, b string) int { return len(a) - len(b) })
		return bigint.Of(slices.Index(v.Options, best))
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
			return s.candidate()
		})
		for found := v.Role == format.RoleValue; found; {
			_, found = s.tryInOrder(func(yield func(int, []byte) bool) {
				_ = yield(0, s.ranked(s.Columns[slot], target)) && yield(0, s.halved(s.Columns[slot], target))
			})
		}
	}
}

// ranked replaces values by small ones in the same order, equal ones staying equal.
func (s *shrinker) ranked(c edit.Column, target bigint.Int) []byte {
	values := []bigint.Int{target}
	for _, cell := range c.Cells {
		values = append(values, cell.Value)
	}
	slices.SortFunc(values, bigint.Int.Cmp)
	values = slices.CompactFunc(values, bigint.Int.Equal)
	origin, _ := slices.BinarySearchFunc(values, target, bigint.Int.Cmp)
	for _, cell := range c.Cells {
		place, _ := slices.BinarySearchFunc(values, cell.Value, bigint.Int.Cmp)
		s.Set(cell, target.Plus(int64(place-origin)))
	}
	return s.candidate()
}

func (s *shrinker) halved(c edit.Column, target bigint.Int) []byte {
	for _, cell := range c.Cells {
		d := cell.Value.Sub(target)
		s.Set(cell, target.Add(d.Abs().ShiftRight(d.BitLen()/64+1).Mul(bigint.Of(d.Sign()))))
	}
	return s.candidate()
}

// place finds a value again after the survey has been replaced.
type place struct{ slot, i int }

// cell returns the node at a place, or a loose one if the place is gone.
func (s *shrinker) cell(p place) *format.Node {
	if cells := s.Columns[p.slot].Cells; p.i < len(cells) {
		return cells[p.i]
	}
	return &format.Node{}
}

func (s *shrinker) lowerValues() {
	for slot := range s.Columns {
		v := s.Columns[slot].Var
		s.sample(func() int { return len(s.Columns[slot].Cells) }, func(i int) {
			p := place{slot, i}
			s.lowerAll(v, []place{p})
			if x := s.cell(p).Value; x.Sign() < 0 {
				s.Set(s.cell(p), x.Neg())
				s.offer(s.candidate())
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
		return s.candidate()
	})
}

// lowerable lists the numbers that could be lower, if they are few.
func (s *shrinker) lowerable() (places []place) {
	for slot, c := range s.Columns {
		for i, cell := range c.Cells {
			if c.Var.Role != format.RoleOption && !cell.Value.Equal(simplestValue(c.Var)) {
				if places = append(places, place{slot, i}); len(places) > fewValues {
					return nil
				}
			}
		}
	}
	return places
}

// step moves a value some way toward its plainest.
func (s *shrinker) step(p place, by int) {
	cell := s.cell(p)
	s.Set(cell, cell.Value.Sub(bigint.Of(by*cell.Value.Cmp(simplestValue(s.Columns[p.slot].Var)))))
}

// lowerPairs finds what fails only while values stay equal, a fixed way apart, or of the same sum or parity.
func (s *shrinker) lowerPairs() {
	const fewEnough = 12
	places := s.lowerable()
	for i, p := range places {
		v := s.Columns[p.slot].Var
		equals := slices.DeleteFunc(slices.Clone(places[i:]), func(q place) bool { return !s.cell(q).Value.Equal(s.cell(p).Value) })
		if len(equals) > 1 {
			s.lowerAll(v, equals)
		}
		for _, q := range places[i+1:] {
			if len(places) > fewEnough && (len(s.Columns[p.slot].Cells) > 1 || len(s.Columns[q.slot].Cells) > 1) {
				continue
			}
			s.lowerAll(v, []place{p, q})
			value := func() bigint.Int { return s.cell(p).Value }
			s.lower(value, simplestValue(v), func(x bigint.Int) []byte {
				s.Set(s.cell(q), s.cell(q).Value.Add(value().Sub(x)))
				s.Set(s.cell(p), x)
				return s.candidate()
			})
		}
	}
}
