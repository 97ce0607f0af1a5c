package generate

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
)

// repeatBuilder writes the repetitions of one Repeat.
type repeatBuilder struct {
	*builder
	repeat *format.Repeat
	count  int
	model  *format.Node
	totals budgets        // those of this Repeat alone
	rows   rowSet         // the repetitions so far, if they must be distinct
	word   *format.String // nil unless the lines are written by writeWord

	// The rest is set only in direct generation.
	asserted     []*format.Total // the sums that later assertions bound
	planner      *rowPlanner     // nil while the lines are drawn one by one
	spareRepeats int             // how many more lines may be discarded for repeating an earlier one
	maySteer     bool            // the Repeat is outside any list, so that a pin on an earlier value affects it alone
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
	r := repeatBuilder{builder: b, repeat: repeat, count: count, model: model, maySteer: b.direct && !b.inList}
	if model == nil && !b.direct && !b.repairing {
		r.word = onlyWord(repeat)
	}
	if !b.direct || model != nil {
		return r.write()
	}
	return r.writeDirectly()
}

// write makes one try at all the repetitions.
func (r *repeatBuilder) write() bool {
	repeat := r.repeat
	r.rows = r.newRowSet(repeat)
	leave := r.enterList()
	defer leave()
	plans, ok := r.plan()
	if !ok {
		return false
	}
	defer func() {
		for _, plan := range plans {
			r.planned[plan.slot] = nil
		}
	}()
	r.budgets = append(r.budgets, r.totals...)
	r.StartColumns(repeat)
	r.startRun(repeat.Index, r.count)
	if len(repeat.Distinct) > 0 {
		r.distinctNeeded = int64(r.count)
	}
	for i := range r.count {
		for _, plan := range plans {
			r.planned[plan.slot] = &plan.values[i]
		}
		r.pastFirst = i > 0
		r.totals.share(int64(r.count-i), int64(r.count-i))
		if !r.next(i) {
			if r.maySteer {
				r.steerFromDeadEnd(repeat.Index, repeat.CountExpr(), i)
			}
			return false
		}
		r.totals.spend()
		r.KeepColumns(repeat)
	}
	r.out = repeat.AppendClosingLine(r.out)
	if r.direct && r.relaxed && r.onlyMaxUnfilled(r.totals) {
		return true
	}
	return r.totalsHold(r.totals)
}

// plan opens the budgets, and chooses the columns that cannot be drawn line by line.
func (r *repeatBuilder) plan() (plans []columnPlan, ok bool) {
	if r.direct && !r.openDirectBudgets() {
		return nil, false
	}
	if r.planner != nil {
		plans, ok = r.planRows(r.planner)
	} else {
		plans, ok = r.planColumns()
	}
	if ok && r.planner == nil {
		plans, ok = r.planAssertedSums(plans)
	}
	if ok {
		plans, ok = r.planArranged(plans)
	}
	if ok && !r.direct {
		r.totals = r.openBudgets(r.repeat, nil, r.random.Below(2))
	}
	return plans, ok
}

func (b *builder) repetitionCount(r *format.Repeat, model *format.Node) (int, bool) {
	switch {
	case r.Count != nil:
		return b.size(r.Pos, r.Count)
	case model != nil:
		return len(model.Children), true
	}
	_, ok := b.draw(r.Times, nil)
	if !ok {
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
			distinct = r.random.OneIn(2)
		}
		values, ok := r.drawList(v, r.count, distinct)
		if !ok {
			return nil, false
		}
		if v == repeat.Sorted {
			sequence.Sort(r.Poller, values, repeat.Order, bigint.Int.Cmp)
		}
		plans = append(plans, columnPlan{v.Slot, values})
	}
	return plans, true
}

// next writes repetition i, trying again while it fails or repeats an earlier one that it must differ from.
func (r *repeatBuilder) next(i int) bool {
	const maxRetries, maxFailedRetries = 300, 30
	if r.direct && r.model == nil {
		return r.nextDirectly(i)
	}
	start := r.checkpoint()
	model := r.model.Child(i)
	for r.retries = 0; r.retries < maxRetries; r.retries++ {
		ok, isNew := r.tryRepetition(i, model)
		if isNew {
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

// tryRepetition writes repetition i once. It reports whether that succeeded, and whether it differs enough from the earlier ones.
func (r *repeatBuilder) tryRepetition(i int, model *format.Node) (ok, isNew bool) {
	word, written := r.writeWord(i)
	if written {
		return true, r.rows.addText(word) || r.fail(r.repeat.Pos, notDistinct, "")
	}
	ok = r.repetition(r.repeat, int64(i), r.totals, model)
	return ok, ok && r.isDistinct()
}

// notDistinct is the reason why a Repeat fails when it finds no new line.
const notDistinct = "there were not enough distinct lines"

// isDistinct records the repetition just made, and reports whether it differs enough from the earlier ones.
func (r *repeatBuilder) isDistinct() bool {
	if len(r.repeat.Distinct) == 0 || r.planner != nil {
		return true
	}
	if !r.rows.add() {
		return r.fail(r.repeat.Pos, notDistinct, "")
	}
	return true
}

// repetition writes the body of a Repeat once, after done earlier times.
func (b *builder) repetition(r *format.Repeat, done int64, totals budgets, model *format.Node) bool {
	start := len(b.out)
	b.Values[r.Index.Slot] = bigint.Of(done + 1)
	if !b.block(b.bodyWithin(r, totals), model) {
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
