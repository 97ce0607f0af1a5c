package syntax

import (
	"sort"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// maxCounted is more than the number of elements of any array that can be generated.
const maxCounted = 1 << 26

// implySizes tells the generator which lengths and sums can work for an array that is distinct or has a sum.
func (p *arrayParser) implySizes() {
	a := p.array
	s, isString := a.Element.(*format.String)
	switch {
	case p.failed || a.Index != nil:
	case isString && a.Distinct:
		p.implyStringCount(s)
	case a.Sum != nil:
		p.implySumAndCount()
	}
}

// imply is implyBounds for a size or a sum of the array, which may be one that format version 1 could declare.
func (p *arrayParser) imply(count, floor, ceiling *format.Expr) {
	if p.array.HasNewElements() {
		implyBounds(count, floor, ceiling)
	} else {
		implyDirectBounds(count, floor, ceiling)
	}
}

// implyStringCount bounds the number of distinct strings by how many there are, and by how many fit the sum of lengths.
func (p *arrayParser) implyStringCount(s *format.String) {
	lengths := s.Length.Span
	if !lengths.Known || s.Chars == "" || lengths.Lo.Saturated() > maxCounted {
		return
	}
	room := int64(maxCounted) * maxCounted
	if sum := p.array.Sum; sum != nil && sum.Span.Known {
		room = min(room, sum.Span.Hi.Saturated())
	}
	const maxLengths = 1 << 15 // that are counted before the bound is given up
	count := int64(0)
	for length := max(lengths.Lo.Int64(), 1); length <= lengths.Hi.Saturated() && length <= room; length++ {
		taken := min(s.CountOfLength(length, maxCounted), room/length)
		count += taken
		room -= taken * length
		if count >= maxCounted || length > lengths.Lo.Int64()+maxLengths {
			return
		}
	}
	p.imply(p.cells, nil, format.Integer(count))
}

// implySumAndCount bounds the sum by the number of elements, and that number by the sum.
func (p *arrayParser) implySumAndCount() {
	a := p.array
	v := a.Element.Variable()
	step := bigint.Int{} // between neighbours, when the elements are as close as they can be
	if a.Distinct {
		step = bigint.Of(1)
		if v.Domain != nil {
			step = v.Domain.Widest.Step
		}
	}
	// n elements that are packed against a bound add up to n times that bound, give or take this.
	spread := func(n *format.Expr) *format.Expr {
		pairs := format.Binary(format.OpDiv, format.Binary(format.OpMul, n, format.Offset(n, -1)), format.Integer(2))
		return format.Binary(format.OpMul, pairs, format.Constant(step))
	}
	least := func(n, lo *format.Expr) *format.Expr {
		return format.Binary(format.OpAdd, format.Binary(format.OpMul, n, lo), spread(n))
	}
	most := func(n, hi *format.Expr) *format.Expr {
		return format.Binary(format.OpSub, format.Binary(format.OpMul, n, hi), spread(n))
	}
	a.Sum.DirectFloors = append(a.Sum.DirectFloors, least(p.cells, v.Min))
	a.Sum.DirectCeilings = append(a.Sum.DirectCeilings, most(p.cells, v.Max))
	p.imply(a.Sum.Max, least(p.cells, v.Min), nil)
	p.imply(a.Sum.Min, nil, most(p.cells, v.Max))
	if !v.Span.Known || !a.Sum.Span.Known || v.Span.Lo.Sign() < 0 {
		return
	}
	// With no negative element, both the least and the greatest sum rise with the number of elements.
	limit := maxCounted
	if a.Distinct {
		limit = int(min(v.Span.Hi.Sub(v.Span.Lo).Div(step).Plus(2).Saturated(), maxCounted))
	}
	tooMany := sort.Search(limit, func(n int) bool {
		return a.Sum.Span.Hi.Less(least(format.Integer(n), format.Constant(v.Span.Lo)).Value)
	})
	enough := sort.Search(limit, func(n int) bool {
		return !most(format.Integer(n), format.Constant(v.Span.Hi)).Value.Less(a.Sum.Span.Lo)
	})
	if tooMany < maxCounted {
		p.imply(p.cells, nil, format.Integer(tooMany-1))
	}
	p.imply(p.cells, format.Integer(enough), nil)
}
