package shrink

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// elementOrZero returns element i of a list, or the zero value if a step of the search has made the list too short.
func elementOrZero[T any](list []T, i int) (element T) {
	if i < len(list) {
		return list[i]
	}
	return element
}

// sweep applies an edit to ever shorter runs of a list. The edit may shorten the list, so its length is
// asked for again after each step. Each run is tried in some ways; edited returns nil for a way that does not apply.
func (s *search) sweep(length func() int, ways int, edited func(from, to, way int) []byte) {
	for width := length(); width > 0; width = nextWidth(width) {
		at := 0
		for found := true; found; {
			n := length()
			width = min(width, n)
			if width == 0 {
				return
			}
			runs := (n + width - 1) / width
			stride := width * ((runs + s.maxPlaces - 1) / s.maxPlaces)
			s.skipped = s.skipped || stride > width
			at, found = s.tryInOrder(func(yield func(int, []byte) bool) {
				for way := range ways {
					for from := at; from < n; from += stride {
						if !yield(from, edited(from, min(from+width, n), way)) {
							return
						}
					}
				}
			})
			left := length()
			switch {
			case left == n: // The run was changed in place, so the sweep moves past it.
				at += stride
			case left <= width:
				at = 0
				width = max(left/2, 1)
			}
		}
	}
}

// nextWidth halves a width, but ends with 3, 2 and 1, since parity often decides what can be removed.
func nextWidth(width int) int {
	if width <= 3 {
		return width - 1
	}
	return (width + 1) / 2
}

// sample visits the places of a list that may change meanwhile: all of them, or about maxPlaces evenly spread.
func (s *search) sample(length func() int, visit func(i int)) {
	for i := 0; i < length(); {
		visit(i)
		stride := max(length()/s.maxPlaces, 1)
		s.skipped = s.skipped || stride > 1
		i += stride
	}
}

// lower moves a number toward a target. with returns the input in which the number has some value.
// The number is read again with value after each step, since a candidate may have been repaired.
func (s *search) lower(value func() bigint.Int, target bigint.Int, with func(x bigint.Int) []byte) {
	const nearby, maxSteps = 16, 40
	direction := bigint.Of(value().Cmp(target))
	distance := func() bigint.Int { return value().Sub(target).Abs() }
	// try moves the number to the first of some distances from the target that is nearer and still fails.
	try := func(distances ...bigint.Int) (index int, found bool) {
		limit := distance()
		return s.tryInOrder(func(yield func(int, []byte) bool) {
			for i, d := range distances {
				if d.Sign() >= 0 && d.Less(limit) && !yield(i, with(target.Add(d.Mul(direction)))) {
					return
				}
			}
		})
	}

	// First come the target and the values beside it.
	d := distance()
	small := []bigint.Int{{}, bigint.Of(1), bigint.Of(2)}
	for x := int64(3); x < nearby && d.Less(bigint.Of(4*nearby)); x++ {
		small = append(small, bigint.Of(x))
	}
	_, found := try(small...)
	if found || d.Sign() == 0 {
		return
	}

	// Then the number loses digits for as long as it can.
	for found = true; found; {
		d = distance()
		_, found = try(d.ShiftRight(d.BitLen()/2), d.ShiftRight(d.BitLen()/8+1))
	}
	_, found = try(d.ShiftRight(1), d.Sub(d.ShiftRight(3)), d.Plus(-2), d.Plus(-1))
	if !found {
		return
	}

	// Something lower fails too, so there may be a threshold. The search closes in on it by thirds.
	var passing bigint.Int // the greatest distance at which the program is known to pass
	for range maxSteps {
		third := distance().Sub(passing).Div(bigint.Of(3))
		if third.Sign() <= 0 {
			break
		}
		near := passing.Add(third)
		far := near.Add(third)
		index, found := try(near, far)
		if !found {
			passing = far
		} else if index == 1 {
			passing = near
		}
	}
	try(distance().Plus(-2), distance().Plus(-1))
}
