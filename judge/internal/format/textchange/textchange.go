// Package textchange makes new inputs by changing the text of given ones, for a problem that no format fits.
//
// It sees an input as lines of tokens (document.go), and guesses which numbers count something (counts.go). Tokens at the
// same place in like lines form a column, and a token only ever gets a value that its column suggests. So the layout stays
// as it is, though a rule about the values may be broken.
//
// [Corpus.Change] makes an input of the same size (change.go), and [Corpus.Simpler] lists smaller ones (simpler.go).
package textchange

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Corpus is some valid inputs. It does not change, and is safe for concurrent use.
type Corpus struct {
	// documents has the shortest first.
	documents []*document
	// columns holds the tokens of all the documents.
	columns columns
}

// New reads some inputs.
func New(inputs [][]byte) *Corpus {
	shortestFirst := slices.SortedStableFunc(slices.Values(inputs), func(a, b []byte) int { return cmp.Compare(len(a), len(b)) })
	c := &Corpus{documents: lists.Map(shortestFirst, parse), columns: columns{}}
	for _, d := range c.documents {
		c.columns.addAll(d)
	}
	return c
}

// columnKey identifies the tokens that are alike.
type columnKey struct {
	// shape is that of their lines, or "" for the lines that are lists.
	shape string
	// isHeader keeps the first line of a file apart, if it seems to mean something else than later ones that look like it.
	isHeader bool
	index    int
	kind     tokenKind
}

// column is what some like tokens hold.
type column struct {
	values []string
	// least and greatest are those of the integers.
	least, greatest int64
	// letters has each character of the words once, by its class.
	letters map[charClass][]rune
	// distinct has each value once.
	distinct map[string]bool
}

type columns map[columnKey]*column

// addAll adds the tokens of a document, other than those that must stay as they are.
func (all columns) addAll(d *document) {
	for _, at := range d.changeable() {
		key := d.columnOf(at)
		if all[key] == nil {
			all[key] = &column{least: math.MaxInt64, greatest: math.MinInt64, letters: map[charClass][]rune{}, distinct: map[string]bool{}}
		}
		all[key].add(*d.token(at))
	}
}

func (c *column) add(t token) {
	c.values = append(c.values, t.text)
	c.distinct[t.text] = true
	if t.kind == integer {
		c.least = min(c.least, t.number())
		c.greatest = max(c.greatest, t.number())
	}
	if t.kind != word {
		return
	}
	const mostLetters = 128
	for _, r := range t.text {
		known := c.letters[classOf(r)]
		if len(known) < mostLetters && !slices.Contains(known, r) {
			c.letters[classOf(r)] = append(known, r)
		}
	}
}

// holdsKeywords reports whether the column repeats a few words, such as commands, whose letters must not change.
func (c *column) holdsKeywords() bool { return len(c.distinct) <= max(len(c.values)*2/3, 1) }

// charClass is a set of characters that may take each other's place.
type charClass int

const (
	digit charClass = iota
	lowerCase
	upperCase
	otherChar
)

func classOf(r rune) charClass {
	switch {
	case unicode.IsDigit(r):
		return digit
	case unicode.IsLower(r):
		return lowerCase
	case unicode.IsUpper(r):
		return upperCase
	}
	return otherChar
}
