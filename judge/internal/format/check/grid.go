package check

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// gridReader reads one grid. Unless a rule needs all its cells, it keeps only the last two rows.
type gridReader struct {
	charReader
	grid      *format.Grid
	size      format.GridSize
	start     diag.Pos
	rowStarts []compactPos // under loose spacing, where each row starts, if the grid has rules
}

func (c *checker) grid(g *format.Grid, into *format.Node) error {
	rows, err := c.size(g.Rows)
	if err != nil {
		return err
	}
	cols, err := c.size(g.Cols)
	if err != nil {
		return err
	}
	keepAll := into != nil || g.Table != nil || len(g.Routes) > 0
	hasRules := g.HasCellRules()
	r := gridReader{
		charReader: c.newCharReader(&g.Alphabet, keepAll || hasRules),
		grid:       g,
		size:       format.GridSize{Rows: int(rows), Cols: int(cols)},
		start:      c.pos(),
	}
	for row := range r.size.Rows {
		if c.loose && (keepAll || hasRules) {
			r.rowStarts = append(r.rowStarts, newCompactPos(r.rowStart()))
		}
		if err := r.readRow(row); err != nil {
			return err
		}
		if !hasRules {
			continue
		}
		if err := r.checkRow(row); err != nil {
			return err
		}
		if !keepAll {
			r.kept = slices.Delete(r.kept, 0, len(r.kept)-r.size.Cols)
		}
	}
	if into != nil {
		into.SetText(string(r.kept), cols)
	}
	if err := r.checkCounts(r.start, g.Name); err != nil {
		return err
	}
	return r.checkWhole()
}

func (r *gridReader) readRow(row int) error {
	subject := func() string { return fmt.Sprintf("row %d of %s", row+1, r.grid.Name) }
	cols := int64(r.size.Cols)
	if r.loose && cols == 0 {
		return r.endLine()
	}
	length, ok := r.readCells()
	switch {
	case length == 0 && ok && (cols > 0 || r.peek() == endOfFile):
		return r.expected(subject())
	case !ok || length < cols && r.isSpace(r.peek()) && r.offset() < r.end:
		return r.unexpectedChar(subject())
	case length != cols:
		pos := r.posBefore(max(length-cols, 0))
		return diag.Errorf(pos, "the length of %s is %d, but must be %s", subject(), length, r.showSize(r.grid.Cols))
	}
	return r.endLine()
}

// readCells reads the characters of a row. Its results are those of consume.
func (r *gridReader) readCells() (length int64, ok bool) {
	if !r.loose {
		return r.consume()
	}
	r.end = r.textEnd()
	if r.grid.Allowed[' '] {
		return r.readSpacedRow()
	}
	return r.consume()
}

// rowStart returns where the next row starts under loose spacing.
func (r *gridReader) rowStart() diag.Pos {
	if r.grid.Allowed[' '] {
		return diag.Pos{Line: r.line - r.blankLines, Column: 1}
	}
	return r.pos()
}

// checkRow enforces the rules that need only the row just read and the one above it.
func (r *gridReader) checkRow(row int) error {
	g := r.grid
	first := len(r.kept) - r.size.Cols
	marks := g.Marks()
	for col, char := range r.kept[first:] {
		r.Poller.Step()
		onBorder := r.size.OnBorder(row, col)
		rule := ""
		switch {
		case !onBorder && g.OnlyOnBorder.Has(char):
			rule = "that may occur only on the border"
		case onBorder && !g.Border.Empty():
			if !g.Border.Has(char) {
				rule = "the border holds only " + format.Quote(g.Border.Among(g.Chars))
			}
		case g.Required != "" && !marks.Has(char) && char != g.ShapeChar(g.Required, row, col):
			rule = fmt.Sprintf("the shape %s has %s there", g.Required, quoteChar(g.ShapeChar(g.Required, row, col)))
		case g.Dominoes != nil:
			rule = r.dominoFault(row, col, first+col)
		}
		if rule == "" && g.Apart.Has(char) {
			rule = r.apartFault(row, col, first+col)
		}
		if rule != "" {
			return r.cellError(row*r.size.Cols+col, char, rule)
		}
	}
	return nil
}

