package generate

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/pattern"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// shapeBuilder fills a string that has a shape and no brackets.
type shapeBuilder struct {
	*charBuilder
	name    string
	shape   string
	uniform bool // whatever the shape leaves open is drawn uniformly
}

// draw invents the string.
func (s shapeBuilder) draw() bool {
	shares, ok := s.countedShares(nil)
	if !ok {
		return false
	}
	if s.alphabet.Uncounted != "" {
		shares = append(shares, charShare{chars: s.alphabet.Uncounted, size: 1, hi: len(s.cells)})
	}
	switch s.shape {
	case format.StringRandom, format.StringAscending, format.StringDescending:
		ok = s.drawAnyOrder(s.cells, shares)
		s.sortIfOrdered()
	case format.StringPalindrome, format.StringPalindromic:
		ok = s.drawPalindrome(shares)
	case format.StringOneLetter:
		ok = s.drawOneLetter(shares)
	case format.StringDistinct:
		ok = s.drawDistinct(shares)
	default:
		ok = !slices.ContainsFunc(shares, func(share charShare) bool { return share.lo > 0 })
		s.drawRegular()
	}
	return ok || s.fail(s.pos, "its length and its counts did not let %s have its shape", s.name)
}

// drawMatch invents a string that also matches a pattern. Its last try uses only characters with which that is certain.
func (s shapeBuilder) drawMatch(automaton *pattern.Automaton) bool {
	const triesWithAllChars = 3
	for range triesWithAllChars {
		if s.draw() && automaton.Matches(s.cells) {
			return true
		}
	}
	free := automaton.FreeChars()
	s.alphabet = &format.Alphabet{Chars: free, Uncounted: free}
	return s.draw()
}

// drawAnyOrder fills some cells with characters that keep to their shares.
func (s shapeBuilder) drawAnyOrder(cells []byte, shares []charShare) bool {
	if !fitShares(shares, len(cells)) {
		return false
	}
	// Few letters make a dull sorted string, so its letters are always drawn uniformly.
	ordered := s.shape == format.StringAscending || s.shape == format.StringDescending
	s.drawShares(cells, shares, s.uniform || ordered || s.random.OneIn(2))
	if len(shares) > 1 {
		rng.Shuffle(s.Poller, &s.random, cells)
	}
	return true
}

func (s shapeBuilder) sortIfOrdered() {
	if s.shape == format.StringAscending || s.shape == format.StringDescending {
		s.sortCells()
	}
	if s.shape == format.StringDescending {
		slices.Reverse(s.cells)
	}
}

// drawPalindrome draws the first half and mirrors it. If there is a middle cell, each share is tried for it.
func (s shapeBuilder) drawPalindrome(shares []charShare) bool {
	half := len(s.cells) / 2
	hasMiddle := len(s.cells)%2 == 1
	first := s.random.Below(len(shares))
	for i := range shares {
		middle := -1
		if hasMiddle {
			middle = (first + i) % len(shares)
			s.drawChars(s.cells[half:half+1], shares[middle].chars, true)
		}
		halves, ok := halved(shares, middle)
		if ok && s.drawAnyOrder(s.cells[:half], halves) {
			s.mirror()
			return true
		}
	}
	return false
}

// halved returns the shares of half a palindrome, whose middle cell belongs to the share at an index, or to none.
func halved(shares []charShare, middle int) (halves []charShare, ok bool) {
	for i, share := range shares {
		if i == middle {
			share.lo, share.hi, share.count = max(share.lo-1, 0), share.hi-1, share.count-1
		}
		if share.hi < 0 || share.lo == share.hi && share.lo%2 == 1 {
			return nil, false
		}
		share.lo, share.hi = (share.lo+1)/2, share.hi/2
		share.count = max(share.count/2, share.lo)
		halves = append(halves, share)
	}
	return halves, true
}

// mirror makes the second half of the cells the mirror image of the first.
func (c *charBuilder) mirror() {
	for i := range len(c.cells) / 2 {
		c.Poller.Step()
		c.cells[len(c.cells)-1-i] = c.cells[i]
	}
}

