package generate

import "github.com/gavel-judge/gavel/judge/internal/format"

func (b *builder) adjacency(*format.Adjacency, *format.Node) bool { panic("TODO") }
