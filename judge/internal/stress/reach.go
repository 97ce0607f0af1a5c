package stress

import "slices"

// reach learns which sizes of input a reference can answer, from those that it has answered and those that it has not.
type reach struct {
	// answered has the greatest of each measure among the inputs that were answered.
	answered inputSize
	// unanswered has the sizes of the inputs that were too much for the reference.
	unanswered []inputSize
}

// addAnswered records an answer. That outweighs any failure on an input which was no larger.
func (r *reach) addAnswered(size inputSize) {
	r.answered.tests = max(r.answered.tests, size.tests)
	r.answered.items = max(r.answered.items, size.items)
	r.answered.longestTest = max(r.answered.longestTest, size.longestTest)
	r.answered.largest = max(r.answered.largest, size.largest)
	r.unanswered = slices.DeleteFunc(r.unanswered, size.isAtLeast)
}

func (r *reach) addUnanswered(size inputSize) {
	if !r.excludes(size) {
		r.unanswered = append(r.unanswered, size)
	}
}

// excludes reports whether the reference is unlikely to answer an input.
func (r *reach) excludes(size inputSize) bool {
	return slices.ContainsFunc(r.unanswered, func(failed inputSize) bool { return r.isAsHard(size, failed) })
}

// isAsHard reports whether an input is about as hard as one that got no answer. Only the measures count in which that
// one went beyond all the answered inputs, or else all of them.
func (r *reach) isAsHard(size, failed inputSize) bool {
	if failed.tests > 1 && 2*size.items < failed.items {
		return false // The number of tests may have been to blame.
	}
	tooLong, tooGreat := r.isLonger(failed), r.isGreater(failed)
	if !tooLong && !tooGreat {
		return size.longestTest >= failed.longestTest && size.largest >= failed.largest-failed.largest/4
	}
	asLong := isPastMiddle(float64(size.longestTest), float64(r.answered.longestTest), float64(failed.longestTest))
	asGreat := isPastMiddle(float64(size.largest), float64(r.answered.largest), float64(failed.largest))
	return (asLong || !tooLong) && (asGreat || !tooGreat)
}

// isLonger reports whether an input has a longer test than any that was answered.
func (r *reach) isLonger(size inputSize) bool { return size.longestTest > r.answered.longestTest }

// isGreater reports whether an input has a number over twice as great as any that was answered.
func (r *reach) isGreater(size inputSize) bool { return size.largest/2 > r.answered.largest }

// isLarger reports whether its size can explain that an input got no answer.
func (r *reach) isLarger(size inputSize) bool {
	return r.isLonger(size) || r.isGreater(size) || size.items > r.answered.items
}

// isNear reports whether an input is at most half as long again as those that were answered, with no far greater number.
func (r *reach) isNear(size inputSize) bool {
	return size.longestTest <= r.answered.longestTest*3/2+1 && size.largest/4 <= r.answered.largest
}

// isPastMiddle reports whether a measure is nearer in ratio to one that failed than to one that was answered. So the
// range that is in doubt is halved by each input within it, whatever the reference makes of that.
func isPastMiddle(measure, answered, failed float64) bool {
	if answered == 0 {
		return measure >= failed/2
	}
	return measure*measure >= answered*failed
}
