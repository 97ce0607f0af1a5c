package python

import (
	"cmp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (w *writer) assert(a *format.Assert) {
	if !a.Restated {
		message := cmp.Or(a.Message, a.Condition.Source+" does not hold")
		w.line("need(%s, %s)", expression(a.Condition), quote(message))
	}
}

func (w *writer) update(u *format.Update) {
	switch {
	case u.Restated:
	case u.If == nil:
		w.action(u)
	default:
		w.line("if %s:", expression(u.If))
		w.indented(func() { w.action(u) })
	}
}

func (w *writer) action(u *format.Update) {
	target := variable(u.Target)
	switch {
	case u.Action == format.Assign:
		w.line("%s = %s", target, expression(u.Value))
	case u.Action == format.Clear:
		w.include("set.py")
		w.line("%s = Members(%s)", target, boolean(u.Set.Multi))
	case u.Action == format.Remove || u.Action == format.RemoveAll:
		w.line("%s.remove(%s, %s)", target, expression(u.Value), boolean(u.Action == format.RemoveAll))
	case u.Last != nil:
		w.line("%s.add_range(%s, %s, %d)", target, expression(u.Value), expression(u.Last), format.MaxRangeAdded)
	case u.Value.Type == format.TypeList:
		w.line("%s.add_all(%s_list)", target, variable(u.Value.Var))
	default:
		w.line("%s.add(%s)", target, expression(u.Value))
	}
}

// overSet translates an operation on a set, whose arguments are translated already.
func overSet(e *format.Expr, args []string) string {
	methods := map[format.Op]string{
		format.OpIn: "has", format.OpCopies: "count", format.OpSetSize: "size", format.OpSetLeast: "least", format.OpSetGreatest: "greatest",
	}
	return variable(e.Var) + "." + methods[e.Op] + "(" + strings.Join(args, ", ") + ")"
}
