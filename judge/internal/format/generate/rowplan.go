package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// rowPlanner chooses all the rows of a distinct or sorted Repeat before any is written. It first lists enough valid
// rows in order (rowlist.go), which cannot run into a dead end however full their space is. Then it exchanges them
// for random ones, where such are free and the sums allow it (rowdraw.go).
type rowPlanner struct {
	*columnGroup
	repeat     *format.Repeat
	count      int
	strings    []*format.String // for each column, its string if that is part of the key
	isKey      []bool           // for each column, whether it is among those that must be distinct
	lastKey    int
	hasHelpers bool        // some columns are outside the key
	sums       budgets     // those that the columns decide
	sorted     *format.Var // the column that the Repeat or a pin wants in order, or nil
	direction  format.Order
	rows       []row
}

// newRowPlanner returns nil if the Repeat has no such rule, or if its rows depend on their order.
func (r *repeatBuilder) newRowPlanner() *rowPlanner {
	repeat := r.repeat
	members := slices.Clone(repeat.Distinct)
	if repeat.Sorted != nil {
		members = append(members, repeat.Sorted)
	}
	if len(members) == 0 || repeat.Graph != nil || repeat.Points != nil || r.runs[repeat.Index] != nil {
		return nil
	}
	var sums []*format.Expr
	for _, t := range repeat.Totals {
		if t.Scalar && needsOnlyColumns(repeat, t.Of, nil) {
			sums = append(sums, t.Of)
		}
	}
	group := r.groupOf(repeat, members, repeat.Distinct, sums)
	if group == nil {
		return nil
	}
	p := &rowPlanner{columnGroup: group, repeat: repeat, count: r.count, lastKey: -1}
	if !p.findSorted() {
		return nil
	}
	for c, v := range group.columns {
		isKey := slices.Contains(repeat.Distinct, v)
		p.isKey = append(p.isKey, isKey)
		p.strings = append(p.strings, nil)
		if isKey {
			p.lastKey = c
			p.strings[c], _ = repeat.AtomOf(v).(*format.String)
		} else {
			p.hasHelpers = true
		}
	}
	return p
}

// findSorted notes the column to sort by. It reports false if a pin shapes the columns in a way that sorting cannot give.
func (p *rowPlanner) findSorted() bool {
	p.sorted = p.repeat.Sorted
	p.direction = p.repeat.Order
	for _, v := range p.columns {
		if !p.isShaped(v) {
			continue
		}
		direction := format.OrderNamed(p.orderOf(v))
		if p.rangeShapeOf(v) != "" || p.sorted != nil || direction == format.Unsorted {
			return false
		}
		p.sorted = v
		p.direction = direction
	}
	return true
}

// planRows chooses the rows, and returns their values by column. The Repeat's budgets must be open, but not yet in force.
func (r *repeatBuilder) planRows(p *rowPlanner) ([]columnPlan, bool) {
	for _, b := range r.totals {
		used := columnsIn(r.repeat, b.Of)
		if b.Scalar && needsOnlyColumns(r.repeat, b.Of, nil) && len(used) > 0 && slices.Contains(p.columns, used[0]) {
			p.sums = append(p.sums, b)
		}
	}
	outer := r.listState
	defer func() { r.listState = outer }()

	complete := p.reserveRows()
	room := p.room(complete)
	if room < r.count {
		r.waste += failureWaste * r.count
		r.fitCount(room, p.outerLimits(r.repeat))
		if len(p.rows) < r.count {
			return nil, r.fail(r.repeat.Pos, notDistinct, "")
		}
		return nil, r.fail(p.sums[0].Var.Pos, "%s was too great", p.sums[0].Var.Name)
	}
	if !p.drawRows(complete) {
		r.waste += failureWaste * (r.count + spareDraws)
		return nil, false
	}
	p.order()
	plans := make([]columnPlan, len(p.columns))
	for c, v := range p.columns {
		plans[c] = columnPlan{slot: v.Slot, values: make([]bigint.Int, r.count)}
		for i, row := range p.rows {
			r.Poller.Step()
			plans[c].values[i] = row.values[c]
		}
	}
	return plans, true
}

// reserveRows finds a row for as many repetitions as it can, and reports whether it has seen every valid key.
func (p *rowPlanner) reserveRows() (complete bool) {
	if len(p.repeat.Distinct) == 0 {
		p.rows, _ = p.listRows(1)
		p.rows = slices.Repeat(p.rows, p.count)
		return false
	}
	if len(p.sums) > 0 {
		p.rows, complete = p.listRows(p.count)
		return complete
	}
	// With half as many again, either every row is listed or a random one is free one time in three.
	p.rows, complete = p.listRows(p.count + p.count/2 + 64)
	rng.Shuffle(p.Poller, &p.random, p.rows)
	p.rows = p.rows[:min(len(p.rows), p.count)]
	return complete
}

// room returns how many repetitions there can be, up to the count, as far as the reserved rows show.
func (p *rowPlanner) room(complete bool) int {
	room := p.count
	if complete {
		room = len(p.rows)
	}
	for _, b := range p.sums {
		var total bigint.Int
		fitting := 0
		for i, row := range p.rows {
			total = total.Add(p.costOf(row, b))
			if !b.limit.Less(total) {
				fitting = i + 1
			}
		}
		if fitting < len(p.rows) {
			room = min(room, fitting)
		}
	}
	return room
}

// order shuffles the rows, and then sorts them if a column must be in order.
func (p *rowPlanner) order() {
	rng.Shuffle(p.Poller, &p.random, p.rows)
	c := slices.Index(p.columns, p.sorted)
	if c < 0 {
		return
	}
	type placed struct {
		value bigint.Int
		place int
	}
	places := make([]placed, len(p.rows))
	for i, row := range p.rows {
		places[i] = placed{row.values[c], i}
	}
	sequence.Sort(p.Poller, places, p.direction, func(a, b placed) int { return cmp.Or(a.value.Cmp(b.value), a.place-b.place) })
	shuffled := slices.Clone(p.rows)
	for i, from := range places {
		p.rows[i] = shuffled[from.place]
	}
}

// modelOf returns a model of repetition i that holds only its planned strings, or nil if it has none.
func (p *rowPlanner) modelOf(i int) *format.Node {
	if p == nil || p.rows[i].texts == nil {
		return nil
	}
	model := &format.Node{Children: make([]*format.Node, len(p.repeat.Body))}
	for c, s := range p.strings {
		if s == nil {
			continue
		}
		item, field := p.repeat.PlaceOf(s.Length)
		line := cmp.Or(model.Children[item], &format.Node{})
		line.Children = append(line.Children, make([]*format.Node, field+1-len(line.Children))...)
		line.Children[field] = &format.Node{Value: p.rows[i].values[c], Text: p.rows[i].texts[c]}
		model.Children[item] = line
	}
	return model
}
