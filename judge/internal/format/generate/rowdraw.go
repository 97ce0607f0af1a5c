package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// spareDraws is how many draws may give a repeated line, beside an allowance for each line. It lets a small space be filled by chance.
const spareDraws = 1 << 16

// spareDrawsFor returns how many draws may give a repeated line while some lines are drawn.
func spareDrawsFor(lines int) int {
	const perLine = 20
	return perLine*lines + spareDraws
}

// rowDrawer exchanges the reserved rows of a plan for random ones, and draws those that are missing.
type rowDrawer struct {
	*rowPlanner
	taken     rowSet       // the keys of the rows
	slack     []bigint.Int // for each sum, what the rows leave of its limit
	own       []bigint.Int // for each sum, the cost of the row that is being exchanged
	spare     int          // how many more draws the missing rows may take
	boundPins bool         // a column is pinned at min or max
	textBytes int          // in the strings drawn so far
}

// drawRows makes the rows random. With complete set they are so already, but for the columns outside the key.
func (p *rowPlanner) drawRows(complete bool) bool {
	d := rowDrawer{rowPlanner: p, taken: p.newRowSet(p.repeat), spare: spareDrawsFor(p.count), own: make([]bigint.Int, len(p.sums))}
	d.boundPins = slices.ContainsFunc(p.columns, func(v *format.Var) bool { return p.pins[v.Slot].atBound() })
	newKeys := !complete || d.boundPins
	if !newKeys && !p.hasHelpers {
		return true
	}
	for _, row := range p.rows {
		p.load(row)
		d.taken.add()
	}
	p.rows = append(p.rows, make([]row, p.count-len(p.rows))...)
	// The costliest rows go first, since a cheap one can then grow into the place that they leave.
	slices.Reverse(p.rows)
	for _, b := range p.sums {
		slack := b.limit
		for _, row := range p.rows {
			slack = slack.Sub(p.costOf(row, b))
		}
		d.slack = append(d.slack, slack)
	}
	outer := p.budgets
	p.budgets = slices.Concat(outer, p.sums)
	defer func() { p.budgets = outer }()
	for i := range p.rows {
		p.pastFirst = i > 0
		if !d.exchange(i, p.count-i, newKeys) {
			return false
		}
	}
	for i := 0; i < len(p.rows) && d.unfilled(); i++ {
		if !d.exchange(i, 1, true) {
			return false
		}
	}
	return true
}

// unfilled reports whether the rows leave a pinned sum below its pin.
func (d *rowDrawer) unfilled() bool {
	for s, b := range d.sums {
		if b.filling && b.limit.Sub(d.slack[s]).Less(b.target) {
			return true
		}
	}
	return false
}

// exchange tries to put a random row in place i, with the slack of the sums shared among some rows.
// It fails only if the place stays empty or the rows grow too large.
func (d *rowDrawer) exchange(i, sharers int, newKeys bool) bool {
	old := d.rows[i]
	d.share(old, sharers)
	if old.values != nil {
		d.load(old)
		d.taken.remove()
	}
	if !d.drawInPlaceOf(old, newKeys) {
		if old.values == nil || d.failure.tooLarge {
			return false
		}
		d.load(old)
	}
	d.rows[i] = d.current()
	d.taken.add()
	for s, b := range d.sums {
		d.slack[s] = d.slack[s].Add(d.own[s]).Sub(d.Eval(b.Of))
	}
	for _, text := range d.rows[i].texts {
		d.textBytes += len(text)
	}
	return len(d.out)+d.textBytes <= d.limit || d.tooLarge(d.repeat.Pos)
}

// share sets what the row that replaces another may cost.
func (d *rowDrawer) share(old row, sharers int) {
	for s, b := range d.sums {
		d.own[s] = d.costOf(old, b)
		part := d.slack[s].Plus(int64(sharers - 1)).Div(bigint.Of(sharers))
		b.most = d.own[s].Add(d.slack[s])
		b.fair = b.most
		switch {
		case b.filling && !d.boundPins:
			b.fair = d.own[s].Add(part)
			b.most = b.fair
		case !b.greedy:
			b.fair = bigint.Min(b.most, d.own[s].Add(part).Add(part))
		}
	}
}

// drawInPlaceOf gives the columns random values that may replace a row, and reports whether it found any.
func (d *rowDrawer) drawInPlaceOf(old row, newKeys bool) bool {
	if newKeys {
		if d.drawRow(row{}, 0) {
			return true
		}
		d.pastFirst = true
		if d.drawRow(row{}, 1) {
			return true
		}
		// The old row may be the only one at a pinned bound, and then it must stay.
		mayDropPins := !d.boundPins || d.lastKey < 0
		if mayDropPins && d.drawRow(row{}, withoutBoundPins) {
			return true
		}
	}
	if old.values != nil {
		return d.hasHelpers && (d.drawRow(old, 0) || d.drawRow(old, 1))
	}
	for d.spare > 0 && !d.failure.tooLarge {
		d.spare--
		if d.drawRow(row{}, withoutBoundPins) {
			return true
		}
	}
	return false
}

// drawRow draws the columns as after some retries, and reports whether they make a valid new row.
// If keep has values, the key is taken from it.
func (d *rowDrawer) drawRow(keep row, retries int) bool {
	if keep.values != nil {
		d.load(keep)
	}
	for c, v := range d.columns {
		d.Poller.Step()
		var ok bool
		if keep.values != nil && d.isKey[c] {
			ok = d.allows(v, keep.values[c])
		} else {
			d.retries = retries
			ok = d.drawColumn(c)
		}
		if !ok {
			return false
		}
		if !d.holds(c) {
			return d.fail(d.repeat.Pos, "%s did not hold", d.asserts[c][0].Source)
		}
	}
	for s, b := range d.sums {
		cost := d.Eval(b.Of)
		if d.Fault != "" || b.most.Less(cost) || b.filling && cost.Less(d.own[s]) {
			return d.fail(b.Var.Pos, "%s was too great", b.Var.Name)
		}
	}
	if d.lastKey >= 0 && d.taken.has() || d.isClosingLine() {
		return d.fail(d.repeat.Pos, notDistinct, "")
	}
	return true
}

// allows gives a variable a value, and reports whether the values before it allow that one.
func (d *rowDrawer) allows(v *format.Var, x bigint.Int) bool {
	d.pastFirst = true
	d.retries = withoutBoundPins
	lo, hi, ok := d.allowedRange(v)
	if !ok {
		return false
	}
	d.Values[v.Slot], ok = d.nearest(v, x, lo, hi)
	return ok && d.Values[v.Slot].Equal(x)
}

// drawColumn draws the value of column c, with its characters if it is a string of the key.
func (d *rowDrawer) drawColumn(c int) bool {
	v := d.columns[c]
	ok := d.drawUnordered(v)
	if !ok || d.strings[c] == nil {
		return ok
	}
	start := len(d.out)
	ok = d.stringField(d.strings[c], d.Values[v.Slot], nil)
	d.out = d.out[:start]
	return ok
}

// drawUnordered draws a value without regard to a pin on the order of its column, which sorting the rows meets later.
func (d *rowDrawer) drawUnordered(v *format.Var) bool {
	if d.sorted == nil || !d.isShaped(d.sorted) {
		_, ok := d.draw(v, nil)
		return ok
	}
	lo, hi, ok := d.allowedRange(v)
	if ok {
		d.Values[v.Slot], ok = d.choose(v, lo, hi)
	}
	return ok
}
