package shrink

import (
	"context"
	"crypto/sha256"
	"iter"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Oracle returns the place of the first candidate that still fails, or -1.
type Oracle func(ctx context.Context, candidates [][]byte) (first int, err error)

// search holds the smallest failing input so far. It offers only candidates that
// come before it in one fixed order, so it always ends.
type search struct {
	ctx       context.Context
	fails     Oracle
	valid     func(candidate []byte) bool
	adopt     func(best []byte)
	charRank  [256]byte // of characters, the plainest first
	best      []byte
	tokens    int
	tried     map[[sha256.Size]byte]bool
	maxPlaces int // that a sweep tries for each width
	steps     int
	skipped   bool // some sweep left places out
	err       error
}

func newSearch(ctx context.Context, input []byte, fails Oracle, plainest string) *search {
	s := &search{ctx: ctx, fails: fails, best: input, tokens: countTokens(input), tried: map[[sha256.Size]byte]bool{}}
	var ranked [256]bool
	order := []byte("0123456789" + plainest)
	for c := range 256 {
		order = append(order, byte(c))
	}
	next := byte(0)
	for _, c := range order {
		if !ranked[c] {
			ranked[c], s.charRank[c] = true, next
			next++
		}
	}
	return s
}

func countTokens(input []byte) (n int) {
	for _, c := range input {
		if c == ' ' || c == '\n' {
			n++
		}
	}
	return n
}

// smaller orders inputs by their number of values, then by length, then by their characters.
func (s *search) smaller(candidate []byte) bool {
	if tokens := countTokens(candidate); tokens != s.tokens {
		return tokens < s.tokens
	}
	if len(candidate) != len(s.best) {
		return len(candidate) < len(s.best)
	}
	for i, c := range candidate {
		if c != s.best[i] {
			return s.charRank[c] < s.charRank[s.best[i]]
		}
	}
	return false
}

// run repeats passes until they change nothing, first on few places and then on many.
// The costly ones wait until the usual ones are stuck.
func (s *search) run(usual, costly func()) ([]byte, error) {
	// Every try at a large input is slow, and one that is still large mostly has to be.
	const few, many, bytesEach = 8, 512, 2 << 20
	for _, places := range []int{few, many} {
		s.maxPlaces = max(min(places, bytesEach/(len(s.best)+1)), few)
		for before := -1; before != s.steps && s.err == nil; {
			before, s.skipped = s.steps, false
			if usual(); s.steps == before {
				costly()
			}
		}
		if !s.skipped {
			break
		}
	}
	return s.best, s.err
}

// tryInOrder adopts the first of some labelled candidates that fails, and returns its label. A candidate may be nil.
func (s *search) tryInOrder(candidates iter.Seq2[int, []byte]) (label int, found bool) {
	const large, mostAtOnce = 64 << 10, 8
	var batch [][]byte
	var labels []int
	var digests [][sha256.Size]byte
	ask := func() {
		var i int
		if i, s.err = s.fails(s.ctx, batch); s.err == nil && i >= 0 && i < len(batch) {
			for _, unanswered := range digests[i+1:] {
				delete(s.tried, unanswered)
			}
			label, found = labels[i], true
			s.best, s.tokens = batch[i], countTokens(batch[i])
			s.steps++
		}
		batch, labels, digests = nil, nil, nil
	}
	size := 2 // the likeliest candidates come first, and the rest of a batch is wasted if one fails
	if s.err != nil {
		return 0, false
	}
	for l, candidate := range candidates {
		if s.err = s.ctx.Err(); s.err != nil {
			break
		}
		if candidate == nil || !s.smaller(candidate) {
			continue
		}
		digest := sha256.Sum256(candidate)
		if s.tried[digest] {
			continue
		}
		if s.tried[digest] = true; !s.valid(candidate) {
			continue
		}
		if batch, labels, digests = append(batch, candidate), append(labels, l), append(digests, digest); len(batch) < size {
			continue
		}
		if ask(); found || s.err != nil {
			break
		}
		if len(s.best) < large {
			size = min(2*size, mostAtOnce)
		}
	}
	if len(batch) > 0 && s.err == nil {
		ask()
	}
	if found {
		s.adopt(s.best)
	}
	return label, found
}

// sweep applies an edit to ever shorter runs of a list, which the edit may shorten.
// Each run is tried in some ways; edit returns nil for a way that does not apply.
func (s *search) sweep(length func() int, ways int, candidate func(from, to, way int) []byte) {
	for width := length(); width > 0 && s.err == nil; width = nextWidth(width) {
		for at, found := 0, true; found; {
			n := length()
			if width = min(width, n); width == 0 {
				return
			}
			runs := (n + width - 1) / width
			stride := width * ((runs + s.maxPlaces - 1) / s.maxPlaces)
			s.skipped = s.skipped || stride > width
			at, found = s.tryInOrder(func(yield func(int, []byte) bool) {
				for way := range ways {
					for from := at; from < n; from += stride {
						if !yield(from, candidate(from, min(from+width, n), way)) {
							return
						}
					}
				}
			})
			switch left := length(); {
			case left == n:
				at += stride
			case left <= width:
				at, width = 0, max(left/2, 1)
			}
		}
	}
}

// sample visits the places of a list that may change meanwhile: all, or as many as a sweep would.
func (s *search) sample(length func() int, visit func(i int)) {
	for i := 0; i < length() && s.err == nil; {
		visit(i)
		stride := max(length()/s.maxPlaces, 1)
		s.skipped = s.skipped || stride > 1
		i += stride
	}
}

// nextWidth halves, but ends with 3, 2 and 1, since parity often decides what can go.
func nextWidth(width int) int {
	if width <= 3 {
		return width - 1
	}
	return (width + 1) / 2
}

// lower moves a number toward a target. with returns the candidate for a value;
// value is read again after each step, since a candidate may be mended.
func (s *search) lower(value func() bigint.Int, target bigint.Int, with func(x bigint.Int) []byte) {
	const nearby, mostSteps = 16, 40
	distance, away := func() bigint.Int { return value().Sub(target).Abs() }, bigint.Of(value().Cmp(target))
	try := func(distances ...bigint.Int) (int, bool) {
		limit := distance()
		return s.tryInOrder(func(yield func(int, []byte) bool) {
			for i, d := range distances {
				if d.Sign() >= 0 && d.Less(limit) && !yield(i, with(target.Add(d.Mul(away)))) {
					return
				}
			}
		})
	}
	d := distance()
	small := []bigint.Int{{}, bigint.Of(1), bigint.Of(2)}
	for x := int64(3); x < nearby && d.Less(bigint.Of(4*nearby)); x++ {
		small = append(small, bigint.Of(x))
	}
	if _, found := try(small...); found || d.Sign() == 0 {
		return
	}
	for found := true; found; {
		d = distance()
		_, found = try(d.ShiftRight(d.BitLen()/2), d.ShiftRight(d.BitLen()/8+1))
	}
	if _, found := try(d.ShiftRight(1), d.Sub(d.ShiftRight(3)), d.Plus(-2), d.Plus(-1)); !found {
		return
	}
	// Something lower fails too, so look for a threshold, a third of the way at a time.
	passes := bigint.Int{}
	for range mostSteps {
		third := distance().Sub(passes).Div(bigint.Of(3))
		if third.Sign() <= 0 || s.err != nil {
			break
		}
		points := []bigint.Int{passes.Add(third), passes.Add(third).Add(third)}
		switch i, found := try(points...); {
		case !found:
			passes = points[1]
		case i == 1:
			passes = points[0]
		}
	}
	try(distance().Plus(-2), distance().Plus(-1))
}
