package check

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// assert tests a condition. Its message points at the line just read, and shows the values involved.
func (c *checker) assert(a *format.Assert) error {
	holds := c.Holds(a.Condition)
	if fault := c.TakeFault(); fault != "" {
		return c.errorOnLine(c.line-1, "%s has no value: %s", a.Condition.Source, fault)
	}
	if holds {
		return nil
	}
	var values []string
	a.Condition.Walk(func(e *format.Expr) {
		var value string
		switch e.Op {
		case format.OpVar:
			value = e.Var.Name + " = " + e.Var.Show(c.Eval(e))
		case format.OpSum:
			value = "sum(" + e.Var.Name + ") = " + e.Var.Show(c.Eval(e))
		default:
			return
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	})
	message := a.Condition.Source + " does not hold"
	if len(values) > 0 {
		message += ": " + strings.Join(values, ", ")
	}
	return c.errorOnLine(c.line-1, "%s", message)
}

// locate notes where the field that comes next starts.
func (c *checker) locate(format.Field) {}