func (s shapeBuilder) drawOneLetter(shares []charShare) bool {
	needed := lists.Filter(shares, func(share charShare) bool { return share.lo > 0 })
	if len(needed) > 0 {
		shares = needed
	}
	var letters []byte
	for _, share := range shares {
		if share.hi == len(s.cells) {
			letters = append(letters, share.chars...)
		}
	}
	if len(needed) > 1 || len(letters) == 0 {
		return false
	}
	s.drawChars(s.cells, string(rune(rng.Pick(&s.random, letters))), true)
	return true
}

func (s shapeBuilder) drawDistinct(shares []charShare) bool {
	for i := range shares {
		share := &shares[i]
		share.hi = min(share.hi, len(share.chars))
		share.count = min(share.count, share.hi)
		if share.hi < share.lo {
			return false
		}
	}
	if !fitShares(shares, len(s.cells)) {
		return false
	}
	chosen := s.cells[:0]
	for _, share := range shares {
		chars := []byte(share.chars)
		rng.Shuffle(s.Poller, &s.random, chars)
		chosen = append(chosen, chars[:share.count]...)
	}
	rng.Shuffle(s.Poller, &s.random, s.cells)
	return true
}

// drawRegular writes one of the shapes in which the place of a cell decides its character.
func (s shapeBuilder) drawRegular() {
	letters := []byte(s.alphabet.Uncounted)
	if s.retries > 0 || s.random.OneIn(2) {
		rng.Shuffle(s.Poller, &s.random, letters)
	}
	cells := s.cells
	var letterAt func(i int) byte
	switch s.shape {
	case format.StringLastDiffers:
		letterAt = func(i int) byte { return letters[(i+1)/len(cells)] }
	case format.StringThueMorse:
		letterAt = func(i int) byte { return letters[bits.OnesCount(uint(i))%2] }
	case format.StringAbacaba:
		letterAt = func(i int) byte { return letters[min(bits.TrailingZeros(uint(i+1)), len(letters)-1)] }
	case format.StringFibonacci:
		// Each Fibonacci word is the one before, followed by the one before that, which is also its start.
		shorter, longer := 1, 2
		letterAt = func(i int) byte {
			if i < 2 {
				return letters[i]
			}
			if i == shorter+longer {
				shorter, longer = longer, shorter+longer
			}
			return cells[i-longer]
		}
	default:
		period := s.drawPeriod(letters)
		letterAt = func(i int) byte { return cells[i%period] }
	}
	for i := range cells {
		s.Poller.Step()
		cells[i] = letterAt(i)
	}
}

// drawPeriod writes the start of a periodic string, and returns its length. It fits into the string
// at least twice, and has two different letters if there is room for that.
func (s shapeBuilder) drawPeriod(letters []byte) int {
	longest := len(s.cells) / 2
	period := min(2+s.random.Below(4), max(longest, 1), len(s.cells))
	if longest > 2 && (s.retries > 0 || s.random.OneIn(2)) {
		period = int(s.random.AnyMagnitude(bigint.Of(2), bigint.Of(longest)).Int64())
	}
	block := s.cells[:period]
	s.drawChars(block, string(letters), s.random.OneIn(2))
	if period > 1 && bytes.Count(block, block[:1]) == period {
		block[period-1] = letters[(bytes.IndexByte(letters, block[0])+1)%len(letters)]
	}
	return period
}

// follow takes the characters of a model, and changes them as little as the shape allows.
func (s shapeBuilder) follow(model *format.Node) bool {
	if !s.fill(model) {
		return false
	}
	switch s.shape {
	case format.StringPalindrome:
		s.mirror()
	case format.StringOneLetter:
		for i := range s.cells {
			s.Poller.Step()
			s.cells[i] = s.cells[0]
		}
	case format.StringDistinct:
		s.replaceRepeated()
	default:
		s.sortIfOrdered()
	}
	return true
}

// replaceRepeated replaces each character that has occurred before by the first of the alphabet that does not occur.
func (s shapeBuilder) replaceRepeated() {
	for i, char := range s.cells {
		if bytes.IndexByte(s.cells[:i], char) >= 0 {
			unused := strings.IndexFunc(s.alphabet.Chars, func(c rune) bool { return !bytes.ContainsRune(s.cells, c) })
			s.cells[i] = s.alphabet.Chars[unused]
		}
	}
}
