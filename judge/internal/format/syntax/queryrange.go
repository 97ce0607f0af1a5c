package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// declareRanges lets pins shape each pair of numbers on a line of which the second cannot be below the first.
func (p *parser) declareRanges(line *format.Line, after []format.Item, _ format.Arrangement) {
	free := map[*format.Var]bool{} // the numbers of the line that may yet be an end of a range
	var numbers []*format.Var
	for _, field := range line.Fields {
		number, ok := field.(*format.Number)
		if ok && number.Var.Arrangement != nil && number.Var.Domain == nil {
			free[number.Var] = true
			numbers = append(numbers, number.Var)
		}
	}
	declare := func(r format.Range) {
		if !free[r.Left] || !free[r.Right] || r.Left.Slot >= r.Right.Slot {
			return
		}
		r.FollowsState = r.Left.FollowsState() || r.Right.FollowsState()
		if r.FollowsState || hasFixedLimits(r) {
			free[r.Left], free[r.Right] = false, false
			p.declareRange(&r)
		}
	}
	for _, item := range after {
		if assert, ok := item.(*format.Assert); ok {
			eachComparison(assert.Condition, declare)
		}
	}
	for _, right := range numbers {
		left, gap := right.Min.Linear()
		declare(format.Range{Left: left, Right: right, Gap: gap})
	}
}

// eachComparison visits each part of a condition that must hold and has the form l <= r or l < r.
func eachComparison(condition *format.Expr, visit func(format.Range)) {
	for _, e := range conjuncts(condition) {
		if e.Op != format.OpAtMost && e.Op != format.OpLess {
			continue
		}
		left, leftPlus := e.Args[0].Linear()
		right, rightPlus := e.Args[1].Linear()
		gap := leftPlus - rightPlus
		if e.Op == format.OpLess {
			gap++
		}
		visit(format.Range{Left: left, Right: right, Gap: gap})
	}
}

// hasFixedLimits reports whether all the ranges of a list lie between the same limits.
func hasFixedLimits(r format.Range) bool {
	start := r.Left
	if index := r.Left.Arrangement.Index; index != nil {
		start = index
	}
	below, plus := r.Right.Min.Linear()
	startsAtLeft := below == r.Left && plus <= r.Gap
	return r.Gap >= 0 && r.Left.Places == r.Right.Places &&
		isShared(r.Left.Min, start) && isShared(r.Left.Max, start) &&
		isShared(r.Right.Max, start) && (startsAtLeft || isShared(r.Right.Min, start))
}

func (p *parser) declareRange(r *format.Range) {
	left, right := r.Left, r.Right
	r.Shape = p.addShape(left, format.ShapePin(left.Name+".."+right.Name), []string{
		format.RangesShort, format.RangesLong, format.RangesNested, format.RangesDisjoint, format.RangesPoint,
		format.RangesWhole, format.RangesPrefix, format.RangesSuffix, format.RangesRandom,
	})
	refuseOptions(r.Shape, func(option string) string {
		if option == format.RangesPoint && r.Gap > 0 {
			return left.Name + " is less than " + right.Name
		}
		if r.FollowsState && (option == format.RangesNested || option == format.RangesDisjoint) {
			return "the ranges follow the running state"
		}
		return ""
	})
	for _, end := range []*format.Var{left, right} {
		end.Arrangement.Range = r
		alias := p.addShape(end, format.ShapePin(end.Name), r.Shape.Options)
		alias.Refused = r.Shape.Refused
		alias.AliasOf = r.Shape
	}
	if below, _ := right.Min.Linear(); below != left {
		left.Arrangement.Ties = append(left.Arrangement.Ties, format.Tie{Later: right, Gap: r.Gap})
	}
}
