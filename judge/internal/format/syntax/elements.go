package syntax

import "github.com/gavel-judge/gavel/judge/internal/format"

// elementWithState reads the element of an array, and the rules that tie it to the elements before it.
func (p *arrayParser) elementWithState(*format.Var) { p.array.Element = p.element() }
