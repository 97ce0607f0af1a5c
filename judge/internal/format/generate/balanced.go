package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// bracketBuilder fills a string whose brackets are balanced. It first decides how many pairs and other characters there
// are. A share of size 2 holds opening brackets, each of which stands for its pair.
type bracketBuilder struct {
	*charBuilder
	brackets format.Brackets
	pairs    []charShare
	others   []charShare
	unclosed []byte
}

func (c *charBuilder) fillBalanced(s *format.String, shape string, model *format.Node) bool {
	b := bracketBuilder{charBuilder: c, brackets: s.Brackets}
	if !b.chooseShares(model) {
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
func (b *bracketBuilder) chooseShares(model *format.Node) bool {
	counted, ok := b.countedShares(model)
	if !ok {
		return false
	}
	shares, ok := b.joinPairs(counted)
	if !ok {
		return b.noRoom()
	}
	freePairs := charShare{size: 2, hi: len(b.cells) / 2}
	freeOthers := charShare{size: 1, hi: len(b.cells)}
	for _, char := range []byte(b.alphabet.Uncounted) {
		switch {
		case b.brackets.Opens(char) && strings.IndexByte(b.alphabet.Uncounted, b.brackets.Partner(char)) >= 0:
			freePairs.chars += string(rune(char))
		case !b.brackets.Opens(char) && !b.brackets.Closes(char):
			freeOthers.chars += string(rune(char))
		}
	}
	if model != nil {
		freePairs.count = min(countChars(model.Text, freePairs.chars), freePairs.hi)
		freeOthers.count = min(countChars(model.Text, freeOthers.chars), freeOthers.hi)
	} else if freeOthers.chars != "" {
		// The greater of two draws is taken, because a string with few brackets tests little.
		freePairs.count = max(b.biasedBetween(0, freePairs.hi), b.biasedBetween(0, freePairs.hi))
	}
	for _, share := range []charShare{freePairs, freeOthers} {
		if share.chars != "" {
			shares = append(shares, share)
		}
	}
	if !fitShares(shares, len(b.cells)) {
		return b.noRoom()
	}
	b.pairs = lists.Filter(shares, func(s charShare) bool { return s.size == 2 })
	b.others = lists.Filter(shares, func(s charShare) bool { return s.size == 1 })
	return true
}

// joinPairs turns the shares of counted brackets into shares of pairs. If both brackets of a pair are counted, it must keep to both bounds.
func (b *bracketBuilder) joinPairs(counted []charShare) (shares []charShare, ok bool) {
	for _, share := range counted {
		char := share.chars[0]
		if b.brackets.Closes(char) {
			share.chars = string(rune(b.brackets.Partner(char)))
		}
		if b.brackets.Opens(share.chars[0]) {
			share.size = 2
		}
		at := slices.IndexFunc(shares, func(s charShare) bool { return s.chars == share.chars })
		if at < 0 {
			shares = append(shares, share)
			continue
		}
		pair := &shares[at]
		pair.lo, pair.hi = max(pair.lo, share.lo), min(pair.hi, share.hi)
		if pair.hi < pair.lo {
			return nil, false
		}
		if share.pinned {
			pair.count, pair.pinned = share.count, true
		}
		pair.count = min(max(pair.count, pair.lo), pair.hi)
	}
	return shares, true
}

// draw invents the string.
func (b *bracketBuilder) draw(shape string) {
	uniform := shape == format.StringRandom || b.random.OneIn(2)
	openers := b.drawInAnyOrder(b.pairs, uniform)
	others := b.drawInAnyOrder(b.others, uniform)
	closes := b.closingRule(shape, len(openers))
	for i := range b.cells {
		b.Poller.Step()
		switch {
		case len(others) > 0 && b.random.Below(len(b.cells)-i) < len(others):
			b.cells[i] = others[0]
			others = others[1:]
		case len(b.unclosed) > 0 && (len(openers) == 0 || closes(len(b.unclosed), len(openers))):
			b.cells[i] = b.closeLast()
		default:
			b.cells[i] = openers[0]
			b.unclosed = append(b.unclosed, openers[0])
			openers = openers[1:]
		}
	}
}

// drawInAnyOrder returns the characters of some shares.
func (b *bracketBuilder) drawInAnyOrder(shares []charShare, uniform bool) []byte {
	total := 0
	for _, share := range shares {
		total += share.count
	}
	chars := make([]byte, total)
	b.drawShares(chars, shares, uniform)
	if len(shares) > 1 {
		rng.Shuffle(b.Poller, &b.random, chars)
	}
	return chars
}

// closeLast returns the bracket that closes the latest open one.
func (b *bracketBuilder) closeLast() byte {
	last := len(b.unclosed) - 1
	opener := b.unclosed[last]
	b.unclosed = b.unclosed[:last]
	return b.brackets.Partner(opener)
}

// closingRule returns a function that decides whether the next bracket closes, given how many are open and how many
// are still to be opened. Without a shape it chooses among several styles.
func (b *bracketBuilder) closingRule(shape string, pairs int) func(depth, unopened int) bool {
	const nested, flat, wrapped, wrappedFlat, shallow, peaks, uniform, styles = 0, 1, 2, 3, 4, 5, 6, 10
	r := &b.random
	style := uniform
	switch {
	case shape == format.StringNested:
		style = nested
	case shape == format.StringFlat:
		style = flat
	case shape == "" && b.retries == 0:
		style = r.Below(styles)
	}
	level := int(r.AnyMagnitude(bigint.Of(1), bigint.Of(max(pairs/2, 2))).Int64())
	falling := false
	return func(depth, unopened int) bool {
		switch style {
		case nested:
			return false
		case flat:
			return true
		case wrapped: // Some pairs enclose all the others.
			return depth > level && closesUniformly(r, depth-level, unopened)
		case wrappedFlat:
			return depth > level
		case shallow:
			return depth > level || r.OneIn(2)
		case peaks: // The depth rises to the level and falls to zero, again and again.
			falling = depth > 1 && falling || depth > level
			return falling || depth == 1 && r.OneIn(2)
		}
		return closesUniformly(r, depth, unopened)
	}
}

// closesUniformly decides whether the next bracket closes, so that every balanced way to go on is equally likely.
// The odds are the ratio of two ballot numbers.
func closesUniformly(r *rng.Source, depth, unopened int) bool {
	open := int64(depth)
	left := open + 2*int64(unopened)
	return r.Between(bigint.Of(1), bigint.Of(2*left*(open+1))).Int64() <= open*(left+open+2)
}

// follow writes the characters of a model wherever they keep to the shares and the balance. A closing bracket takes the
// kind that is due. Any other character of the model that does not fit is skipped, and what is lacking comes at the end.
func (b *bracketBuilder) follow(model string) {
	shares := slices.Concat(b.pairs, b.others)
	var shareOf [256]*charShare
	for i, share := range shares {
		for _, char := range []byte(share.chars) {
			shareOf[char] = &shares[i]
		}
	}
	written := b.cells[:0]
	write := func(char byte) {
		b.Poller.Step()
		switch share := shareOf[char]; {
		case b.brackets.Closes(char) && len(b.unclosed) > 0:
			written = append(written, b.closeLast())
		case share != nil && share.count > 0:
			share.count--
			written = append(written, char)
			if share.size == 2 {
				b.unclosed = append(b.unclosed, char)
			}
		}
	}
	for _, char := range []byte(model) {
		write(char)
	}
	for _, share := range shares {
		for range share.count {
			write(share.chars[0])
		}
	}
	for len(b.unclosed) > 0 {
		write(b.brackets[1])
	}
}
