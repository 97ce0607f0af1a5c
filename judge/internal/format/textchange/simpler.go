package textchange

import (
	"iter"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Simpler lists inputs that are smaller than one and have its layout, with the greatest changes first. It removes things only
// together with a number that exactly counts them, or from a file of like lines whose number differs among the inputs.
func (c *Corpus) Simpler(input []byte) iter.Seq[[]byte] {
	d := parse(input)
	return func(yield func([]byte) bool) {
		for _, removal := range c.removals(d) {
			for from, to := range chunks(removal.count) {
				if !yield(removal.apply(d, from, to).bytes()) {
					return
				}
			}
		}
		for _, at := range d.changeable() {
			for _, text := range c.simplerValues(d, at) {
				changed := d.clone()
				changed.token(at).text = text
				if !yield(changed.bytes()) {
					return
				}
			}
		}
	}
}

// chunks lists ever shorter ranges within some number of things. No range holds all of them.
func chunks(count int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := count / 2; length > 0; length /= 2 {
			for to := count; to >= length; to -= length {
				if !yield(to-length, to) {
					return
				}
			}
		}
	}
}

// removal is a run of lines, or of the tokens or characters in some lines, from which any range can be removed.
type removal struct {
	count int
	// counter is the token that counts them, or nil.
	counter *place
	// first is where the run starts.
	first place
	// rows is how many lines lose the same range of their tokens or characters. If it is 0, whole lines are removed.
	rows int
}

func (c *Corpus) removals(d *document) []removal {
	var all []removal
	for i, l := range d.lines {
		for j, t := range l.tokens {
			if t.isFixed && t.number() > 1 {
				all = append(all, d.countedBy(place{i, j})...)
			}
		}
	}
	if c.holdsOnlyRecords() && d.holdsOnlyRecords() {
		all = append(all, removal{count: len(d.lines)})
	}
	return all
}

// holdsOnlyRecords reports whether each input is any number of like lines that nothing counts.
func (c *Corpus) holdsOnlyRecords() bool {
	lengths := lists.Unique(lists.Map(c.documents, func(d *document) int { return len(d.lines) }))
	return len(lengths) > 1 && lists.All(c.documents, (*document).holdsOnlyRecords)
}

func (d *document) holdsOnlyRecords() bool {
	if len(d.lines) == 0 || d.lines[0].likeLines < len(d.lines) {
		return false
	}
	mayCountLines := func(t token) bool { return t.isFixed && t.number() >= int64(len(d.lines)-1) }
	return !slices.ContainsFunc(d.lines[0].tokens, mayCountLines) && !d.lines[len(d.lines)-1].hasFixedToken()
}

// countedBy returns what a number counts. It returns nothing if that is in any doubt, as when the line has the number
// twice, or when both the lines that follow and their columns fit.
func (d *document) countedBy(at place) []removal {
	l, next := d.lines[at.line], at.line+1
	n := int(d.token(at).number())
	if at.token == 0 && l.isList && n == len(l.tokens)-1 {
		return []removal{{count: n, counter: &at, first: place{at.line, 1}, rows: 1}}
	}
	isTwice := lists.Count(l.tokens, func(t token) bool { return t.text == d.token(at).text }) > 1
	if isTwice || l.isList || next == len(d.lines) {
		return nil
	}
	likeLines := d.lines[next].likeLines
	hasWidthN := func(row line) bool { return row.width() == n }
	switch {
	case likeLines == n && !hasWidthN(d.lines[next]):
		return []removal{{count: n, counter: &at, first: place{line: next}}}
	case likeLines != n && lists.All(d.lines[next:next+likeLines], hasWidthN):
		return []removal{{count: n, counter: &at, first: place{line: next}, rows: likeLines}}
	}
	return nil
}

// width is the number of characters of a line that is one word, or that of its tokens if they are of one kind, or else 0.
func (l line) width() int {
	if l.shape == string(word) {
		return l.tokens[0].length()
	}
	if !lists.All(l.tokens, func(t token) bool { return t.kind == l.tokens[0].kind }) {
		return 0
	}
	return len(l.tokens)
}

// apply returns a copy of a document without a range of the run.
func (r removal) apply(d *document, from, to int) *document {
	d = d.clone()
	if r.counter != nil {
		d.token(*r.counter).text = strconv.Itoa(r.count - (to - from))
	}
	if r.rows == 0 {
		d.lines = slices.Delete(d.lines, r.first.line+from, r.first.line+to)
	}
	for i := range r.rows {
		l := &d.lines[r.first.line+i]
		if l.shape == string(word) {
			l.tokens[0].text = string(slices.Delete([]rune(l.tokens[0].text), from, to))
			continue
		}
		indent := l.tokens[0].space
		l.tokens = slices.Delete(l.tokens, r.first.token+from, r.first.token+to)
		l.tokens[0].space = indent
	}
	return d
}

// simplerValues returns values for a number that are closer to zero and within those of its column.
func (c *Corpus) simplerValues(d *document, at place) []string {
	t, known := d.token(at), c.columns[d.columnOf(at)]
	if t.kind != integer || known == nil {
		return nil
	}
	n := t.number()
	simplest := min(max(0, known.least), known.greatest)
	var values []string
	for step := n - simplest; step != 0; step /= 2 {
		values = append(values, strconv.FormatInt(n-step, 10))
	}
	return values
}
