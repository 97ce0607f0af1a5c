package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

func (b *builder) repeat(r *format.Repeat, model *format.Node) bool {
	count, ok := b.repetitionCount(r, model)
	if !ok || !b.fits(r.Pos, count, 1, 1) {
		return false
	}
	defer b.enterList()()
	plans, ok := b.planColumns(r, count, model)
	if !ok {
		return false
	}
	defer func() {
		for _, plan := range plans {
			b.planned[plan.slot] = nil
		}
	}()
	budgets := b.openBudgets(r, b.random.below(2))
	b.budgets = append(b.budgets, budgets...)
	b.StartColumns(r)
	if len(r.Distinct) > 0 {
		b.distinctNeeded = int64(count)
	}
	var rows seen.Values
	for i := range count {
		for _, plan := range plans {
			b.planned[plan.slot] = &plan.values[i]
		}
		b.pastFirst = i > 0
		b.shareBudgets(budgets, int64(count-i), int64(count-i))
		if !b.distinctRepetition(r, i, budgets, &rows, model.Child(i)) {
			return false
		}
		spend(budgets)
		b.KeepColumns(r)
	}
	if r.Count == nil && !r.ToEOF {
		b.out = append(append(b.out, r.Until...), '\n')
	}
	return b.totalsHold(budgets)
}

func (b *builder) repetitionCount(r *format.Repeat, model *format.Node) (int, bool) {
	switch {
	case r.Count != nil:
		return b.size(r.Pos, r.Count)
	case model != nil:
		return len(model.Children), true
	}
	if _, ok := b.draw(r.Times, nil); !ok {
		return 0, false
	}
	return b.size(r.Pos, format.Reference(r.Times))
}

// distinctRepetition writes one repetition that differs from the earlier ones, if it has to.
func (b *builder) distinctRepetition(r *format.Repeat, i int, budgets []*budget, rows *seen.Values, model *format.Node) bool {
	const mostTries = 300
	start := len(b.out)
	for b.retries = 0; b.retries < mostTries; b.retries++ {
		switch {
		case !b.repetition(r, int64(i), budgets, model):
			if b.failure.tooLarge || b.retries > mostTries/10 {
				return false
			}
		case len(r.Distinct) == 0:
			return true
		default:
			if _, repeated := rows.Text(b.RowKey(r.Distinct), 0); !repeated {
				return true
			}
			b.fail(r.Pos, "there were not enough distinct lines", "")
		}
		if b.discard(start); model != nil || b.waste > b.allowedWaste+32*len(b.out) {
			break
		}
	}
	return false
}

func (b *builder) repetition(r *format.Repeat, done int64, budgets []*budget, model *format.Node) bool {
	start := len(b.out)
	b.Values[r.Index.Slot] = bigint.Of(done + 1)
	if !b.block(r.Body, model) {
		return false
	}
	text := b.out[start:]
	if len(text) == 0 {
		b.waste += failureWaste
	}
	if len(b.out) > b.limit || len(text) == 0 && b.waste > maxWaste {
		return b.tooLarge(r.Pos)
	}
	if n := len(r.Until); r.Count == nil && (len(text) == 0 || !r.ToEOF && len(text) > n && text[n] == '\n' && string(text[:n]) == r.Until) {
		return b.fail(r.Pos, "the lines could not be told from %s", r.Ending())
	}
	return b.withinBudgets(budgets)
}

// columnPlan holds the values of a column that had to be chosen together.
type columnPlan struct {
	slot   int
	values []bigint.Int
}

func (b *builder) planColumns(r *format.Repeat, count int, model *format.Node) ([]columnPlan, bool) {
	if r.Graph != nil {
		return b.planEdges(r, count, model)
	}
	var plans []columnPlan
	for _, v := range r.Columns {
		distinct := len(r.Distinct) == 1 && r.Distinct[0] == v && r.SharesBounds(v)
		if model != nil || !distinct && v != r.Sorted {
			continue
		}
		// Equal values of the sorted column would use up the distinct lines.
		distinct = distinct || slices.Contains(r.Distinct, v) && bigint.Of(count).Less(b.Eval(v.Max).Sub(b.Eval(v.Min))) && b.random.oneIn(2)
		values, ok := b.numbers(v, count, distinct)
		if !ok {
			return nil, false
		}
		if v == r.Sorted {
			sortBy(values, r.Order, bigint.Int.Cmp)
		}
		plans = append(plans, columnPlan{v.Slot, values})
	}
	return plans, true
}
