package textchange

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// isList reports whether a line is long, or has at least three tokens and the line before it says how many.
func (d *document) isList(i int) bool {
	tokens := len(d.lines[i].tokens)
	if tokens > mostFields {
		return true
	}
	if i == 0 || tokens < 3 || d.lines[i-1].shape == d.lines[i].shape {
		return false
	}
	return slices.ContainsFunc(d.lines[i-1].tokens, func(t token) bool { return t.number() == int64(tokens) })
}

// fixCounts marks the tokens that the layout may depend on. It errs toward marking too many.
func (d *document) fixCounts() {
	itemsLeft := 0
	for i, l := range slices.Backward(d.lines) {
		isHeading := d.isHeading(i)
		for j, t := range l.tokens {
			n := t.number()
			// A tree of n vertices has n-1 edges, and so one item less may follow.
			countsLater := isHeading && n >= 0 && n <= int64(itemsLeft)+1
			l.tokens[j].isFixed = t.kind == integer && (countsLater || l.countsItsRest(j))
		}
		itemsLeft += l.items()
	}
	d.fixClosingLine()
}

// isHeading reports whether a line may say how many things follow: it is short, and unlike one of its neighbours.
func (d *document) isHeading(i int) bool {
	l := d.lines[i]
	switch {
	case i == len(d.lines)-1:
		return false
	case i == 0:
		return len(l.tokens) <= 2*mostFields
	}
	return !l.isList && (l.shape != d.lines[i-1].shape || l.shape != d.lines[i+1].shape)
}

// countsItsRest reports whether one of the first tokens of a line is the number of tokens, or of pairs, after it, or the
// length of the word that ends the line.
func (l line) countsItsRest(j int) bool {
	n, rest := l.tokens[j].number(), int64(len(l.tokens)-j-1)
	if j > 1 || l.tokens[j].kind != integer {
		return false
	}
	if rest == 1 && l.tokens[j+1].kind == word {
		return n == int64(l.tokens[j+1].length())
	}
	return (rest > 0 || j == 0) && (n == rest || 2*n == rest)
}

// items counts the numbers of a line, and the characters of its other tokens. A blank line is one item.
func (l line) items() int {
	items := 0
	for _, t := range l.tokens {
		if t.kind == word {
			items += t.length()
		} else {
			items++
		}
	}
	return max(items, 1)
}

// fixClosingLine marks the last line if it looks like a mark that ends the input.
func (d *document) fixClosingLine() {
	if len(d.lines) < 2 {
		return
	}
	last := d.lines[len(d.lines)-1].tokens
	marks := []string{"0", "-1", "#", "*", ".", "end"}
	if lists.All(last, func(t token) bool { return slices.Contains(marks, strings.ToLower(t.text)) }) {
		for i := range last {
			last[i].isFixed = true
		}
	}
}
