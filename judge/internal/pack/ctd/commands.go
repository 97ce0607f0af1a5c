package ctd

import (
	"math"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// compiler turns the tree of a script into closures. It gives each variable a slot, so that a check looks up no names.
type compiler struct {
	slots     map[string]int // by the name of the variable
	variables []string       // the names, by slot
	constants int            // how many constant expressions there are so far
	mentioned []reference    // every use of a variable's value so far, for the messages of ASSERT
}

func (c *compiler) block(body []syntax.Command) []command {
	return lists.Map(body, func(node syntax.Command) command {
		return command{line: node.Where().Line, run: c.action(node)}
	})
}

func (c *compiler) action(node syntax.Command) action {
	switch node := node.(type) {
	case *syntax.Blank:
		char := node.Char
		return func(m *machine) { m.in.readByte(char) }
	case *syntax.Number:
		return c.number(node)
	case *syntax.String:
		wanted := c.expression(node.Text)
		return func(m *machine) { m.in.readText(m.math.text(wanted(m))) }
	case *syntax.Regex:
		return c.regex(node)
	case *syntax.Assert:
		return c.assert(node)
	case *syntax.Set:
		return c.set(node)
	case *syntax.Unset:
		return c.unset(node)
	case *syntax.If:
		return c.branch(node)
	case *syntax.Loop:
		return c.loop(node)
	}
	return readEOF
}

func (c *compiler) branch(node *syntax.If) action {
	holds := c.test(node.Test)
	then, otherwise := c.block(node.Then), c.block(node.Else)
	return func(m *machine) {
		if holds(m) {
			m.run(then)
		} else {
			m.run(otherwise)
		}
	}
}

func (c *compiler) loop(node *syntax.Loop) action {
	counter := c.reference(node.Counter)
	count := literal(integer(math.MaxInt64)) // a WHILE has no count
	var holds test                           // and a REP has no test
	if node.Count != nil {
		count = c.expression(node.Count)
	} else {
		holds = c.test(node.Test)
	}
	var separator action
	if node.Separator != nil {
		separator = c.action(node.Separator)
	}
	body := c.block(node.Body)
	return func(m *machine) {
		m.assign(counter, integer(0))
		rounds := m.math.count(count(m), "the number of rounds")
		for i := int64(0); i < rounds && (holds == nil || holds(m)); i++ {
			if i > 0 && separator != nil {
				separator(m)
			}
			m.run(body)
			m.line = node.Line
			m.assign(counter, integer(i+1))
		}
	}
}

func (c *compiler) number(node *syntax.Number) action {
	r := &numberRule{
		low:        c.expression(node.Low),
		high:       c.expression(node.High),
		fixed:      node.Fixed,
		scientific: node.Scientific,
		target:     c.reference(node.Target),
	}
	if node.FewestDecimals != nil {
		r.fewest, r.most = c.expression(node.FewestDecimals), c.expression(node.MostDecimals)
	}
	if node.IsFloat {
		return r.readFloat
	}
	return r.readInteger
}

func (c *compiler) regex(node *syntax.Regex) action {
	source := c.expression(node.Source)
	var compiled pattern
	if node.Pattern != nil {
		compiled = compilePattern(node.Pattern)
	}
	target := c.reference(node.Target)
	return func(m *machine) {
		m.in.readPattern(compiled, m.math.text(source(m)))
		if target != nil {
			m.assign(target, textValue(m.in.lastText()))
		}
	}
}

func (c *compiler) assert(node *syntax.Assert) action {
	mentionedBefore := len(c.mentioned)
	holds := c.test(node.Test)
	mentioned := c.mentioned[mentionedBefore:]
	return func(m *machine) {
		m.vars.whyNotUnique = ""
		if !holds(m) {
			m.in.reject(m.in.lastRead, "expected %s%s", node.Test.Quote(), m.explain(mentioned))
		}
	}
}

func (c *compiler) set(node *syntax.Set) action {
	steps := lists.Map(node.Assignments, func(a syntax.Assignment) action {
		target := c.reference(a.Target)
		compute := c.expression(a.Value)
		return func(m *machine) { m.assign(target, compute(m)) }
	})
	return func(m *machine) {
		for _, step := range steps {
			step(m)
		}
	}
}

func (c *compiler) unset(node *syntax.Unset) action {
	slots := lists.Map(node.Names, c.slot)
	return func(m *machine) {
		for _, slot := range slots {
			m.vars.unset(slot)
		}
	}
}
