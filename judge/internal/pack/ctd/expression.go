package ctd

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// expression computes a value.
type expression func(*machine) value

// test computes a condition.
type test func(*machine) bool

func (c *compiler) slot(name string) int {
	if _, known := c.slots[name]; !known {
		c.slots[name] = len(c.variables)
		c.variables = append(c.variables, name)
	}
	return c.slots[name]
}

// reference compiles a variable with its indices. It returns nil for nil.
func (c *compiler) reference(e *syntax.Expr) *reference {
	if e == nil {
		return nil
	}
	r := &reference{slot: c.slot(e.Name)}
	if len(e.Args) > 0 {
		r.indices = lists.Map(e.Args, c.expression)
	}
	return r
}

func literal(v value) expression { return func(*machine) value { return v } }

func (c *compiler) expression(e *syntax.Expr) expression { return c.operand(e).compute }

// operand is a compiled expression, and whether it has the same value in every check.
type operand struct {
	compute  expression
	constant bool
}

func constant(v value) operand { return operand{compute: literal(v), constant: true} }

func (c *compiler) operand(e *syntax.Expr) operand {
	switch e.Op {
	case syntax.Integer:
		return constant(bigInteger(e.Number.Num()))
	case syntax.Float:
		return constant(boxed(kindFloat, e.Number))
	case syntax.Text:
		return constant(textValue(e.Text))
	case syntax.Variable:
		r := c.reference(e)
		c.mentioned = append(c.mentioned, *r)
		return operand{compute: func(m *machine) value { return m.lookUp(r) }}
	case syntax.Length:
		argument := c.expression(e.Args[0])
		return operand{compute: func(m *machine) value { return integer(int64(len(m.math.text(argument(m))))) }}
	case syntax.Negate:
		return c.binary('-', constant(integer(0)), c.operand(e.Args[0]))
	}
	return c.binary(e.Op[0], c.operand(e.Args[0]), c.operand(e.Args[1]))
}

// binary applies an operator to two operands. A constant such as 10^9 is computed once in each check, when it is first needed.
func (c *compiler) binary(operator byte, x, y operand) operand {
	left, right := x.compute, y.compute
	compute := func(m *machine) value { return m.math.compute(operator, left(m), right(m)) }
	if !x.constant || !y.constant {
		return operand{compute: compute}
	}
	slot := c.constants
	c.constants++
	return operand{constant: true, compute: func(m *machine) value {
		if m.constants[slot].kind == kindUnset {
			m.constants[slot] = compute(m)
		}
		return m.constants[slot]
	}}
}

func (c *compiler) test(e *syntax.Expr) test {
	switch e.Op {
	case syntax.And:
		left, right := c.test(e.Args[0]), c.test(e.Args[1])
		return func(m *machine) bool { return left(m) && right(m) }
	case syntax.Or:
		left, right := c.test(e.Args[0]), c.test(e.Args[1])
		return func(m *machine) bool { return left(m) || right(m) }
	case syntax.Not:
		inner := c.test(e.Args[0])
		return func(m *machine) bool { return !inner(m) }
	case syntax.IsEOF:
		return func(m *machine) bool { return m.in.atEnd() }
	case syntax.Match:
		chars := c.expression(e.Args[0])
		return func(m *machine) bool {
			return strings.IndexByte(m.math.text(chars(m)), m.in.peek()) >= 0 && !m.in.atEnd()
		}
	case syntax.Unique:
		slots := lists.Map(e.Args, func(array *syntax.Expr) int { return c.slot(array.Name) })
		return func(m *machine) bool { return m.vars.unique(slots) }
	case syntax.InArray:
		wanted, slot := c.expression(e.Args[0]), c.slot(e.Args[1].Name)
		return func(m *machine) bool { return m.vars.inArray(wanted(m), slot) }
	}
	return c.comparison(e)
}

func (c *compiler) comparison(e *syntax.Expr) test {
	left, right := c.expression(e.Args[0]), c.expression(e.Args[1])
	// The results are those for a left side that is less, equal and greater.
	results := [3]bool{e.Op[0] == '<', strings.HasSuffix(string(e.Op), "="), e.Op[0] == '>'}
	if e.Op == "!=" {
		results = [3]bool{true, false, true}
	}
	return func(m *machine) bool { return results[1+m.math.compare(left(m), right(m))] }
}
