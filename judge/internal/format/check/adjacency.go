package check

import "github.com/gavel-judge/gavel/judge/internal/format"

func (c *checker) adjacency(*format.Adjacency, *format.Node) error { panic("TODO") }
