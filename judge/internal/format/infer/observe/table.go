package observe

import (
	"bytes"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Table sums up repeats whose rows may form grids of characters, or matrices of values.
type Table struct {
	// Tables counts those that have any cell.
	Tables int
	// MostCells is the size of the largest.
	MostCells int
	// MayBeAsymmetric says that one was not a square that equals its transpose, or was too large to tell.
	MayBeAsymmetric bool
	// MirroredCells counts the cells below the diagonals, while all are symmetric.
	MirroredCells int
	// Diagonal is about the diagonals of the tables, which vary if one is no square.
	Diagonal SameValue
	// Corners are the top left, top right, bottom left and bottom right cells.
	Corners [4]SameValue

	// The rest is known only of grids. Fewest and Most say how often each character occurs in one.
	Fewest, Most CharCounts
	// Border counts the characters of the outer rows and columns.
	Border CharCounts

	ofValues bool
	current  currentTable
}

// currentTable is the table that is being read.
type currentTable struct {
	rows, cells       int
	chars             CharCounts
	firstRow, lastRow []byte
	// square holds the cells for as long as they could form a square that is small enough to keep.
	square [][]int64
}

func newTable(ofValues bool) *Table {
	t := &Table{ofValues: ofValues}
	for char := range t.Fewest {
		t.Fewest[char] = math.MaxInt
	}
	return t
}

func (t *Table) add(row *layout.Row) {
	c := &t.current
	c.rows++
	if c.rows == 1 {
		c.firstRow = row.Text
	}
	c.lastRow = row.Text
	width := row.Tokens
	if !t.ofValues {
		width = len(row.Text)
		t.addChars(row.Text)
	}
	c.cells += width
	if len(c.square) == c.rows-1 && c.rows <= width && width*width <= maxRemembered {
		c.square = append(c.square, t.cellsOf(row))
	}
}

func (t *Table) addChars(text []byte) {
	c := &t.current
	for i, char := range text {
		c.chars[char]++
		if c.rows == 1 || i == 0 || i == len(text)-1 {
			t.Border[char]++
		}
	}
}

func (t *Table) cellsOf(row *layout.Row) []int64 {
	var cells []int64
	if !t.ofValues {
		for _, char := range row.Text {
			cells = append(cells, int64(char))
		}
		return cells
	}
	for token, rest := layout.NextToken(row.Text); len(token) > 0; token, rest = layout.NextToken(rest) {
		cells = append(cells, layout.ParseInteger(token))
	}
	return cells
}

func (t *Table) end() {
	c := &t.current
	defer func() { *c = currentTable{} }()
	if c.cells == 0 {
		return
	}
	t.Tables++
	t.MostCells = max(t.MostCells, c.cells)
	for _, char := range c.lastRow {
		t.Border[char]++
	}
	for char, count := range c.chars {
		t.Fewest[char] = min(t.Fewest[char], count)
		t.Most[char] = max(t.Most[char], count)
	}
	t.addCorners(c.firstRow, c.lastRow)
	isSquare := len(c.square) == c.rows && !slices.ContainsFunc(c.square, func(row []int64) bool { return len(row) != c.rows })
	if !isSquare {
		t.MayBeAsymmetric = true
		t.Diagonal.add(layout.NoValue)
		return
	}
	t.addSquare(c.square)
}

func (t *Table) addSquare(square [][]int64) {
	for i, row := range square {
		t.Diagonal.add(row[i])
		for j, cell := range row[:i] {
			t.MirroredCells++
			t.MayBeAsymmetric = t.MayBeAsymmetric || cell == layout.NoValue || cell != square[j][i]
		}
	}
}

func (t *Table) addCorners(top, bottom []byte) {
	for i, row := range [][]byte{top, bottom} {
		left, right := t.endsOf(row)
		t.Corners[2*i].add(left)
		t.Corners[2*i+1].add(right)
	}
}

// endsOf returns the first and the last cell of a row.
func (t *Table) endsOf(text []byte) (first, last int64) {
	switch {
	case len(text) == 0:
		return layout.NoValue, layout.NoValue
	case !t.ofValues:
		return int64(text[0]), int64(text[len(text)-1])
	}
	firstToken, _ := layout.NextToken(text)
	lastToken := text[bytes.LastIndexAny(text, layout.Blanks)+1:]
	return layout.ParseInteger(firstToken), layout.ParseInteger(lastToken)
}

// SameValue tells whether some cells have all had one value.
type SameValue struct {
	value         int64
	isSet, varies bool
}

func (s *SameValue) add(value int64) {
	s.varies = s.varies || value == layout.NoValue || s.isSet && value != s.value
	s.value = value
	s.isSet = true
}

// Value returns the value that all the cells have had, if there is one.
func (s *SameValue) Value() (value int64, ok bool) { return s.value, s.isSet && !s.varies }
