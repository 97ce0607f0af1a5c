package solve

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// Derive gives a guide to each variable that a condition constrains and to each choice that depends on
// the running state, and describes the runs. It adds variables only to a format that has running state.
func Derive(f *format.Format) {
	d := deriver{format: f, hasState: f.HasState()}
	d.block(f.Body, nil)
}

// deriver walks a format backward. Each of its methods takes the conditions that must
// hold after some part, and returns those that must therefore hold before it.
type deriver struct {
	format   *format.Format
	hasState bool
	run      *format.Run // the innermost one
	// onlyOneKind makes the walk follow one kind of each choice, and store no guides.
	onlyOneKind bool
	kind        int
}

func (d deriver) block(items []format.Item, after conditions) conditions {
	for _, item := range slices.Backward(items) {
		after = d.item(item, after)
	}
	return after
}

func (d deriver) item(item format.Item, after conditions) conditions {
	switch item := item.(type) {
	case *format.Assert:
		return after.prepend(condition{test: item.Condition, assert: item})
	case *format.Tally:
		reached := comparison(format.OpEqual, format.Reference(item.Counter), format.Reference(item.Var))
		return withBounds(item.Var, after.prepend(condition{test: reached, tally: item}))
	case *format.Update:
		return beforeUpdate(item, after)
	case *format.Line:
		return d.line(item, after)
	case *format.Choice:
		return d.choice(item, after)
	case *format.Repeat:
		return d.repeat(item, after)
	}
	return after
}

func (d deriver) line(line *format.Line, after conditions) conditions {
	for _, field := range slices.Backward(line.Fields) {
		switch field := field.(type) {
		case *format.Array:
			after = d.array(field, after)
		case format.Atom:
			v := field.Variable()
			// The checker notes columns only on the lines whose values a condition uses.
			line.Located = line.Located || after.use(v)
			after = d.value(v, after)
		}
	}
	return after
}

func (d deriver) value(v *format.Var, after conditions) conditions {
	if !d.onlyOneKind {
		v.Guide = after.guideFor(v)
	}
	after = withBounds(v, after)
	if mayBeEmpty(v) {
		return after.with(atMost(v.Min, v.Max), required)
	}
	return after
}

// withBounds adds the bounds of a variable that the conditions use, as far as its Span does not give them.
func withBounds(v *format.Var, all conditions) conditions {
	if !all.use(v) {
		return all
	}
	if v.Min.Op != format.OpConst || !v.Span.Known {
		all = all.with(atMost(v.Min, format.Reference(v)), bound)
	}
	if v.Max.Op != format.OpConst || !v.Span.Known {
		all = all.with(atMost(format.Reference(v), v.Max), bound)
	}
	return all
}

// mayBeEmpty reports whether earlier values can leave a variable no value at all.
func mayBeEmpty(v *format.Var) bool {
	lo, hi := v.Min.Span(), v.Max.Span()
	if v.Fixed() || lo.Known && hi.Known && !hi.Lo.Less(lo.Hi) {
		return false
	}
	// In [l in 1..n, r in l..n], the range of r always holds l.
	followsEarlier := v.Min.Op == format.OpVar && v.Min.Var.Role != format.RoleState && v.Min.Var.Max.Source == v.Max.Source
	return !followsEarlier || v.Max.UsesState()
}

func (d deriver) choice(c *format.Choice, after conditions) conditions {
	if d.onlyOneKind {
		return d.block(c.Kinds[d.kind%len(c.Kinds)], after)
	}
	c.Run = d.run
	for _, kind := range c.Kinds {
		afterKind := after
		for _, test := range suggestions(c, kind) {
			afterKind = afterKind.with(test, suggested)
		}
		before := d.block(kind, afterKind)
		if d.hasState {
			c.Guides = append(c.Guides, before.guideFrom(c.Kind.Slot))
		}
	}
	return after.without(format.ChangedBy([]format.Item{c}))
}
