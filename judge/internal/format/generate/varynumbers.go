package generate

import (
	"math/big"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// varyColumn changes one value of a variable, or all of them. The values may leave their bounds, since FromDraft
// brings each back to the nearest.
func (v varier) varyColumn(c edit.Column) {
	if len(c.Cells) > 1 && !c.Var.IsSize && v.random.OneIn(3) {
		v.varyAllValues(c)
		return
	}
	cell := c.Cells[v.place(len(c.Cells))]
	value := v.newValue(c, cell.Value)
	if c.Var.IsSize {
		const mostGrowth = 64 // More would make the input large.
		value = bigint.Min(value, cell.Value.Plus(mostGrowth))
	}
	v.Set(cell, value)
}

// varyAllValues gives all the values of a variable some pattern.
func (v varier) varyAllValues(c edit.Column) {
	r := v.random
	values := valuesOf(c)
	chosen := v.newValue(c, rng.Pick(r, values))
	replaceIf := func(test func(x bigint.Int) bool) {
		for i, x := range values {
			if test(x) {
				values[i] = chosen
			}
		}
	}
	switch r.Below(8) {
	case 0:
		slices.SortFunc(values, bigint.Int.Cmp)
	case 1:
		slices.Reverse(values)
	case 2:
		replaceIf(func(bigint.Int) bool { return true })
	case 3:
		replaceIf(func(bigint.Int) bool { return r.OneIn(2) })
	case 4:
		replaceIf(rng.Pick(r, values).Equal)
	case 5:
		replaceIf(chosen.Less)
	case 6:
		shift := chosen.Sub(rng.Pick(r, values))
		values = lists.Map(values, shift.Add)
	default: // One value stands out from the rest.
		odd := rng.Pick(r, values)
		replaceIf(func(bigint.Int) bool { return true })
		values[v.place(len(values))] = odd
	}
	for i, cell := range c.Cells {
		v.Set(cell, values[i])
	}
}

func valuesOf(c edit.Column) []bigint.Int {
	return lists.Map(c.Cells, func(cell *format.Node) bigint.Int { return cell.Value })
}

// newValue returns a value to put in place of an old one. It is often one more or less than a value that stands out.
func (v varier) newValue(c edit.Column, old bigint.Int) bigint.Int {
	r := v.random
	value := v.notableValue(c.Var.Span, old)
	if r.OneIn(3) {
		return value.Plus(rng.Pick(r, []int64{-1, 1}))
	}
	return value
}

// notableValue returns a value that is special in itself, or that is related to the old value or to others.
func (v varier) notableValue(span format.Span, old bigint.Int) bigint.Int {
	r := v.random
	lo, hi := span.Lo, bigint.Max(span.Lo, span.Hi)
	if !span.Known {
		lo, hi = old.Plus(-100), old.Plus(100)
	}
	other := v.otherValue()
	switch r.Below(14) {
	case 0, 1, 2:
		return other
	case 3:
		return old.Add(other)
	case 4:
		return old.Sub(other)
	case 5:
		return other.Mul(bigint.Of(2 + r.Below(3)))
	case 6:
		return v.combineValues(other, v.otherValue())
	case 7: // The nearest multiple below is as large as the old value, so it fits the bounds.
		return old.Sub(old.Mod(bigint.Max(other.Abs(), bigint.Of(2))))
	case 8:
		return rng.Pick(r, []bigint.Int{lo, hi, {}, old.Neg(), other.ShiftRight(1)})
	case 9, 10:
		return v.withOtherDigits(old)
	case 11:
		return v.roundValue(r.AnyMagnitude(lo, hi))
	case 12:
		return r.AnyMagnitude(lo, hi)
	}
	return r.Between(lo, hi)
}

// otherValue returns a hint, a value of the input, or the sum, the least or the greatest of a list.
func (v varier) otherValue() bigint.Int {
	r := v.random
	if len(v.hints.Numbers) > 0 && r.OneIn(3) {
		return bigint.Of(rng.Pick(r, v.hints.Numbers))
	}
	values := valuesOf(rng.Pick(r, v.Columns))
	switch r.Below(6) {
	case 0:
		return bigint.Sum(values)
	case 1:
		return slices.MinFunc(values, bigint.Int.Cmp)
	case 2:
		return slices.MaxFunc(values, bigint.Int.Cmp)
	}
	return rng.Pick(r, values)
}

func (v varier) combineValues(a, b bigint.Int) bigint.Int {
	switch v.random.Below(3) {
	case 0:
		return a.Add(b)
	case 1:
		return a.Sub(b)
	}
	return a.Mul(b)
}

// roundValue returns a power of two, a power of ten or a square that is about as large as x.
func (v varier) roundValue(x bigint.Int) bigint.Int {
	magnitude := x.Abs().Big()
	switch v.random.Below(3) {
	case 0:
		return bigint.Of(2).Pow(int64(magnitude.BitLen()))
	case 1:
		return bigint.PowerOfTen(len(magnitude.String()) - 1)
	}
	return bigint.FromBig(new(big.Int).Sqrt(magnitude)).Pow(2)
}

// withOtherDigits edits the decimal digits of a number as a string.
func (v varier) withOtherDigits(x bigint.Int) bigint.Int {
	const allDigits = "0123456789"
	digits := []byte(x.Abs().String())
	if v.random.OneIn(4) {
		digits = append(digits, rng.Pick(v.random, digits))
	}
	v.editChars(digits, []byte(allDigits))
	changed := bigint.Parse(string(digits))
	if x.Sign() < 0 {
		return changed.Neg()
	}
	return changed
}
