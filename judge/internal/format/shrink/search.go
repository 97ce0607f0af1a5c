package shrink

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"iter"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Oracle runs some candidates, and returns the index of the first that still fails, or -1.
type Oracle func(ctx context.Context, candidates [][]byte) (first int, err error)

// search holds the smallest failing input so far. It asks the oracle only about
// candidates that come before that input in one fixed order, so it always ends.
// An error, from the oracle or the context, ends it through interrupt.Stop.
type search struct {
	ctx      context.Context
	poller   *interrupt.Poller
	fails    Oracle
	valid    func(candidate []byte) (bool, error)
	adopt    func(best []byte) error // called when a candidate becomes the best
	charRank [256]int                // a simpler character has a lower rank

	best  []byte
	steps int // how often best has changed
	tried map[[sha256.Size]byte]bool

	maxPlaces int  // how many places of a list a pass tries
	skipped   bool // some pass left places out
}

// newSearch starts a search. The simplest characters are the digits, then those of preferred, then all others.
func newSearch(ctx context.Context, input []byte, fails Oracle, preferred string) *search {
	s := &search{ctx: ctx, poller: interrupt.NewPoller(ctx), fails: fails, best: input, tried: map[[sha256.Size]byte]bool{}}
	simplest := []byte("0123456789" + preferred)
	for c := range s.charRank {
		s.charRank[c] = len(simplest) + c
	}
	// Going backward gives a character that is listed twice the rank of its first place.
	for i, c := range slices.Backward(simplest) {
		s.charRank[c] = i
	}
	return s
}

func countTokens(input []byte) int {
	return bytes.Count(input, []byte(" ")) + bytes.Count(input, []byte("\n"))
}

// smaller reports whether a candidate comes before the best input. Inputs are ordered
// by their number of tokens, then by length, then by the ranks of their characters.
func (s *search) smaller(candidate []byte) bool {
	order := cmp.Or(countTokens(candidate)-countTokens(s.best), len(candidate)-len(s.best))
	if order == 0 {
		order = slices.CompareFunc(candidate, s.best, s.compareChars)
	}
	return order < 0
}

// compareChars orders characters from the simplest on.
func (s *search) compareChars(a, b byte) int { return s.charRank[a] - s.charRank[b] }

func (s *search) simpler(a, b byte) bool { return s.compareChars(a, b) < 0 }

// run repeats passes until they change nothing, first on few places of each list and then on many.
// The costly passes run only when the usual ones have found nothing.
func (s *search) run(usual, costly func()) (best []byte, err error) {
	defer func() { best = s.best }()
	defer interrupt.Catch(&err)
	// A large input gets fewer places, because each try is slow, and one that is still large mostly has to be.
	const few, many, bytesPerList = 8, 512, 2 << 20
	for _, places := range []int{few, many} {
		s.maxPlaces = max(min(places, bytesPerList/(len(s.best)+1)), few)
		for {
			before := s.steps
			s.skipped = false
			usual()
			if s.steps == before {
				costly()
			}
			if s.steps == before {
				break
			}
		}
		if !s.skipped {
			break
		}
	}
	return s.best, nil
}

// candidate is an input that is waiting for the oracle.
type candidate struct {
	input  []byte
	label  int
	digest [sha256.Size]byte
}

// tryInOrder adopts the first of some labelled inputs that fails, and returns its label. It passes over
// those that are nil, not smaller, invalid or tried already, and gives the oracle the rest in batches.
func (s *search) tryInOrder(inputs iter.Seq2[int, []byte]) (label int, found bool) {
	const largeInput, maxBatch = 64 << 10, 8
	// Batches start small, because the likeliest inputs come first and those after a failing one are wasted.
	size := 2
	var batch []candidate
	for l, input := range inputs {
		s.poller.Poll()
		if input == nil || !s.smaller(input) {
			continue
		}
		digest := sha256.Sum256(input)
		if s.tried[digest] {
			continue
		}
		s.tried[digest] = true
		valid, err := s.valid(input)
		if err != nil {
			interrupt.Stop(err)
		}
		if valid {
			batch = append(batch, candidate{input: input, label: l, digest: digest})
		}
		if len(batch) < size {
			continue
		}
		label, found = s.ask(batch)
		if found {
			return label, found
		}
		batch = nil
		if len(s.best) < largeInput {
			size = min(2*size, maxBatch)
		}
	}
	if len(batch) == 0 {
		return 0, false
	}
	return s.ask(batch)
}

// ask gives a batch to the oracle, and adopts the first input that fails.
func (s *search) ask(batch []candidate) (label int, found bool) {
	inputs := make([][]byte, len(batch))
	for i, c := range batch {
		inputs[i] = c.input
	}
	first, err := s.fails(s.ctx, inputs)
	if err != nil {
		interrupt.Stop(err)
	}
	if first < 0 || first >= len(batch) {
		return 0, false
	}
	for _, unanswered := range batch[first+1:] {
		delete(s.tried, unanswered.digest)
	}
	s.best = inputs[first]
	s.steps++
	if err := s.adopt(s.best); err != nil {
		interrupt.Stop(err)
	}
	return batch[first].label, true
}

// try is tryInOrder for inputs that need no labels.
func (s *search) try(inputs iter.Seq[[]byte]) (found bool) {
	_, found = s.tryInOrder(func(yield func(int, []byte) bool) {
		inputs(func(input []byte) bool { return yield(0, input) })
	})
	return found
}

// keepTrying repeats try until no input fails.
func (s *search) keepTrying(inputs iter.Seq[[]byte]) {
	for found := true; found; {
		found = s.try(inputs)
	}
}
