package toformat

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// tidy replaces counters and assertions by the keys that say the same, which read better and steer the generator.
func (d *document) tidy() {
	eachLoop(d.items, func(l *loop) {
		for _, u := range l.updates() {
			d.sayAsOrder(l, u)
		}
	})
	d.editLists(func(items []item) []item {
		for _, l := range loopsIn(items) {
			for _, u := range l.updates() {
				d.sayAsSum(l, u, items)
			}
		}
		return items
	})
	d.editLists(func(items []item) []item {
		return slices.DeleteFunc(items, func(it item) bool {
			a, isAssertion := it.(*assertion)
			return isAssertion && a.condition.is(opTrue)
		})
	})
	d.removeUnused()
	eachLoop(d.items, (*loop).sayAsDiagonal)
	uses := usesIn(d.items...)
	d.editLists(func(items []item) []item {
		return lists.Map(items, func(it item) item { return asGraph(it, uses) })
	})
	d.removeUnused()
}

// itemsOf returns those of some items that have one type.
func itemsOf[T item](items []item) (found []T) {
	for _, it := range items {
		if wanted, ok := it.(T); ok {
			found = append(found, wanted)
		}
	}
	return found
}

func (l *loop) updates() []*update { return itemsOf[*update](l.body) }

// loopsIn returns the repeats among some items, and the arrays on their lines.
func loopsIn(items []item) []*loop {
	loops := itemsOf[*loop](items)
	for _, row := range itemsOf[*line](items) {
		for _, p := range slices.Concat(row.fields...) {
			if p.array != nil {
				loops = append(loops, p.array)
			}
		}
	}
	return loops
}

// sayAsOrder makes a loop sorted, if a counter holds its previous value only to bound the next one.
func (d *document) sayAsOrder(l *loop, u *update) {
	base, step := splitOffset(u.value)
	v, previous := base.asVariable(), u.target
	if previous.role != counter || !l.hasColumn(v) || l.sorted != nil || usesIn(d.items...)[previous] != 1 || !l.isFixed(v.high) {
		return
	}
	mayBeStrict := l.distinct == nil || slices.Contains(l.distinct, v)
	setOrder := func(isStrict bool) {
		l.sorted = v
		if isStrict {
			l.distinct = []*variable{v}
		}
	}

	low, offset := splitOffset(v.low)
	if low.asVariable() == previous {
		gap := step + offset
		if gap == 0 || gap == 1 && !v.isFloat && mayBeStrict {
			v.low = plus(previous.first, offset)
			setOrder(gap == 1)
		}
		return
	}
	if step != 0 || !l.isFixed(v.low) {
		return
	}
	for _, a := range itemsOf[*assertion](l.body) {
		op := l.orderIn(a.condition, v, previous)
		isStrict := len(op) == 1
		if op != "" && (mayBeStrict || !isStrict) {
			a.condition = truth(true)
			l.descending = op[0] == '<'
			setOrder(isStrict)
			return
		}
	}
}

// orderIn returns how a condition compares a value with the previous one, if it says nothing of the first round, or "".
func (l *loop) orderIn(condition *term, v, previous *variable) string {
	isFirst := apply("==", reference(l.index), integer(1))
	skipsFirst := condition.is("or") && same(condition.args[0], isFirst)
	if skipsFirst {
		condition = condition.args[1]
	}
	if !isComparison(condition) || condition.is("==") || condition.is("!=") {
		return ""
	}
	op, a, b := condition.op, condition.args[0].variable, condition.args[1].variable
	if a == previous {
		op, a, b = mirrored(op), b, a
	}
	if a != v || b != previous || !skipsFirst && !v.span.always(op, spanOf(previous.first)) {
		return ""
	}
	return op
}

// sayAsSum gives a loop a bound on a sum or on its count, if a counter adds that up only for assertions among its siblings.
func (d *document) sayAsSum(l *loop, u *update, siblings []item) {
	total := u.target
	added := addedTo(total, u.value)
	assertions := lists.Filter(itemsOf[*assertion](siblings), func(a *assertion) bool {
		return isComparison(a.condition) && a.condition.args[0].variable == total && l.isFixed(a.condition.args[1])
	})
	if added == nil || !total.first.equals(0) || usesIn(d.items...)[total] != 1+len(assertions) {
		return
	}
	for _, a := range assertions {
		op, limit := a.condition.op, a.condition.args[1]
		if l.element != nil && added.variable == l.element {
			a.condition = apply(op, apply("sum", added), limit)
			continue
		}
		if op == "<" && !added.isFloat && !limit.isFloat {
			op, limit = "<=", plus(limit, -1)
		}
		if op == ">" && !limit.isFloat {
			op, limit = ">=", plus(limit, 1)
		}
		isSaid := l.boundSum(added, op, limit)
		if isSaid {
			a.condition = truth(true)
		}
	}
}

// addedTo returns what a value adds to a counter, or nil if it is no such sum.
func addedTo(total *variable, value *term) *term {
	if !value.is("+") {
		return nil
	}
	for i, arg := range value.args {
		if other := value.args[1-i]; arg.variable == total && !other.mentions(total) {
			return other
		}
	}
	return nil
}

// boundSum makes a repeat compare the sum of a term with a limit, and reports whether it has a key for that.
func (l *loop) boundSum(added *term, op string, limit *term) bool {
	isCount := added.equals(1) && l.count == nil
	isOfValues := true
	added.eachVariable(func(v *variable) { isOfValues = isOfValues && (l.hasColumn(v) || l.isFixed(reference(v))) })
	isRepeated := slices.ContainsFunc(l.sums, func(s boundedSum) bool { return same(s.of, added) })
	switch {
	case isCount && op == "<=" && l.most == nil:
		l.most = limit
	case isCount && op == ">=" && l.least == nil:
		l.least = limit
	case !isCount && op == "<=" && l.element == nil && isOfValues && !isRepeated && spanOf(added).isAtLeast(0):
		l.sums = append(l.sums, boundedSum{of: added, most: limit})
	default:
		return false
	}
	return true
}
