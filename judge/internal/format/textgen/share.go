package textgen

import (
	"slices"
	"strings"
)

// Share is the part of a string that some characters take.
type Share struct {
	Chars  string // one counted character, or several that are not counted
	Lo, Hi int    // the bounds on the occurrences
	Count  int    // the occurrences that are wanted, from Lo to Hi
	Pinned bool   // a pin wants Count to stay as it is, if the other rules allow

	paired bool // Chars are opening brackets, each of which stands for its pair
}

// size returns the number of cells that each occurrence takes.
func (s Share) size() int {
	if s.paired {
		return 2
	}
	return 1
}

// CountChars returns how many characters of a text are among some.
func CountChars(text, chars string) (count int) {
	for i := range len(chars) {
		count += strings.Count(text, chars[i:i+1])
	}
	return count
}

// fitShares changes the counts, within their bounds, until the shares take exactly some cells. It reports whether
// that is possible. The last share changes first, and those that are pinned change last.
func fitShares(shares []Share, cells int) bool {
	missing := cells
	for _, s := range shares {
		missing -= s.size() * s.Count
	}
	move := func(s *Share, by int) {
		by = min(max(s.Count+by, s.Lo), s.Hi) - s.Count
		s.Count += by
		missing -= by * s.size()
	}
	for _, pinnedToo := range []bool{false, true} {
		for i := len(shares) - 1; i >= 0; i-- {
			if pinnedToo || !shares[i].Pinned {
				move(&shares[i], missing/shares[i].size())
			}
		}
	}

	// One cell may be left that no pair can take. A pair then moves past it, and a single character moves back.
	odd := missing
	for i := range shares {
		if shares[i].paired && missing == odd && odd*odd == 1 {
			move(&shares[i], odd)
		}
	}
	for i := range shares {
		move(&shares[i], missing/shares[i].size())
	}
	return missing == 0
}

// drawShares writes the characters of each share, as many as its count, one share after another.
func (c Canvas) drawShares(cells []byte, shares []Share, uniform bool) {
	for _, share := range shares {
		c.drawChars(cells[:share.Count], share.Chars, uniform)
		cells = cells[share.Count:]
	}
}

// PlaceShares scatters counted characters over cells that hold the uncounted ones, of which there may be none.
// It reports whether their counts can be made to fit the cells.
func (c Canvas) PlaceShares(counted []Share, uncounted string) bool {
	shares := slices.Clone(counted)
	if uncounted != "" {
		shares = append(shares, Share{Chars: uncounted, Hi: len(c.Cells)})
	}
	if !fitShares(shares, len(c.Cells)) {
		return false
	}
	shares = shares[:len(counted)]
	c.drawShares(c.Cells, shares, true)
	c.Scatter(totalCount(shares))
	return true
}

func totalCount(shares []Share) (total int) {
	for _, share := range shares {
		total += share.Count
	}
	return total
}
