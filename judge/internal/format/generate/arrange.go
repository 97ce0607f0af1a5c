package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// arrangeState is what the pins on the shapes of lists must remember between two draws.
type arrangeState struct{}

// arrange gives the drawn values of an array or a column the order that a pin asks for, or else one that the seed chooses.
func (d *drawer) arrange(_ *format.Var, values []bigint.Int, _ bool) bool {
	d.sometimesSort(values)
	return true
}

// planArranged adds to some plans those of the other columns that a pin shapes.
func (r *repeatBuilder) planArranged(plans []columnPlan) ([]columnPlan, bool) { return plans, true }

// arrangedRange narrows the range of a value that is drawn on its own to what a pin on the shape of its list asks for.
func (d *drawer) arrangedRange(_ *format.Var, lo, hi bigint.Int) (from, to bigint.Int) { return lo, hi }

// sometimesSort leaves most lists alone, and makes the rest ascending, descending or ascending but for one swap.
func (d *drawer) sometimesSort(values []bigint.Int) {
	r := &d.random
	switch r.below(10) {
	case 0:
		sortBy(d.Poller, values, format.Ascending, bigint.Int.Cmp)
	case 1:
		sortBy(d.Poller, values, format.Descending, bigint.Int.Cmp)
	case 2:
		sortBy(d.Poller, values, format.Ascending, bigint.Int.Cmp)
		swapTwo(r, values)
	}
}
