package solve

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// beforeUpdate rewrites conditions in terms of the state before an update. It leaves out those that it cannot rewrite.
func beforeUpdate(u *format.Update, after conditions) conditions {
	if u.Action == format.Assign {
		old := format.Reference(u.Target)
		if u.Value.Type == format.TypeText {
			return after.without([]*format.Var{u.Target})
		}
		return after.replaced(readsOf(old), ifUpdated(u, u.Value, old))
	}
	size := sizeOf(u.Set)
	before := conditions(lists.Filter(after, func(c condition) bool { return usesOnlySize(c.test, u.Set) }))
	newSize := sizeAfter(u)
	if newSize == nil {
		return before.without([]*format.Var{u.Target})
	}
	before = before.replaced(readsOf(size), ifUpdated(u, newSize, size))
	if u.Action == format.Remove || u.Action == format.RemoveAll {
		return before.with(lookUp(format.OpIn, u), suggested)
	}
	return before
}

func ifUpdated(u *format.Update, then, otherwise *format.Expr) *format.Expr {
	if u.If == nil {
		return then
	}
	return &format.Expr{Op: format.OpIf, Args: []*format.Expr{u.If, then, otherwise}, Type: format.TypeNumber}
}

// sizeAfter returns the size of a set after an update, or nil if that takes more than one lookup.
func sizeAfter(u *format.Update) *format.Expr {
	size := sizeOf(u.Set)
	switch {
	case u.Action == format.Clear:
		return format.Integer(0)
	case u.Last != nil || u.Value.Type == format.TypeList:
		return nil
	case u.Action == format.Remove:
		return format.Binary(format.OpSub, size, lookUp(format.OpIn, u))
	case u.Action == format.RemoveAll:
		return format.Binary(format.OpSub, size, lookUp(format.OpCopies, u))
	case u.Set.Multi:
		return format.Offset(size, 1)
	}
	return format.Binary(format.OpSub, format.Offset(size, 1), lookUp(format.OpIn, u))
}

func sizeOf(s *format.Set) *format.Expr {
	return &format.Expr{Op: format.OpSetSize, Set: s, Var: s.Var, Type: format.TypeNumber}
}

// lookUp returns an operation on the set and the element of an update.
func lookUp(op format.Op, u *format.Update) *format.Expr {
	e := &format.Expr{Op: op, Set: u.Set, Var: u.Target, Args: []*format.Expr{u.Value}, Type: format.TypeNumber}
	if op == format.OpIn {
		e.Type = format.TypeCondition
	}
	return e
}

// readsOf returns a test for the expressions that read the same counter, or the size of the same set, as a given one.
func readsOf(quantity *format.Expr) func(*format.Expr) bool {
	return func(e *format.Expr) bool { return e.Op == quantity.Op && e.Var == quantity.Var }
}

func usesOnlySize(e *format.Expr, s *format.Set) bool {
	return (e.Set != s || e.Op == format.OpSetSize) && lists.All(e.Args, func(arg *format.Expr) bool { return usesOnlySize(arg, s) })
}
