package layout

import "maps"

// tally is the Visitor with which the search tries an item. It notes what makes the item less believable.
type tally struct {
	lines   []*lineTally
	repeats map[*Repeat]spread
	// lastTimes is the number of repetitions of the repeat that ended last.
	lastTimes int
	// work grows with the amount of text that was read.
	work int
}

// spread is the least and the greatest of some counts.
type spread struct {
	least, most int
	isSet       bool
}

func (s spread) with(count int) spread {
	if !s.isSet {
		return spread{least: count, most: count, isSet: true}
	}
	return spread{least: min(s.least, count), most: max(s.most, count), isSet: true}
}

// lineTally sums up the rows of one Line.
type lineTally struct {
	line                  *Line
	rows, tokens, numbers int
	// lengths are those of the array, if the line has one.
	lengths spread
	// statedWidths counts the first rows that have as many characters as the value just before them says.
	statedWidths, widestRow int
	// hasStraySpace says that a row of text has a space after its last word.
	hasStraySpace bool
	// isMixed says that a field is a number in one row and a word in another.
	isMixed bool
	// first is the first row, and kinds has that of each kind of a Choice.
	first Row
	kinds map[string]*Row
}

func newTally() *tally { return &tally{repeats: map[*Repeat]spread{}} }

// clone returns a tally that knows the same kinds, and that can change without changing this one.
func (t *tally) clone() *tally {
	cloned := newTally()
	for _, seen := range t.lines {
		cloned.lines = append(cloned.lines, &lineTally{line: seen.line, first: seen.first, kinds: maps.Clone(seen.kinds)})
	}
	return cloned
}

// workPerLine is about how many bytes can be read in the time that it takes to start on a line.
const workPerLine = 40

// work is what it takes a search to read the row.
func (r *Row) work() int { return workPerLine + min(len(r.Text), longRow) }

func (t *tally) Line(line *Line, row *Row, values *Values) bool {
	t.work += row.work()
	seen := t.tallyOf(line, row)
	seen.rows++
	seen.tokens += row.Tokens
	seen.numbers += row.Numbers
	seen.lengths = seen.lengths.with(row.Tokens - line.Before - line.After)
	seen.widestRow = max(seen.widestRow, len(row.Text))
	if seen.statedWidths == seen.rows-1 && line.Slot > 0 && values[line.Slot-1] == int64(len(row.Text)) {
		seen.statedWidths++
	}
	seen.hasStraySpace = seen.hasStraySpace || line.Form == Text && row.endsWithStraySpace()
	if line.Form == Text || line.Length != nil {
		return true
	}

	first := &seen.first
	if line.Form == Choice {
		first = seen.firstOfKind(row)
	}
	seen.isMixed = seen.isMixed || row.numberPlaces != first.numberPlaces
	return row.Tokens == first.Tokens && len(seen.kinds) <= MaxKinds
}

// tallyOf returns the tally of a line, which it starts if the row is the first.
func (t *tally) tallyOf(line *Line, row *Row) *lineTally {
	for _, seen := range t.lines {
		if seen.line == line {
			return seen
		}
	}
	seen := &lineTally{line: line, first: *row, kinds: map[string]*Row{}}
	t.lines = append(t.lines, seen)
	return seen
}

// firstOfKind returns the first row that started with the same token as a row, which may be that row.
func (seen *lineTally) firstOfKind(row *Row) *Row {
	kind, _ := NextToken(row.Text)
	first, isKnown := seen.kinds[string(kind)]
	if isKnown {
		return first
	}
	seen.kinds[string(kind)] = new(*row)
	return row
}

func (t *tally) BeginRepeat(*Repeat) {}

func (t *tally) EndRepeat(repeat *Repeat, times int, _ *Values) {
	t.repeats[repeat] = t.repeats[repeat].with(times)
	t.lastTimes = times
}