// apartFault returns what is wrong if a cell, which is kept[at], touches an earlier one that it must stay apart from, or "".
func (r *gridReader) apartFault(row, col, at int) string {
	earlier := [][2]int{{0, -1}, {-1, 0}, {-1, -1}, {-1, 1}}
	for _, step := range earlier[:r.grid.ApartMoves/2] {
		otherRow, otherCol := row+step[0], col+step[1]
		if otherRow < 0 || otherCol < 0 || otherCol == r.size.Cols {
			continue
		}
		other := r.kept[at+step[0]*r.size.Cols+step[1]]
		if r.grid.Apart.Has(other) {
			return fmt.Sprintf("must not touch the %s in %s", quoteChar(other), r.cellName(otherRow*r.size.Cols+otherCol))
		}
	}
	return ""
}

// dominoFault returns what is wrong if a cell, which is kept[at], breaks a domino, or "".
func (r *gridReader) dominoFault(row, col, at int) string {
	d := r.grid.Dominoes
	char := r.kept[at]
	afterLeft := col > 0 && r.kept[at-1] == d.Left
	belowTop := row > 0 && r.kept[at-r.size.Cols] == d.Top
	switch {
	case afterLeft && char != d.Right:
		return fmt.Sprintf("the %s on its left needs %s there", quoteChar(d.Left), quoteChar(d.Right))
	case belowTop && char != d.Bottom:
		return fmt.Sprintf("the %s above it needs %s there", quoteChar(d.Top), quoteChar(d.Bottom))
	case char == d.Right && !afterLeft:
		return fmt.Sprintf("has no %s on its left", quoteChar(d.Left))
	case char == d.Bottom && !belowTop:
		return fmt.Sprintf("has no %s above it", quoteChar(d.Top))
	case char == d.Left && col == r.size.Cols-1, char == d.Top && row == r.size.Rows-1:
		return "its other half would be outside the grid"
	}
	return ""
}

// checkWhole enforces the rules that need all cells, and then lets expressions read them.
func (r *gridReader) checkWhole() error {
	g := r.grid
	for _, fixed := range g.Fixed {
		// The assertion is tested again in its own place, but only here can its message point at the cell.
		cell, ok := r.CellAt(r.size, fixed.Row, fixed.Col)
		r.TakeFault()
		if ok && fixed.Next && !r.CharsFor(g, fixed).Has(r.kept[cell]) {
			return r.cellError(cell, r.kept[cell], fixed.Assert.Condition.Source+" must hold")
		}
	}
	for _, route := range g.Routes {
		if err := r.checkRoute(route); err != nil {
			return err
		}
	}
	if g.Table == nil {
		return nil
	}
	lines := make([]byte, 0, len(r.kept)+r.size.Rows)
	for row := range r.size.Rows {
		lines = append(lines, r.kept[row*r.size.Cols:(row+1)*r.size.Cols]...)
		lines = append(lines, '\n')
	}
	r.SetGrid(g.Table, string(lines), int64(r.size.Cols))
	return nil
}

// cellError returns an error at a cell whose character breaks a rule.
func (r *gridReader) cellError(cell int, char byte, rule string) error {
	row := cell / r.size.Cols
	pos := diag.Pos{File: r.name, Line: r.start.Line + row, Column: 1}
	if r.loose {
		pos = r.rowStarts[row].in(r.name)
	}
	pos.Column += cell % r.size.Cols
	return diag.Errorf(pos, "%s of %s is %s, but %s", r.cellName(cell), r.grid.Name, quoteChar(char), rule)
}

func (r *gridReader) cellName(cell int) string {
	return fmt.Sprintf("row %d, column %d", cell/r.size.Cols+1, cell%r.size.Cols+1)
}
