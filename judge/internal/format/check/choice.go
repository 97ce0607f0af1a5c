package check

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func (c *checker) choice(choice *format.Choice, into *format.Node) error {
	kind, ok := c.option(choice.Kind)
	if !ok {
		return c.expected("a line that starts with " + oneOf(choice.Kind))
	}
	into.SetValue(bigint.Of(kind))
	return c.block(choice.Kinds[kind], into.Add())
}
