package check

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func (c *checker) choice(choice *format.Choice, into *format.Node) error {
	kind, ok := c.option(choice.Kind)
	if !ok {
		return c.expected("a line that starts with " + oneOf(choice.Kind))
	}
	c.kindLine = c.line
	into.SetValue(bigint.Of(kind))
	return c.block(choice.Kinds[kind], into.Add())
}

// tally checks the number of lines of one kind. Its message points at the last line of their repeat.
func (c *checker) tally(t *format.Tally) error {
	pos := diag.Pos{File: c.name, Line: max(c.lastLine, 1), Column: 1}
	return c.checkBounds(t.Var, c.Values[t.Counter.Slot], pos, "the number of lines of the kind "+format.Quote(t.Kind))
}
