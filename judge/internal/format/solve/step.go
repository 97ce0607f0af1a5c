package solve

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// quantitiesChangedBy lists the expressions for the counters that some items change, and for the sizes of the sets.
func quantitiesChangedBy(items []format.Item) (quantities []*format.Expr) {
	for _, u := range format.FirstUpdates(items) {
		if u.Set != nil {
			quantities = append(quantities, sizeOf(u.Set))
		} else if u.Value.Type != format.TypeText {
			quantities = append(quantities, format.Reference(u.Target))
		}
	}
	return quantities
}

// step bounds how much something adds to a quantity. Its expressions stay the same all through a loop.
type step struct{ least, most *format.Expr }

// stepUpTo returns the step that adds from 0 to most.
func stepUpTo(most int64) step { return step{format.Integer(0), format.Integer(most)} }

// anyStep bounds nothing: its ends are so far beyond an int64 that adding other steps leaves them there.
func anyStep() step {
	far := bigint.Of(2).Pow(256)
	return step{format.Constant(far.Neg()), format.Constant(far)}
}

func (s step) plus(t step) step {
	return step{format.Binary(format.OpAdd, s.least, t.least), format.Binary(format.OpAdd, s.most, t.most)}
}

func (s step) minus(t step) step {
	return step{format.Binary(format.OpSub, s.least, t.most), format.Binary(format.OpSub, s.most, t.least)}
}

func (s step) or(t step) step {
	return step{format.Binary(format.OpMin, s.least, t.least), format.Binary(format.OpMax, s.most, t.most)}
}

// stepOf bounds how much some items of the loop add to a quantity.
func (l loop) stepOf(quantity *format.Expr, items []format.Item) step {
	total := stepUpTo(0)
	for _, item := range items {
		if !slices.Contains(format.ChangedBy([]format.Item{item}), quantity.Var) {
			continue
		}
		switch item := item.(type) {
		case *format.Update:
			total = total.plus(l.stepOfUpdate(quantity, item))
		case *format.Choice:
			either := l.stepOf(quantity, item.Kinds[0])
			for _, kind := range item.Kinds[1:] {
				either = either.or(l.stepOf(quantity, kind))
			}
			total = total.plus(either)
		default:
			return anyStep()
		}
	}
	return total
}

func (l loop) stepOfUpdate(quantity *format.Expr, u *format.Update) step {
	value := u.Value
	if u.Set != nil {
		value = sizeAfter(u)
	}
	if value == nil {
		return anyStep()
	}
	s := l.stepTo(value, quantity)
	if u.If != nil {
		return s.or(stepUpTo(0))
	}
	return s
}

// stepTo bounds the difference between a new value and the quantity, if the value is the quantity with terms added or taken away.
func (l loop) stepTo(value, quantity *format.Expr) step {
	const depth = 6
	switch {
	case readsOf(quantity)(value):
		return stepUpTo(0)
	case value.Op == format.OpAdd:
		return l.stepTo(value.Args[0], quantity).plus(l.boundsOf(value.Args[1], depth))
	case value.Op == format.OpSub:
		return l.stepTo(value.Args[0], quantity).minus(l.boundsOf(value.Args[1], depth))
	}
	return anyStep()
}

// boundsOf bounds an expression of the loop. It follows the bounds of variables no deeper than given.
func (l loop) boundsOf(e *format.Expr, depth int) step {
	switch {
	case format.LastSlot(e) < l.index.Slot:
		return step{e, e}
	case e.Type == format.TypeCondition:
		return stepUpTo(1)
	case depth == 0: // The span below has to do.
	case e.Op == format.OpVar && e.Var.Role != format.RoleState:
		return step{l.boundsOf(e.Var.Min, depth-1).least, l.boundsOf(e.Var.Max, depth-1).most}
	case e.Op == format.OpAdd:
		return l.boundsOf(e.Args[0], depth-1).plus(l.boundsOf(e.Args[1], depth-1))
	case e.Op == format.OpSub:
		return l.boundsOf(e.Args[0], depth-1).minus(l.boundsOf(e.Args[1], depth-1))
	case e.Op == format.OpIf:
		return l.boundsOf(e.Args[1], depth-1).or(l.boundsOf(e.Args[2], depth-1))
	}
	if span := e.Span(); span.Known {
		return step{format.Constant(span.Lo), format.Constant(span.Hi)}
	}
	return anyStep()
}

// exactSteps lists what one repetition can add to a counter, if each way through some items adds a constant. Otherwise it returns nil.
func (l loop) exactSteps(quantity *format.Expr, items []format.Item) []bigint.Int {
	const most = 64
	steps := []bigint.Int{{}}
	for _, item := range items {
		if !slices.Contains(format.ChangedBy([]format.Item{item}), quantity.Var) {
			continue
		}
		var sums []bigint.Int
		for _, added := range l.exactStepsOfItem(quantity, item) {
			sums = append(sums, lists.Map(steps, added.Add)...)
		}
		if len(sums) == 0 || len(sums) > most {
			return nil
		}
		steps = sums
	}
	return steps
}

func (l loop) exactStepsOfItem(quantity *format.Expr, item format.Item) (steps []bigint.Int) {
	switch item := item.(type) {
	case *format.Update:
		s := l.stepOfUpdate(quantity, item)
		if s.least.Op == format.OpConst && s.most.Op == format.OpConst && s.least.Value.Equal(s.most.Value) {
			return []bigint.Int{s.least.Value}
		}
	case *format.Choice:
		for _, kind := range item.Kinds {
			ofKind := l.exactSteps(quantity, kind)
			if ofKind == nil {
				return nil
			}
			steps = append(steps, ofKind...)
		}
	}
	return steps
}

// remainderOf returns a condition on the sum of that many steps, or nil if there is none. If each
// line pushes or pops one element, for example, an odd number of lines adds an odd number.
func remainderOf(total, repetitions *format.Expr, steps []bigint.Int) *format.Expr {
	var modulus bigint.Int
	for _, s := range steps {
		modulus = bigint.GCD(modulus, s.Sub(steps[0]))
	}
	if modulus.Saturated() < 2 {
		return nil
	}
	beyondFirst := format.Binary(format.OpSub, total, format.Binary(format.OpMul, repetitions, format.Constant(steps[0])))
	return comparison(format.OpEqual, format.Binary(format.OpMod, beyondFirst, format.Constant(modulus)), format.Integer(0))
}

// times returns a product. Most steps are 0 or 1, and leaving the product out then saves time on every line.
func times(repetitions, each *format.Expr) *format.Expr {
	if each.Op == format.OpConst {
		switch each.Value.Saturated() {
		case 0:
			return each
		case 1:
			return repetitions
		}
	}
	return format.Binary(format.OpMul, repetitions, each)
}
