package compare

import (
	"bytes"
	"fmt"
	"iter"
	"math/bits"
	"math/rand/v2"
	"strings"
)

const (
	// maxTallied is the most items that are all counted to name an odd one.
	maxTallied = 1 << 18
	// buckets is into how many parts a longer text is split, to count just one.
	buckets = 4096
	// namingKey is fixed, so that the same texts always get the same message.
	namingKey = 0x9e3779b97f4a7c15
)

func mix(x, y uint64) uint64 {
	high, low := bits.Mul64(x, y)
	return high ^ low
}

// items yields the hash and the offset of each token or non-empty line.
func items(s *stream, o Options, key uint64) iter.Seq2[uint64, int64] {
	separators := spaces
	if o.Mode == UnorderedLines {
		separators = 1 << '\n'
	}
	return func(yield func(uint64, int64) bool) {
		// solid is the hash up to the last byte that is not a blank.
		hash, solid := key, key
		start := int64(0)
		filled := false
		for len(s.fill(1)) > 0 {
			for i, c := range s.data {
				if separators.has(c) {
					if filled && !yield(mix(solid^key, namingKey), start) {
						return
					}
					hash = key
					start = s.offset() + int64(i) + 1
					filled = false
					continue
				}
				if o.IgnoreCase {
					c = lower(c)
				}
				hash = mix(hash^uint64(c), namingKey) + key
				if !blanks.has(c) {
					solid = hash
					filled = true
				}
			}
			s.advance(len(s.data))
		}
		if filled {
			yield(mix(solid^key, namingKey), start)
		}
	}
}

// sameItems compares multisets by the sums of their hashes. The key is drawn
// after the output was written, so no output can aim at a collision.
func sameItems(want, got *stream, o Options) bool {
	key := rand.Uint64()
	var sum uint64
	count := 0
	for hash := range items(want, o, key) {
		sum += hash
		count++
	}
	for hash := range items(got, o, key) {
		sum -= hash
		count--
	}
	return sum == 0 && count == 0
}

// chooseSample returns a filter that keeps few enough items to count them in
// memory, and among them one that the texts do not have equally often.
func chooseSample(expected, actual Source, o Options) (func(hash uint64) bool, error) {
	sums := make([]uint64, buckets)
	total := 0
	err := withMatcher(expected, actual, o, func(m *matcher) {
		for hash := range items(&m.want, o, namingKey) {
			sums[hash%buckets] += hash
			total++
		}
		for hash := range items(&m.got, o, namingKey) {
			sums[hash%buckets] -= hash
			total++
		}
	})
	var odd uint64
	for odd < buckets-1 && sums[odd] == 0 {
		odd++
	}
	return func(hash uint64) bool { return total <= maxTallied || hash%buckets == odd }, err
}

// firstUnmatched returns the first item of src that is left when each item of
// other has cancelled one. It is the zero Place if there is none.
func firstUnmatched(src, other Source, o Options, sampled func(uint64) bool) (Place, error) {
	found := int64(-1)
	err := withMatcher(other, src, o, func(m *matcher) {
		stock := map[uint64]int{}
		for hash := range items(&m.want, o, namingKey) {
			if sampled(hash) {
				stock[hash]++
			}
		}
		for hash, offset := range items(&m.got, o, namingKey) {
			if !sampled(hash) {
				continue
			}
			stock[hash]--
			if stock[hash] < 0 {
				found = offset
				return
			}
		}
	})
	var place Place
	if err != nil || found < 0 {
		return place, err
	}
	src, found, err = original(src, found)
	if err != nil {
		return place, err
	}
	err = withStream(src, func(s *stream) {
		place, _ = walk(s, found)
		head := s.head(maxNumber)
		place.Text = quote(head[:itemEnd(head, o)])
	})
	return place, err
}

// itemEnd returns the length of the token or line that starts b.
func itemEnd(b []byte, o Options) int {
	if o.Mode != UnorderedLines {
		return tokenEnd(b)
	}
	line, _, _ := bytes.Cut(b, []byte{'\n'})
	return len(bytes.TrimRight(line, spaceBytes))
}

// describeUnordered words the difference in an unordered mode, as one item that is missing and one that is surplus.
func describeUnordered(expected, actual Source, o Options) (*Mismatch, error) {
	sampled, err := chooseSample(expected, actual, o)
	if err != nil {
		return nil, err
	}
	missing, err := firstUnmatched(expected, actual, o, sampled)
	if err != nil {
		return nil, err
	}
	surplus, err := firstUnmatched(actual, expected, o, sampled)
	if err != nil {
		return nil, err
	}
	var parts []string
	if surplus.Line > 0 {
		parts = append(parts, fmt.Sprintf("line %d: surplus %s", surplus.Line, surplus.Text))
	}
	if missing.Line > 0 {
		parts = append(parts, fmt.Sprintf("missing %s (line %d of the answer)", missing.Text, missing.Line))
	}
	if parts == nil {
		parts = []string{"the output is not the answer in any order"}
	}
	return &Mismatch{Expected: missing, Actual: surplus, Message: strings.Join(parts, "; ")}, nil
}
