package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/forecast"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// hopeless reports whether every attempt at some items will fail, unless they are made directly. It draws no random number.
func (g generator) hopeless(items []format.Item) bool {
	if g.direct || len(g.options.Pins) == 0 {
		return false
	}
	// A pin that is not relaxed gives the value that a relaxed one gives, or else fails.
	scratch := newBuilder(g.Poller, g.format, 0)
	scratch.pins = slices.Clone(g.pins)
	scratch.budgets = g.budgets
	scratch.relaxed = true
	attempt := forecast.Attempt{
		Env:        &scratch.Env,
		Pins:       lists.Map(g.pins, forecastPin),
		HasBudgets: len(g.budgets) > 0,
		Range:      scratch.settledRange,
	}
	return attempt.Fails(items)
}

func forecastPin(pin pinned) forecast.Pin {
	return forecast.Pin{
		AtMin: pin.kind == atMin,
		AtMax: pin.kind == atMax,
		Range: format.Span{Lo: pin.lo, Hi: pin.hi, Known: pin.kind == inRange},
	}
}

// settledRange is the function Range of a forecast.Attempt.
func (d *drawer) settledRange(v *format.Var) format.Span {
	for _, b := range d.budgets {
		if slices.Contains(b.DependsOn, v) && (len(b.DependsOn) > 1 || len(b.Of.Vars()) > 1) {
			return format.Span{}
		}
	}
	lo, hi, ok := d.allowedRange(v)
	if !ok {
		return forecast.Empty()
	}
	if d.budgets.fills(v, 1) {
		lo = hi
	}
	return format.Span{Lo: lo, Hi: hi, Known: true}
}
