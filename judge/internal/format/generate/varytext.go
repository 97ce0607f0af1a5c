package generate

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// varyText changes a string or a grid. Where that breaks a rule, FromDraft repairs the cells that follow.
func (v varier) varyText(t edit.Text) {
	r := v.random
	cells := []byte(t.Text)
	alphabet := []byte(t.Alphabet.Chars)
	if len(cells) == 0 || len(alphabet) == 0 {
		return
	}
	switch {
	case t.String != nil && !t.String.Length.Fixed() && r.OneIn(3):
		cells = v.withOtherLength(cells, alphabet)
		v.Change(t.Node).SetText(string(cells), int64(len(cells)))
		return
	case t.Grid != nil && r.OneIn(4):
		v.editRows(cells, int(t.Value.Int64()))
	case r.OneIn(6):
		word := v.word(alphabet)
		copy(cells[v.place(max(len(cells)-len(word), 0)+1):], word)
	default:
		v.editChars(cells, alphabet)
	}
	v.Change(t.Node).Text = string(cells)
}

// editChars changes some characters in place.
func (v varier) editChars(cells, alphabet []byte) {
	r := v.random
	switch r.Below(10) {
	case 0, 1, 2:
		cells[v.place(len(cells))] = v.char(alphabet)
	case 3, 4: // One character no longer occurs.
		old := rng.Pick(r, cells)
		copy(cells, bytes.ReplaceAll(cells, []byte{old}, []byte{v.char(alphabet)}))
	case 5, 6: // A stretch holds only a few different characters.
		few := []byte{v.char(alphabet), v.char(alphabet), v.char(alphabet)}[:1+r.Below(3)]
		stretch := v.stretch(cells)
		for i := range stretch {
			stretch[i] = rng.Pick(r, few)
		}
	case 7: // A stretch holds as many different characters as it can.
		shuffled := slices.Clone(alphabet)
		rng.Shuffle(v.Poller, r, shuffled)
		copy(v.stretch(cells), shuffled)
	case 8:
		copy(cells[r.Below(len(cells)):], v.stretch(cells))
	default:
		stretch := v.stretch(cells)
		rng.Pick(r, []func([]byte){slices.Sort[[]byte], slices.Reverse[[]byte], mirror})(stretch)
	}
}

// mirror makes a palindrome of some characters.
func mirror(cells []byte) {
	for i := range len(cells) / 2 {
		cells[len(cells)-1-i] = cells[i]
	}
}

// editRows copies one row of a grid over another, or moves a row one cell along.
func (v varier) editRows(cells []byte, width int) {
	rows := slices.Collect(slices.Chunk(cells, width))
	row := rows[v.place(len(rows))]
	if v.random.OneIn(2) {
		copy(row, rng.Pick(v.random, rows))
		return
	}
	copy(row, slices.Concat(row[1:], row[:1]))
}

// withOtherLength adds to a string, takes from it, or replaces it by another text.
func (v varier) withOtherLength(cells, alphabet []byte) []byte {
	r := v.random
	at := v.place(len(cells) + 1)
	switch r.Below(9) {
	case 0:
		return v.stretch(cells)
	case 1:
		return bytes.ReplaceAll(cells, []byte{rng.Pick(r, cells)}, nil)
	case 2:
		return slices.Insert(cells, at, slices.Clone(v.stretch(cells))...)
	case 3:
		return slices.Insert(cells, at, bytes.Repeat([]byte{v.char(alphabet)}, 1+r.Below(8))...)
	case 4, 5:
		return v.word(alphabet)
	case 6:
		return slices.Insert(cells, at, v.missingChars(cells, alphabet)...)
	}
	return slices.Insert(cells, at, v.word(alphabet)...)
}

// missingChars returns some or all of the characters that a text lacks and that are no hints, in a random order.
func (v varier) missingChars(cells, alphabet []byte) []byte {
	missing := lists.Filter(alphabet, func(char byte) bool {
		return !slices.Contains(cells, char) && !slices.Contains(v.hints.Words, string(char))
	})
	rng.Shuffle(v.Poller, v.random, missing)
	return missing[:len(missing)>>v.random.Below(3)]
}

// stretch returns some neighbouring cells, at least one. It is often all of them.
func (v varier) stretch(cells []byte) []byte {
	if v.random.OneIn(3) {
		return cells
	}
	from, to := v.place(len(cells)), v.place(len(cells))
	return cells[min(from, to) : max(from, to)+1]
}

// char returns a character of an alphabet. It favours those of the hints, and the ends of the alphabet.
func (v varier) char(alphabet []byte) byte {
	r := v.random
	if len(v.hints.Words) > 0 && r.OneIn(3) {
		hinted := rng.Pick(r, []byte(rng.Pick(r, v.hints.Words)))
		if slices.Contains(alphabet, hinted) {
			return hinted
		}
	}
	return alphabet[v.place(len(alphabet))]
}

// word returns a hint that can be written in an alphabet, or a text of the input, or nearly either.
func (v varier) word(alphabet []byte) []byte {
	r := v.random
	words := [][]byte{[]byte(rng.Pick(r, v.Texts).Text)}
	hints := slices.Clone(v.hints.Words)
	for _, number := range v.hints.Numbers {
		hints = append(hints, strconv.FormatInt(number, 10))
	}
	for _, hint := range hints {
		if len(bytes.Trim([]byte(hint), string(alphabet))) == 0 {
			words = append(words, []byte(hint))
		}
	}
	if len(v.Columns) > 0 && slices.Contains(alphabet, '0') {
		words = append(words, []byte(v.otherValue().Abs().String()))
	}
	word := rng.Pick(r, words)
	if len(word) > 1 && r.OneIn(2) {
		return v.nearMiss(word, alphabet)
	}
	return word
}

// nearMiss returns a part of a word of two characters or more, or the word with one slip of the pen.
func (v varier) nearMiss(word, alphabet []byte) []byte {
	at := v.random.Below(len(word) - 1)
	switch v.random.Below(6) {
	case 0:
		word[at], word[at+1] = word[at+1], word[at]
		return word
	case 1:
		return slices.Insert(word, at+1, v.char(alphabet))
	case 2:
		return slices.Insert(word, at, word[at])
	case 3:
		return slices.Delete(word, at, at+1)
	}
	return v.stretch(word)
}
