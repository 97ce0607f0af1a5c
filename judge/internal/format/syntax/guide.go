package syntax

import "github.com/gavel-judge/gavel/judge/internal/format/solve"

// deriveGuides tells the generator how to meet the conditions of the finished format.
func (p *parser) deriveGuides() { solve.Derive(p.format) }
