package generate

import "github.com/gavel-judge/gavel/judge/internal/format"

// startRun notes how many elements or repetitions the list with that index is going to have.
func (d *drawer) startRun(*format.Var, int) {}
