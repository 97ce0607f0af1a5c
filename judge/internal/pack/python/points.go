package python

import "github.com/gavel-judge/gavel/judge/internal/format"

// checkPoints enforces the rules of some points on the list of that name.
func (w *writer) checkPoints(*format.Points, string) { panic("TODO") }
