package layout

// tally is the Visitor with which the search tries an item. It notes what makes the item less believable.
type tally struct {
	lines   map[*Line]*lineTally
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
	rows, tokens, numbers int
	// lengths are those of the array, if the line has one.
	lengths spread
	// isMixed says that a field is a number in one row and a word in another.
	isMixed bool
	// kinds holds the first row of each kind of a Choice. Any other line has one kind, which is "".
	kinds map[string]Row
}

func newTally() *tally { return &tally{lines: map[*Line]*lineTally{}, repeats: map[*Repeat]spread{}} }

// workPerLine is about how many bytes can be read in the time that it takes to start on a line.
const workPerLine = 40

func (t *tally) Line(line *Line, row Row, _ *Values) bool {
	t.work += workPerLine + len(row.Text)
	seen := t.lines[line]
	if seen == nil {
		seen = &lineTally{kinds: map[string]Row{}}
		t.lines[line] = seen
	}
	seen.rows++
	seen.tokens += row.Tokens
	seen.numbers += row.Numbers
	seen.lengths = seen.lengths.with(row.Tokens - line.Before - line.After)
	if line.Form == Text || line.Length != nil {
		return true
	}

	var kind []byte
	if line.Form == Choice {
		kind, _ = NextToken(row.Text)
	}
	first, known := seen.kinds[string(kind)]
	if !known {
		seen.kinds[string(kind)] = row
		return len(seen.kinds) <= MaxKinds
	}
	seen.isMixed = seen.isMixed || row.numberPlaces != first.numberPlaces
	return row.Tokens == first.Tokens
}

func (t *tally) BeginRepeat(*Repeat) {}

func (t *tally) EndRepeat(repeat *Repeat, times int, _ *Values) {
	t.repeats[repeat] = t.repeats[repeat].with(times)
	t.lastTimes = times
}
