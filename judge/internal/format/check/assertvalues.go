package check

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// valuesIn lists the values that a condition depends on, each as NAME = VALUE.
func (c *checker) valuesIn(condition *format.Expr) (values []string) {
	var visit func(e *format.Expr)
	visit = func(e *format.Expr) {
		value := c.describe(e)
		if c.TakeFault() == "" && value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
		// The index of all is left at the value that broke it, but that of count says nothing.
		if e.Op == format.OpCountWhere || e.Op == format.OpAll && c.Holds(e) {
			return
		}
		args := e.Args
		if e.Op == format.OpAll {
			args = args[2:]
		}
		for _, arg := range args {
			visit(arg)
		}
	}
	visit(condition)
	c.TakeFault()
	return values
}

// describe returns NAME = VALUE for a part of a condition that reads the input or the state, and otherwise "".
func (c *checker) describe(e *format.Expr) string {
	functions := map[format.Op]string{
		format.OpSum: "sum", format.OpLeast: "min", format.OpGreatest: "max",
		format.OpSetSize: "len", format.OpSetLeast: "min", format.OpSetGreatest: "max",
	}
	var name string
	switch {
	case e.Op == format.OpVar:
		return e.Var.Name + " = " + e.Var.Show(c.Eval(e))
	case e.Op == format.OpVarText && e.Var.Role != format.RolePosition: // A whole grid is too much to show.
		return ownerName(e.Var) + " = " + format.Quote(c.Text(e))
	case e.Op == format.OpElement:
		name = ownerName(e.Var) + "[" + format.ShortNumber(c.Eval(e.Args[0]).String()) + "]"
	case e.Op == format.OpCopies:
		name = "the count in " + e.Var.Name
	case e.Op == format.OpCountWhere:
		name = "the count"
	case functions[e.Op] != "":
		name = functions[e.Op] + "(" + ownerName(e.Var) + ")"
	default:
		return ""
	}
	number := format.Var{Places: e.Places}
	return name + " = " + number.Show(c.Eval(e))
}
