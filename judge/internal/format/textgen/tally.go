package textgen

// tally follows how often some counted characters occur.
type tally struct {
	share  int // the index of the one character, or -1 for all of them
	lo, hi int
	used   int
	reach  []countRange // by the number of cells that are left, and then by state
}

// adds returns what a character of a share adds to the tally.
func (t *tally) adds(share int) int {
	if share >= 0 && (t.share < 0 || t.share == share) {
		return 1
	}
	return 0
}

// countRange holds every number of a tally's characters that the rest of a match can have. They go from fewest to most
// in multiples of step, which is 0 if there is only one. If no match can end, most is negative.
type countRange struct{ fewest, most, step int32 }

// union returns the smallest countRange that holds two others.
func (r countRange) union(other countRange) countRange {
	if r.most < 0 {
		return other
	}
	step := r.step
	for _, distance := range [...]int32{other.step, max(r.fewest-other.fewest, other.fewest-r.fewest)} {
		for distance != 0 && step != 1 {
			step, distance = distance, step%distance
		}
	}
	return countRange{fewest: min(r.fewest, other.fewest), most: max(r.most, other.most), step: step}
}

// meets reports whether the range holds a number from lo to hi.
func (r countRange) meets(lo, hi int) bool {
	first := max(int(r.fewest), lo)
	if step := int(r.step); step > 1 {
		first += (step - (first-int(r.fewest))%step) % step
	}
	return first <= min(int(r.most), hi)
}
