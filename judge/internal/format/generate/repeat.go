package generate

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// repeatBuilder writes the repetitions of one Repeat.
type repeatBuilder struct {
	*builder
	repeat *format.Repeat
	count  int
	model  *format.Node
	totals budgets     // those of this Repeat alone
	rows   seen.Values // the repetitions so far, if they must be distinct
}

// columnPlan holds the values of a column that had to be chosen together.
type columnPlan struct {
	slot   int
	values []bigint.Int
}

func (b *builder) repeat(repeat *format.Repeat, model *format.Node) bool {
	count, ok := b.repetitionCount(repeat, model)
	if !ok {
		return false
	}
	if !b.fits(count, 1, 1) {
		return b.tooLarge(repeat.Pos)
	}
	leave := b.enterList()
	defer leave()
	r := repeatBuilder{builder: b, repeat: repeat, count: count, model: model}
	plans, ok := r.planColumns()
	if ok {
		plans, ok = r.planArranged(plans)
	}
	if !ok {
		return false
	}
	defer func() {
		for _, plan := range plans {
			b.planned[plan.slot] = nil
		}
	}()
	r.totals = b.openBudgets(repeat, b.random.below(2))
	b.budgets = append(b.budgets, r.totals...)
	b.StartColumns(repeat)
	b.startRun(repeat.Index, count)
	if len(repeat.Distinct) > 0 {
		b.distinctNeeded = int64(count)
	}
	for i := range count {
		for _, plan := range plans {
			b.planned[plan.slot] = &plan.values[i]
		}
		b.pastFirst = i > 0
		r.totals.share(int64(count-i), int64(count-i))
		if !r.next(i) {
			return false
		}
		r.totals.spend()
		b.KeepColumns(repeat)
	}
	b.out = repeat.AppendClosingLine(b.out)
	return b.totalsHold(r.totals)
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

// planColumns chooses beforehand the columns whose rules relate all their values: the ends of edges,
// a sorted column, and a column that is distinct on its own.
func (r *repeatBuilder) planColumns() ([]columnPlan, bool) {
	repeat := r.repeat
	if repeat.Graph != nil {
		return r.planEdges()
	}
	if repeat.Points != nil {
		return r.planPoints()
	}
	if r.model != nil {
		return nil, true
	}
	var plans []columnPlan
	for _, v := range repeat.Columns {
		distinct := len(repeat.Distinct) == 1 && repeat.Distinct[0] == v && repeat.SharesBounds(v)
		if !distinct && v != repeat.Sorted {
			continue
		}
		// Equal values of the sorted column would use up the distinct lines, so it is often made distinct too.
		if !distinct && slices.Contains(repeat.Distinct, v) && bigint.Of(r.count+1).Less(r.ValueCount(v)) {
			distinct = r.random.oneIn(2)
		}
		values, ok := r.drawList(v, r.count, distinct)
		if !ok {
			return nil, false
		}
		if v == repeat.Sorted {
			sortBy(r.Poller, values, repeat.Order, bigint.Int.Cmp)
		}
		plans = append(plans, columnPlan{v.Slot, values})
	}
	return plans, true
}

// next writes repetition i, trying again while it fails or repeats an earlier one that it must differ from.
func (r *repeatBuilder) next(i int) bool {
	const maxRetries, maxFailedRetries = 300, 30
	start := r.checkpoint()
	model := r.model.Child(i)
	for r.retries = 0; r.retries < maxRetries; r.retries++ {
		ok := r.repetition(r.repeat, int64(i), r.totals, model)
		if ok && r.isDistinct() {
			return true
		}
		if !ok && (r.failure.tooLarge || r.retries > maxFailedRetries) {
			return false
		}
		r.discard(start)
		if model != nil || r.wastedTooMuch() {
			return false
		}
	}
	return false
}

// isDistinct records the repetition just made, and reports whether it differs enough from the earlier ones.
func (r *repeatBuilder) isDistinct() bool {
	if len(r.repeat.Distinct) == 0 {
		return true
	}
	_, repeated := r.rows.Text(r.RowKey(r.repeat.Distinct), 0)
	if repeated {
		return r.fail(r.repeat.Pos, "there were not enough distinct lines", "")
	}
	return true
}

// repetition writes the body of a Repeat once, after done earlier times.
func (b *builder) repetition(r *format.Repeat, done int64, totals budgets, model *format.Node) bool {
	start := len(b.out)
	b.Values[r.Index.Slot] = bigint.Of(done + 1)
	if !b.block(r.Body, model) {
		return false
	}
	written := b.out[start:]
	if len(written) == 0 {
		b.waste += failureWaste // The limit on bytes would never stop empty repetitions.
	}
	if len(b.out) > b.limit || len(written) == 0 && b.waste > maxWaste {
		return b.tooLarge(r.Pos)
	}
	if r.Count == nil && looksLikeEnding(r, written) {
		return b.fail(r.Pos, "the lines could not be told from %s", r.Ending())
	}
	return b.withinBudgets(totals)
}

// looksLikeEnding reports whether a reader would take a repetition for the end of a Repeat that has no count.
func looksLikeEnding(r *format.Repeat, written []byte) bool {
	firstLine, _, _ := bytes.Cut(written, []byte("\n"))
	return len(written) == 0 || !r.ToEOF && string(firstLine) == r.Until
}
