package generate

// planPoints chooses the coordinates of every point.
func (r *repeatBuilder) planPoints() ([]columnPlan, bool) { panic("TODO") }
