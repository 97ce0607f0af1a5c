package syntax

import "github.com/gavel-judge/gavel/judge/internal/format"

// implyCountBounds tells the generator how a number of cells, from fewest to most, limits the variables
// that say how often characters occur. Format version 1 has such counts, so these are direct bounds.
func implyCountBounds(a *format.Alphabet, fewest, most *format.Expr) {
	var mins, maxes []*format.Expr
	for _, count := range a.Counts {
		mins = append(mins, count.Var.Min)
		maxes = append(maxes, count.Var.Max)
	}
	for i := range a.Counts {
		implyPartOfTotal(mins[i], mins, most, sumAtMost)
		if a.Uncounted == "" {
			implyPartOfTotal(maxes[i], maxes, fewest, sumAtLeast)
		}
	}
}

// sumLimit says whether a total is the most or the least that some parts may add up to.
type sumLimit bool

const (
	sumAtMost  sumLimit = true
	sumAtLeast sumLimit = false
)

// implyPartOfTotal bounds one of some parts, if it is a variable plus a constant, by what the others leave of a total.
// Whatever is not known before that variable is taken to be as favourable as its span allows.
func implyPartOfTotal(part *format.Expr, parts []*format.Expr, total *format.Expr, limit sumLimit) {
	v, _ := part.Linear()
	if v == nil {
		return
	}
	left := valueBefore(v, total, limit == sumAtMost)
	var sharing int // the parts that are this variable
	for _, other := range parts {
		same, plus := other.Linear()
		taken := valueBefore(v, other, limit == sumAtLeast)
		if same == v {
			sharing++
			taken = format.Integer(plus)
		}
		if left == nil || taken == nil {
			return
		}
		left = format.Binary(format.OpSub, left, taken)
	}
	if limit == sumAtMost {
		implyDirectBounds(format.Reference(v), nil, format.Binary(format.OpDiv, left, format.Integer(sharing)))
		return
	}
	roundedUp := format.Binary(format.OpDiv, format.Offset(left, int64(sharing-1)), format.Integer(sharing))
	implyDirectBounds(format.Reference(v), roundedUp, nil)
}

// valueBefore returns an expression itself if its value is known before a variable, and otherwise
// its greatest or its least value. If that is unknown too, it returns nil.
func valueBefore(v *format.Var, e *format.Expr, greatest bool) *format.Expr {
	span := e.Span()
	switch {
	case format.LastSlot(e) < v.Slot:
		return e
	case !span.Known:
		return nil
	case greatest:
		return format.Constant(span.Hi)
	}
	return format.Constant(span.Lo)
}

// limitLengthToCounts tells the generator that a string whose characters are all counted is no longer than the counts allow.
func limitLengthToCounts(s *format.String) {
	if len(s.Counts) == 0 || s.Uncounted != "" {
		return
	}
	most := format.Integer(0)
	for _, count := range s.Counts {
		most = format.Binary(format.OpAdd, most, count.Var.Max)
	}
	s.Length.DirectCeilings = append(s.Length.DirectCeilings, most)
	implyDirectBounds(s.Length.Min, nil, most)
}
