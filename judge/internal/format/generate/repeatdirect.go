package generate

// writeDirectly is write for direct generation. Lines that are drawn one by one are
// the most varied, so they are planned together only if that fails.
func (r *repeatBuilder) writeDirectly() bool {
	r.asserted = r.assertedTotals(r.repeat)
	planner := r.newRowPlanner()
	if planner == nil {
		r.spareRepeats = spareDrawsFor(r.count)
		return r.write()
	}
	r.spareRepeats = r.count/16 + 100 // Few are allowed, since the planner does better where lines often repeat.
	start := r.checkpoint()
	waste := r.waste
	if r.write() {
		return true
	}
	if r.failure.tooLarge || r.allowedWaste == steering {
		return false
	}
	r.discard(start)
	r.allowedWaste += r.waste - waste
	r.planner = planner
	return r.write()
}

// nextDirectly is next for direct generation. It keeps going as long as the repetitions come at a steady price,
// however many there are, and repeated lines are limited by spareRepeats alone.
func (r *repeatBuilder) nextDirectly(i int) bool {
	const maxFailures, steadyWaste = 30, 256 * failureWaste
	start := r.checkpoint()
	waste := r.waste
	failures := 0
	for r.retries = 0; ; r.retries++ {
		ok := r.aimedRepetition(i)
		if ok && r.isDistinct() {
			r.allowedWaste += min(r.waste-waste, steadyWaste)
			return true
		}
		if !ok && (r.failure.tooLarge || failures == maxFailures) {
			return false
		}
		before := r.waste
		r.discard(start)
		if ok {
			r.spareRepeats--
			r.allowedWaste += r.waste - before
			waste += r.waste - before
		} else {
			failures++
		}
		if r.spareRepeats < 0 || r.wastedTooMuch() {
			return false
		}
	}
}

// aimedRepetition writes repetition i with its planned strings. The first try also aims at the pinned sums.
func (r *repeatBuilder) aimedRepetition(i int) bool {
	if r.retries == 0 && r.totals.unfilled() {
		release := r.aim(r.totals, int64(r.count-i))
		defer release()
	}
	return r.repetition(r.repeat, int64(i), r.totals, r.planner.modelOf(i))
}
