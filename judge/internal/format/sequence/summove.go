package sequence

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// SumMover brings the sum of some values toward a target, where a value can be any number within Bounds.
// It changes Values in place.
type SumMover struct {
	Poller *interrupt.Poller
	Values []bigint.Int
	Bounds format.Interval
	Target bigint.Int
}

// base returns the bound toward which the values must move, and the sum that they would have there.
func (m SumMover) base(total bigint.Int) (bound, sum bigint.Int) {
	bound = m.Bounds.Hi
	if m.Target.Less(total) {
		bound = m.Bounds.Lo
	}
	return bound, bound.Mul(bigint.Of(len(m.Values)))
}

// CanScale reports whether the values are not yet at the bound toward which they must move.
func (m SumMover) CanScale() bool {
	total := bigint.Sum(m.Values)
	_, baseSum := m.base(total)
	return !total.Equal(baseSum)
}

// Scale moves all values toward a bound in proportion. That keeps them alike, where MoveAll alone would leave
// a few with all of the sum.
func (m SumMover) Scale() {
	total := bigint.Sum(m.Values)
	base, baseSum := m.base(total)
	for i, x := range m.Values {
		m.Poller.Step()
		distance := x.Sub(base).Mul(m.Target.Sub(baseSum)).Div(total.Sub(baseSum))
		m.Values[i] = base.Add(distance).Clamp(m.Bounds.Lo, m.Bounds.Hi)
	}
}

// MoveAll lets each value take up as much as it can of what the sum is off by, and reports whether that reached
// the target. It starts with the last value, so that the first can stay at a pinned bound.
func (m SumMover) MoveAll() bool {
	total := bigint.Sum(m.Values)
	for i, x := range slices.Backward(m.Values) {
		m.Poller.Step()
		m.Values[i] = x.Add(m.Target.Sub(total)).Clamp(m.Bounds.Lo, m.Bounds.Hi)
		total = total.Add(m.Values[i].Sub(x))
	}
	return total.Equal(m.Target)
}
