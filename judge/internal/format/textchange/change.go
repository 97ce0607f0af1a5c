package textchange

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// Change returns one of the inputs with a few changes, and mostly a short one. The same seed gives the same result.
// That equals the input only if nothing in it could be changed. The corpus must not be empty.
func (c *Corpus) Change(seed uint64) []byte {
	const tries = 20
	random := rng.New(seed)
	original := c.documents[min(random.Below(len(c.documents)), random.Below(len(c.documents)))]
	unchanged := original.bytes()
	ch := changer{document: original.clone(), corpus: c, own: columns{}, places: original.changeable(), random: &random}
	ch.own.addAll(original)
	if len(ch.places) == 0 {
		return unchanged
	}
	for try := range tries {
		ch.changesKeywords = try >= tries/2
		for range ch.howMany() {
			ch.changeOnce()
		}
		if changed := ch.bytes(); !bytes.Equal(changed, unchanged) {
			return changed
		}
	}
	return unchanged
}

// changer changes a copy of one document.
type changer struct {
	*document
	corpus *Corpus
	// own has the columns of this document alone. Its values are the safest, since they may be bound by its counts.
	own    columns
	places []place
	random *rng.Source
	// changesKeywords is the last resort for cases in which every word could be a keyword, since none has another beside it.
	changesKeywords bool
}

// howMany returns a number of changes, which is mostly small and sometimes enough to change everything.
func (ch changer) howMany() int {
	const few, most = 3, 200
	if ch.random.OneIn(4) {
		return 1 + ch.random.Below(min(2*len(ch.places), most))
	}
	return 1 + ch.random.Below(few)
}

func (ch changer) changeOnce() {
	at := rng.Pick(ch.random, ch.places)
	t := ch.token(at)
	from := ch.own[ch.columnOf(at)]
	if len(from.distinct) == 1 || ch.random.OneIn(5) {
		from = ch.corpus.columns[ch.columnOf(at)]
	}
	// A keyword, like an opaque token, is only ever replaced whole.
	isKeyword := t.kind == word && from.holdsKeywords() && t.length() > 1 && !ch.changesKeywords
	switch way := ch.random.Below(8); {
	case way == 0:
		ch.mixLines(at.line, ch.random.Below(len(ch.lines)))
	case way == 1:
		ch.swapTokens(at, rng.Pick(ch.random, ch.places))
	case way <= 3 || t.kind == opaque || isKeyword:
		ch.replace(t, rng.Pick(ch.random, from.values))
	case t.kind == integer:
		t.text = strconv.FormatInt(ch.moveNumber(t.number(), from), 10)
	default:
		t.text = ch.changeLetter(t.text, from)
	}
}

// mixLines swaps the tokens of two like lines, or copies those of one to the other.
func (ch changer) mixLines(i, j int) {
	a, b := ch.lines[i], ch.lines[j]
	if a.shape != b.shape || a.hasFixedToken() || b.hasFixedToken() || ch.columnOf(place{i, 0}) != ch.columnOf(place{j, 0}) {
		return
	}
	swaps := ch.random.OneIn(2)
	for k := range a.tokens {
		old := a.tokens[k].text
		ch.replace(&a.tokens[k], b.tokens[k].text)
		if swaps {
			ch.replace(&b.tokens[k], old)
		}
	}
}

func (ch changer) swapTokens(a, b place) {
	if ch.columnOf(a) != ch.columnOf(b) {
		return
	}
	first, second := ch.token(a).text, ch.token(b).text
	ch.replace(ch.token(a), second)
	ch.replace(ch.token(b), first)
}

// replace gives a token another text. A word keeps its length if some number in the document may be that length.
func (ch changer) replace(t *token, text string) {
	if t.kind != word || utf8.RuneCountInString(text) == t.length() || !ch.mayCount(t.length()) {
		t.text = text
	}
}

// mayCount reports whether a fixed token has some value.
func (d *document) mayCount(n int) bool {
	return slices.ContainsFunc(d.lines, func(l line) bool {
		return slices.ContainsFunc(l.tokens, func(t token) bool { return t.isFixed && t.number() == int64(n) })
	})
}

// moveNumber returns a number that is close to another, or is an extreme of a column, or lies between the extremes.
func (ch changer) moveNumber(n int64, from *column) int64 {
	switch ch.random.Below(6) {
	case 0:
		return from.least
	case 1:
		return from.greatest
	case 2:
		return from.least + int64(ch.random.Next()%uint64(from.greatest-from.least+1))
	}
	moved := n + rng.Pick(ch.random, []int64{-2, -1, -1, 1, 1, 2})
	return min(max(moved, from.least), from.greatest)
}

// changeLetter replaces a character by another of its class, or swaps two of one class.
func (ch changer) changeLetter(text string, from *column) string {
	letters := []rune(text)
	i, j := ch.random.Below(len(letters)), ch.random.Below(len(letters))
	class := classOf(letters[i])
	switch {
	case class == classOf(letters[j]) && ch.random.OneIn(3):
		letters[i], letters[j] = letters[j], letters[i]
	case len(from.letters[class]) > 0:
		letters[i] = rng.Pick(ch.random, from.letters[class])
	}
	if kindOf(string(letters)) != word && classOf(letters[0]) != digit {
		return text // A sign or a point has made a number of it.
	}
	return string(letters)
}
