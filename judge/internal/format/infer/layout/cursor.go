package layout

import "bytes"

// The slots from FirstSpareSlot on are left to a Visitor, which may keep values of its own there.
const (
	FirstSpareSlot Slot = 40
	SpareSlots     Slot = 16
)

// Values holds the latest value of each slot.
type Values [FirstSpareSlot + SpareSlots]int64

// longRow is the length from which a search reads a line only once.
const longRow = 4 << 10

// cursor is a place in an input, at the start of a line, with the values that have been read up to there.
type cursor struct {
	rest    []byte
	spacing Spacing
	values  Values
	// answerLines is the number of lines in the answer to the input, or 0 if that is not known.
	answerLines int
	// longRows keeps the long lines of the input that have been looked at, by how much of it was left. It may be nil.
	longRows map[int]Row
}

func newCursor(input []byte, spacing Spacing) cursor {
	if spacing != Strict {
		input = bytes.TrimRight(input, Blanks+"\n")
	}
	c := cursor{rest: input, spacing: spacing}
	c.skipEmptyLines()
	return c
}

func (c *cursor) atEnd() bool { return len(c.rest) == 0 }

// peek reads the next line into a row, and reports whether there is one. There is none at the end of the input, nor if
// strict spacing misses its newline.
func (c *cursor) peek(row *Row) bool {
	end := bytes.IndexByte(c.rest, '\n')
	if c.atEnd() || c.spacing == Strict && end < 0 {
		return false
	}
	if end < 0 {
		end = len(c.rest)
	}
	if end < longRow || c.longRows == nil {
		row.read(c.rest[:end])
		return true
	}
	if _, isKept := c.longRows[len(c.rest)]; !isKept {
		c.longRows[len(c.rest)] = newRow(c.rest[:end])
	}
	*row = c.longRows[len(c.rest)]
	return true
}

// skip moves past the next line, which has some length.
func (c *cursor) skip(length int) {
	c.rest = c.rest[min(length+1, len(c.rest)):]
	c.skipEmptyLines()
}

func (c *cursor) skipEmptyLines() {
	if c.spacing == LooseLines {
		c.rest = bytes.TrimLeft(c.rest, Blanks+"\n")
	}
}

// allows reports whether the blanks of a row only separate its values.
func (c *cursor) allows(row *Row) bool { return row.IsTidy || c.spacing != Strict }

// mayOmitEmptyLine reports whether a line that has no values needs no text here.
func (c *cursor) mayOmitEmptyLine() bool {
	return c.spacing == LooseLines || c.spacing == Loose && c.atEnd()
}

// skipSentinel moves past the next line if it is the sentinel, and reports whether it was.
func (c *cursor) skipSentinel(sentinel string) bool {
	start := bytes.TrimLeft(c.rest, Blanks)
	if len(start) == 0 || start[0] != sentinel[0] {
		return false
	}
	var row Row
	if !c.peek(&row) || !c.allows(&row) || row.tidied() != sentinel {
		return false
	}
	c.skip(len(row.Text))
	return true
}

// tidied returns the tokens of the row with one space between them.
func (r *Row) tidied() string { return string(bytes.Join(bytes.Fields(r.Text), []byte{' '})) }
