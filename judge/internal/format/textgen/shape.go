package textgen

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

// Shaped fills a string that has a shape and no brackets.
type Shaped struct {
	Canvas
	Alphabet *format.Alphabet
	Shape    string
	Uniform  bool // whatever the shape leaves open is drawn uniformly
}

// Draw invents the string, given a share for each counted character. It reports whether the length and the counts allow the shape.
func (s Shaped) Draw(counted []Share) (ok bool) {
	shares := slices.Clone(counted)
	if s.Alphabet.Uncounted != "" {
		shares = append(shares, Share{Chars: s.Alphabet.Uncounted, Hi: len(s.Cells)})
	}
	switch s.Shape {
	case format.StringRandom, format.StringAscending, format.StringDescending:
		ok = s.drawAnyOrder(s.Cells, shares)
		s.sortIfOrdered()
	case format.StringPalindrome, format.StringPalindromic:
		ok = s.drawPalindrome(shares)
	case format.StringOneLetter:
		ok = s.drawOneLetter(shares)
	case format.StringDistinct:
		ok = s.drawDistinct(shares)
	default:
		ok = !slices.ContainsFunc(shares, func(share Share) bool { return share.Lo > 0 })
		s.drawRegular()
	}
	return ok
}

// DrawMatch invents a string without counted characters that also matches a pattern.
// Its last try uses only characters with which that is certain.
func (s Shaped) DrawMatch(automaton *pattern.Automaton) bool {
	const triesWithAllChars = 3
	for range triesWithAllChars {
		if s.Draw(nil) && automaton.Matches(s.Cells) {
			return true
		}
	}
	free := automaton.FreeChars()
	s.Alphabet = &format.Alphabet{Chars: free, Uncounted: free}
	return s.Draw(nil)
}

// drawAnyOrder fills some cells with characters that keep to their shares.
func (s Shaped) drawAnyOrder(cells []byte, shares []Share) bool {
	if !fitShares(shares, len(cells)) {
		return false
	}
	// Few letters make a dull sorted string, so its letters are always drawn uniformly.
	ordered := s.Shape == format.StringAscending || s.Shape == format.StringDescending
	s.drawShares(cells, shares, s.Uniform || ordered || s.Random.OneIn(2))
	if len(shares) > 1 {
		rng.Shuffle(s.Poller, s.Random, cells)
	}
	return true
}

func (s Shaped) sortIfOrdered() {
	if s.Shape == format.StringAscending || s.Shape == format.StringDescending {
		s.sortCells()
	}
	if s.Shape == format.StringDescending {
		slices.Reverse(s.Cells)
	}
}

// drawPalindrome draws the first half and mirrors it. If there is a middle cell, each share is tried for it.
func (s Shaped) drawPalindrome(shares []Share) bool {
	half := len(s.Cells) / 2
	hasMiddle := len(s.Cells)%2 == 1
	first := s.Random.Below(len(shares))
	for i := range shares {
		middle := -1
		if hasMiddle {
			middle = (first + i) % len(shares)
			s.drawChars(s.Cells[half:half+1], shares[middle].Chars, true)
		}
		halves, ok := halved(shares, middle)
		if ok && s.drawAnyOrder(s.Cells[:half], halves) {
			s.mirror()
			return true
		}
	}
	return false
}

// halved returns the shares of half a palindrome, whose middle cell belongs to the share at an index, or to none.
func halved(shares []Share, middle int) (halves []Share, ok bool) {
	for i, share := range shares {
		if i == middle {
			share.Lo, share.Hi, share.Count = max(share.Lo-1, 0), share.Hi-1, share.Count-1
		}
		if share.Hi < 0 || share.Lo == share.Hi && share.Lo%2 == 1 {
			return nil, false
		}
		share.Lo, share.Hi = (share.Lo+1)/2, share.Hi/2
		share.Count = max(share.Count/2, share.Lo)
		halves = append(halves, share)
	}
	return halves, true
}

func (s Shaped) drawOneLetter(shares []Share) bool {
	needed := lists.Filter(shares, func(share Share) bool { return share.Lo > 0 })
	if len(needed) > 0 {
		shares = needed
	}
	var letters []byte
	for _, share := range shares {
		if share.Hi == len(s.Cells) {
			letters = append(letters, share.Chars...)
		}
	}
	if len(needed) > 1 || len(letters) == 0 {
		return false
	}
	s.drawChars(s.Cells, string(rune(rng.Pick(s.Random, letters))), true)
	return true
}

func (s Shaped) drawDistinct(shares []Share) bool {
	for i := range shares {
		share := &shares[i]
		share.Hi = min(share.Hi, len(share.Chars))
		share.Count = min(share.Count, share.Hi)
		if share.Hi < share.Lo {
			return false
		}
	}
	if !fitShares(shares, len(s.Cells)) {
		return false
	}
	chosen := s.Cells[:0]
	for _, share := range shares {
		chars := []byte(share.Chars)
		rng.Shuffle(s.Poller, s.Random, chars)
		chosen = append(chosen, chars[:share.Count]...)
	}
	rng.Shuffle(s.Poller, s.Random, s.Cells)
	return true
}

// drawRegular writes one of the shapes in which the place of a cell decides its character.
func (s Shaped) drawRegular() {
	letters := []byte(s.Alphabet.Uncounted)
	if s.Retrying || s.Random.OneIn(2) {
		rng.Shuffle(s.Poller, s.Random, letters)
	}
	cells := s.Cells
	var letterAt func(i int) byte
	switch s.Shape {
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
func (s Shaped) drawPeriod(letters []byte) int {
	longest := len(s.Cells) / 2
	period := min(2+s.Random.Below(4), max(longest, 1), len(s.Cells))
	if longest > 2 && (s.Retrying || s.Random.OneIn(2)) {
		period = int(s.Random.AnyMagnitude(bigint.Of(2), bigint.Of(longest)).Int64())
	}
	block := s.Cells[:period]
	s.drawChars(block, string(letters), s.Random.OneIn(2))
	if period > 1 && bytes.Count(block, block[:1]) == period {
		block[period-1] = letters[(bytes.IndexByte(letters, block[0])+1)%len(letters)]
	}
	return period
}

// Repair changes the characters that the cells hold as little as the shape allows.
func (s Shaped) Repair() {
	switch s.Shape {
	case format.StringPalindrome:
		s.mirror()
	case format.StringOneLetter:
		for i := range s.Cells {
			s.Poller.Step()
			s.Cells[i] = s.Cells[0]
		}
	case format.StringDistinct:
		s.replaceRepeated()
	default:
		s.sortIfOrdered()
	}
}

// replaceRepeated replaces each character that has occurred before by the first of the alphabet that does not occur.
func (s Shaped) replaceRepeated() {
	for i, char := range s.Cells {
		if bytes.IndexByte(s.Cells[:i], char) >= 0 {
			unused := strings.IndexFunc(s.Alphabet.Chars, func(c rune) bool { return !bytes.ContainsRune(s.Cells, c) })
			s.Cells[i] = s.Alphabet.Chars[unused]
		}
	}
}
