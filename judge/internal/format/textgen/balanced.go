package textgen

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Balanced fills a string whose brackets are balanced.
type Balanced struct {
	Canvas
	Brackets  format.Brackets
	Uncounted string // the characters, brackets among them, that have no share of their own

	pairs    []Share
	others   []Share
	unclosed []byte
}

// Fill decides how many pairs and other characters there are, and then writes them: after a model, or if that is nil
// in a shape, which may be "". It reports whether the length and the counts allow a balanced string.
func (b *Balanced) Fill(counted []Share, shape string, model *format.Node) bool {
	if !b.chooseShares(counted, model) {
		return false
	}
	if model != nil {
		b.follow(model.Text)
	} else {
		b.draw(shape)
	}
	return true
}

// chooseShares decides how many cells go to each kind of bracket and to each other character.
func (b *Balanced) chooseShares(counted []Share, model *format.Node) bool {
	shares, ok := b.joinPairs(counted)
	if !ok {
		return false
	}
	freePairs := Share{paired: true, Hi: len(b.Cells) / 2}
	freeOthers := Share{Hi: len(b.Cells)}
	for _, char := range []byte(b.Uncounted) {
		switch {
		case b.Brackets.Opens(char) && strings.IndexByte(b.Uncounted, b.Brackets.Partner(char)) >= 0:
			freePairs.Chars += string(rune(char))
		case !b.Brackets.Opens(char) && !b.Brackets.Closes(char):
			freeOthers.Chars += string(rune(char))
		}
	}
	if model != nil {
		freePairs.Count = min(CountChars(model.Text, freePairs.Chars), freePairs.Hi)
		freeOthers.Count = min(CountChars(model.Text, freeOthers.Chars), freeOthers.Hi)
	} else if freeOthers.Chars != "" {
		// The greater of two draws is taken, because a string with few brackets tests little.
		freePairs.Count = max(b.BiasedBetween(0, freePairs.Hi), b.BiasedBetween(0, freePairs.Hi))
	}
	for _, share := range []Share{freePairs, freeOthers} {
		if share.Chars != "" {
			shares = append(shares, share)
		}
	}
	if !fitShares(shares, len(b.Cells)) {
		return false
	}
	b.pairs = lists.Filter(shares, func(s Share) bool { return s.paired })
	b.others = lists.Filter(shares, func(s Share) bool { return !s.paired })
	return true
}

// joinPairs turns the shares of counted brackets into shares of pairs. If both brackets of a pair are counted, it must keep to both bounds.
func (b *Balanced) joinPairs(counted []Share) (shares []Share, ok bool) {
	for _, share := range counted {
		char := share.Chars[0]
		if b.Brackets.Closes(char) {
			share.Chars = string(rune(b.Brackets.Partner(char)))
		}
		if b.Brackets.Opens(share.Chars[0]) {
			share.paired = true
		}
		at := slices.IndexFunc(shares, func(s Share) bool { return s.Chars == share.Chars })
		if at < 0 {
			shares = append(shares, share)
			continue
		}
		pair := &shares[at]
		pair.Lo, pair.Hi = max(pair.Lo, share.Lo), min(pair.Hi, share.Hi)
		if pair.Hi < pair.Lo {
			return nil, false
		}
		if share.Pinned {
			pair.Count, pair.Pinned = share.Count, true
		}
		pair.Count = min(max(pair.Count, pair.Lo), pair.Hi)
	}
	return shares, true
}

// draw invents the string.
func (b *Balanced) draw(shape string) {
	uniform := shape == format.StringRandom || b.Random.OneIn(2)
	openers := b.drawInAnyOrder(b.pairs, uniform)
	others := b.drawInAnyOrder(b.others, uniform)
	nesting := b.chooseNesting(shape, len(openers))
	for i := range b.Cells {
		b.Poller.Step()
		switch {
		case len(others) > 0 && b.Random.Below(len(b.Cells)-i) < len(others):
			b.Cells[i] = others[0]
			others = others[1:]
		case len(b.unclosed) > 0 && (len(openers) == 0 || nesting.closes(b.Random, len(b.unclosed), len(openers))):
			b.Cells[i] = b.closeLast()
		default:
			b.Cells[i] = openers[0]
			b.unclosed = append(b.unclosed, openers[0])
			openers = openers[1:]
		}
	}
}

// drawInAnyOrder returns the characters of some shares.
func (b *Balanced) drawInAnyOrder(shares []Share, uniform bool) []byte {
	chars := make([]byte, totalCount(shares))
	b.drawShares(chars, shares, uniform)
	if len(shares) > 1 {
		rng.Shuffle(b.Poller, b.Random, chars)
	}
	return chars
}

// closeLast returns the bracket that closes the latest open one.
func (b *Balanced) closeLast() byte {
	last := len(b.unclosed) - 1
	opener := b.unclosed[last]
	b.unclosed = b.unclosed[:last]
	return b.Brackets.Partner(opener)
}

// follow writes the characters of a model wherever they keep to the shares and the balance. A closing bracket takes the
// kind that is due. Any other character of the model that does not fit is skipped, and what is lacking comes at the end.
func (b *Balanced) follow(model string) {
	shares := slices.Concat(b.pairs, b.others)
	var shareOf [256]*Share
	for i, share := range shares {
		for _, char := range []byte(share.Chars) {
			shareOf[char] = &shares[i]
		}
	}
	written := b.Cells[:0]
	write := func(char byte) {
		b.Poller.Step()
		share := shareOf[char]
		switch {
		case b.Brackets.Closes(char) && len(b.unclosed) > 0:
			written = append(written, b.closeLast())
		case share != nil && share.Count > 0:
			share.Count--
			written = append(written, char)
			if share.paired {
				b.unclosed = append(b.unclosed, char)
			}
		}
	}
	for _, char := range []byte(model) {
		write(char)
	}
	for _, share := range shares {
		for range share.Count {
			write(share.Chars[0])
		}
	}
	for len(b.unclosed) > 0 {
		write(b.Brackets[1])
	}
}
