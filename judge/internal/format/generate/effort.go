package generate

import "github.com/gavel-judge/gavel/judge/internal/format/rng"

// costlyAttempt is the waste from which a failed attempt takes a noticeable time.
const costlyAttempt = 2 << 20

// effort keeps direct generation from spending long on a test that cannot be made. Discarded bytes alone miss the
// lists that fail before they are written, so it counts random numbers as well.
type effort struct {
	generator
	startWaste  int
	startRandom rng.Source
	wasCostly   bool // the last attempt took a noticeable time
}

// attempt makes one attempt at a test.
func (e *effort) attempt(makeTest func() bool) bool {
	if !e.direct {
		return makeTest()
	}
	e.startWaste = e.waste
	e.startRandom = e.random
	if e.wasCostly {
		e.allowedWaste = e.waste + 4*failureWaste
	}
	return e.steeredAttempt(makeTest)
}

// charge counts the attempt that has just been discarded. After a costly one, free sizes are
// lowered, or if there are none the pins are relaxed. Even the costliest attempts are made twice, or with free sizes four times.
func (e *effort) charge() {
	const weight, largeSize, sizeDivisor = 4, 1000, 16
	if !e.direct {
		return
	}
	cost := max(e.waste-e.startWaste, weight*e.random.DrawnSince(e.startRandom))
	attempts := 2
	if e.largestSize > 0 {
		attempts = 4
	}
	e.waste = e.startWaste + min(weight*cost, maxWaste/attempts)
	e.wasCostly = cost > costlyAttempt
	if e.wasCostly && e.largestSize > largeSize {
		e.sizeCap = e.largestSize / sizeDivisor
	}
	e.relaxed = e.relaxed || e.waste >= maxWaste/2
}
