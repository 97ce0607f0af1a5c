package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// style returns a random number that stays the same for a variable and a purpose all through an attempt.
func (d *drawer) style(v *format.Var, purpose uint64) uint64 {
	r := rng.At(d.styleSeed + uint64(v.Slot)<<8 + purpose)
	return r.Next() >> 1
}

// styled draws an element of a list, in the style that the list has in this attempt.
func (d *drawer) styled(v *format.Var, lo, hi bigint.Int) bigint.Int {
	const styles, uniform = 20, 19
	r := &d.random
	if d.retries > 0 || d.distinctNeeded > 0 && !r.OneIn(8) {
		return r.Between(lo, hi)
	}
	oneOfFew := func(n int) bigint.Int {
		fixed := rng.At(d.style(v, uint64(2+r.Below(n))))
		return fixed.BoundaryBiased(lo, hi)
	}
	style := d.style(v, 0) % styles
	if v.Role == format.RoleOption && r.OneIn(8) {
		style = uniform // A list with one kind of query seldom makes a program print anything.
	}
	switch style {
	case 0:
		return lo
	case 1, 2:
		return hi
	case 3:
		return oneOfFew(1)
	case 4, 5:
		return oneOfFew(3)
	case 6:
		return [...]bigint.Int{lo, hi}[r.Below(2)]
	case 7: // the top sixteenth
		return r.Between(hi.Sub(hi.Sub(lo).ShiftRight(4)), hi)
	case 8:
		return r.AnyMagnitude(lo, hi)
	case 9, 10:
		return r.BoundaryBiased(lo, hi)
	}
	return r.Between(lo, hi)
}

// drawList draws n values of a variable whose bounds are the same for all of them.
func (d *drawer) drawList(v *format.Var, n int, distinct bool) ([]bigint.Int, bool) {
	if n == 0 {
		return nil, true
	}
	lo, hi, ok := d.allowedRange(v)
	if !ok {
		return nil, false
	}
	values := make([]bigint.Int, n)
	if d.hasDomain(v) {
		return values, d.fillFromDomain(v, values, lo, hi, distinct) && d.arrange(v, values, distinct)
	}
	if distinct {
		if d.pins[v.Slot].atBound() {
			// Only one value can be at the bound, so the others go beside it.
			lo = bigint.Max(d.Eval(v.Min), lo.Plus(int64(1-n)))
			hi = bigint.Min(d.Eval(v.Max), hi.Plus(int64(n-1)))
		}
		if hi.Sub(lo).Less(bigint.Of(n - 1)) {
			return nil, d.fail(v.Pos, "there were not enough distinct values of %s", v.Name)
		}
		from, to := d.scaledRange(v, lo, hi, int64(n))
		d.sequences().FillDistinct(values, from, to)
	} else {
		from, to := d.scaledRange(v, lo, hi, 0)
		for i := range values {
			d.Poller.Step()
			values[i] = d.styled(v, from, to)
		}
		if v.IsSize {
			d.largestSize = max(d.largestSize, to.Sub(lo).Saturated())
		}
	}
	return values, d.arrange(v, values, distinct)
}

// sequences returns the maker of lists that draws on the drawer's random numbers.
func (d *drawer) sequences() sequence.Maker {
	return sequence.Maker{Poller: d.Poller, Random: &d.random}
}
