package layout

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// lineMove is a line that could come next, and what it costs.
type lineMove struct {
	line *Line
	cost cost
}

// nextLines lists the lines that fit the next row of every input. Of two that cost the same, the likelier is first.
func (s *search) nextLines(at *state) []lineMove {
	rows, ok := s.nextRows(at)
	if !ok {
		return nil
	}
	var moves []lineMove
	tokens := rows[0].Tokens
	isFixed := lists.All(rows, func(row Row) bool { return row.Tokens == tokens })
	switch {
	case isFixed && tokens == 0 && at.block == nil && isBlankFromHere(&at.cursors[0]):
		// Empty lines at the end of a file are no part of its layout.
	case isFixed && tokens <= MaxFields:
		moves = append(moves, lineMove{line: &Line{Before: tokens, Slot: at.nextSlot}, cost: costOfFields(tokens)})
	case isFixed:
		line := &Line{Length: &Size{Plus: tokens}, Slot: at.nextSlot}
		moves = append(moves, lineMove{line: line, cost: min(costOfFields(tokens), mostForConstantArray)})
	}
	moves = append(moves, arrayLines(at, rows)...)
	s.workLeft -= workPerListOfSizes
	if isFixed && tokens == 0 {
		return moves
	}
	if at.block != nil || !isFixed || tokens > MaxFields {
		moves = append(moves, lineMove{line: &Line{Form: Choice, Slot: at.nextSlot}, cost: costOfChoice})
	}
	return append(moves, lineMove{line: &Line{Form: Text, Slot: at.nextSlot}, cost: costOfText})
}

func isBlankFromHere(c *cursor) bool { return len(bytes.TrimLeft(c.rest, Blanks+"\n")) == 0 }

// nextRows returns the next row of each input. An input that has ended gives an empty row, if its spacing allows that.
func (s *search) nextRows(at *state) (rows []Row, ok bool) {
	for i := range at.cursors {
		c := &at.cursors[i]
		var row Row
		ok := c.peek(&row)
		s.workLeft -= workPerCursor + row.work()
		if !ok && !c.mayOmitEmptyLine() {
			return nil, false
		}
		rows = append(rows, row)
	}
	return rows, true
}

// arrayLines lists the lines with an array whose length is given by an earlier value, or by a field of the line itself.
func arrayLines(at *state, rows []Row) []lineMove {
	const mostBefore, mostAfter = 4, 2
	// The fields at the start of each row are read once, whatever number of them a line takes.
	values := make([]Values, len(rows))
	for i, row := range rows {
		values[i] = at.cursors[i].values
		readValues(row.Text, values[i][at.nextSlot:][:mostBefore])
	}
	fits := func(size Size, fields int) bool {
		for i, row := range rows {
			length := size.Of(&values[i])
			isOmitted := length == 0 && fields == 0 && at.cursors[i].mayOmitEmptyLine()
			if length < 0 || length != row.Tokens-fields && !isOmitted {
				return false
			}
		}
		return true
	}

	var moves []lineMove
	for before := range mostBefore + 1 {
		for after := range mostAfter + 1 {
			for _, length := range arrayLengths(at, before, after) {
				if fits(length, before+after) {
					line := Line{Before: before, After: after, Length: new(length), Slot: at.nextSlot}
					moves = append(moves, lineMove{line: new(line), cost: costOfArrayLine(at, line)})
				}
			}
		}
	}
	return moves
}

// arrayLengths lists the lengths to try for an array with some fields beside it.
func arrayLengths(at *state, before, after int) []Size {
	earlier := at.recentSlots()
	if before+after == 0 {
		lengths := slices.Concat(usualSizes(earlier), rareSizes(earlier))
		if at.block != nil {
			lengths = append(lengths, triangleSizes(earlier, at.block.repeat.Index)...)
		}
		return lengths
	}
	var lengths []Size
	for i := range before {
		own := at.nextSlot + Slot(before-1-i)
		lengths = append(lengths, Size{Formula: Value, A: own})
		if i == 0 && after == 0 {
			lengths = append(lengths, Size{Formula: Double, A: own}, Size{Formula: Value, A: own, Plus: 1})
		}
	}
	if before+after <= 2 {
		for _, slot := range earlier {
			lengths = append(lengths, Size{Formula: Value, A: slot})
		}
	}
	return lengths
}

func costOfArrayLine(at *state, line Line) cost {
	total := costOfArray + at.costOfSize(*line.Length)
	if !line.IsArray() {
		total += costOfSharingLine + costOfField*cost(line.Before+line.After)
	}
	if at.block != nil && line.Length.A == at.block.repeat.Index {
		total += costOfRareSize
	}
	return total
}
