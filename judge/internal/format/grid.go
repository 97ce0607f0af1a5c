package format

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Grid is a table of characters, a row to a line, with nothing between them.
type Grid struct {
	Name       string
	Pos        diag.Pos
	Rows, Cols *Expr
	Alphabet
	Table *Table // nil unless an expression reads the grid

	Border       CellChars // what the outer rows and columns may hold; empty if there is no such rule
	OnlyOnBorder CellChars
	Apart        CellChars // no two cells with these characters are one of ApartMoves from each other
	ApartMoves   Moves
	Routes       []*Route
	Dominoes     *Dominoes // may be nil
	Required     GridShape // one that IsExact, or ""
	Fixed        []FixedCell

	Shape *Shape // nil if no pin can choose one
	// Open and Wall are the two characters that shapes are drawn with.
	Open, Wall byte
}

// HasCellRules reports whether a rule limits which cells may hold a character.
func (g *Grid) HasCellRules() bool {
	hasSet := !g.Border.Or(g.OnlyOnBorder).Or(g.Apart).Empty()
	return hasSet || g.Required != "" || g.Dominoes != nil || len(g.Routes)+len(g.Fixed) > 0
}

// Marks returns the counted characters that may stand anywhere in a shape, such as the start of a maze.
func (g *Grid) Marks() CellChars {
	return CellCharsOf(g.Chars).Without(CellCharsOf(g.Uncounted).With(g.Open).With(g.Wall))
}

// ShapeChar returns what a shape that IsExact has in a row and a column, counted from 0.
func (g *Grid) ShapeChar(s GridShape, row, col int) byte {
	if s == GridFull || s == GridCheckerboard && (row+col)%2 == 1 || s == GridStripes && row%2 == 1 {
		return g.Wall
	}
	return g.Open
}

// GridShape is a pattern of open cells and walls.
type GridShape string

// These are the shapes of grids.
const (
	GridRandom       GridShape = "random"
	GridEmpty        GridShape = "empty"
	GridFull         GridShape = "full"
	GridSparse       GridShape = "sparse"
	GridDense        GridShape = "dense"
	GridCheckerboard GridShape = "checkerboard"
	GridStripes      GridShape = "stripes"
	GridBlocks       GridShape = "blocks"
	GridSnake        GridShape = "snake"
	GridSpiral       GridShape = "spiral"
	GridMaze         GridShape = "maze"
)

// GridShapes lists the shapes. Seeds choose among them by place, so the list must not change.
func GridShapes() []GridShape {
	return []GridShape{
		GridRandom, GridEmpty, GridFull, GridSparse, GridDense, GridCheckerboard, GridStripes, GridBlocks, GridSnake, GridSpiral, GridMaze,
	}
}

// IsExact reports whether the shape says what each cell holds, so that a format can require it.
func (s GridShape) IsExact() bool {
	return s == GridEmpty || s == GridFull || s == GridCheckerboard || s == GridStripes
}

// Route says that each cell of To can be reached from each cell of From.
type Route struct {
	Pos      diag.Pos
	From, To RouteEnd
	Through  CellChars // the characters that can be walked on, among them those of the ends
	Moves    Moves
	Open     byte // the character of Through that new paths are made of
}

// RouteEnd is one cell, or else all cells that hold one of some characters.
type RouteEnd struct {
	Row, Col *Expr // from 1; nil if the end is given by Chars
	Chars    CellChars
}

// EndChars returns the characters that make a cell an end of the route.
func (r *Route) EndChars() CellChars { return r.From.Chars.Or(r.To.Chars) }

// NamedEnds returns the ends that are given by their coordinates, the start first.
func (r *Route) NamedEnds() (ends []RouteEnd) {
	for _, end := range []RouteEnd{r.From, r.To} {
		if end.Row != nil {
			ends = append(ends, end)
		}
	}
	return ends
}

// Dominoes names the characters that stand for the halves of dominoes. Each half lies beside its other half.
type Dominoes struct{ Left, Right, Top, Bottom byte }

// Halves returns the four characters.
func (d *Dominoes) Halves() string { return string([]byte{d.Left, d.Right, d.Top, d.Bottom}) }

// FixedCell is a part of an assertion after a grid. It reads one cell, and otherwise only what is known before the grid.
type FixedCell struct {
	Row, Col *Expr
	// Condition has the text of the grid's variable in place of the cell, so that each character can be tried.
	Condition *Expr
	Assert    *Assert
	Next      bool // only other assertions stand between the grid and this one
}

// CharsFor returns the characters with which a fixed cell meets its condition. It overwrites the text of the grid.
func (env *Env) CharsFor(g *Grid, cell FixedCell) (chars CellChars) {
	for i := range len(g.Chars) {
		env.Texts[g.Table.Var.Slot] = g.Chars[i : i+1]
		holds := env.Holds(cell.Condition)
		if env.TakeFault() == "" && holds {
			chars = chars.With(g.Chars[i])
		}
	}
	return chars
}

// Moves says which cells are the neighbours of a cell. Its value is their greatest number.
type Moves int

// These are the kinds of moves.
const (
	MovesRightDown Moves = 2
	MovesBySide    Moves = 4
	MovesByCorner  Moves = 8 // by a side or by a corner
)

// GridSize numbers the cells of a grid from 0, row after row.
type GridSize struct{ Rows, Cols int }

// OnBorder reports whether a row and a column, counted from 0, name a cell of the outer rows and columns.
func (s GridSize) OnBorder(row, col int) bool {
	return row == 0 || col == 0 || row == s.Rows-1 || col == s.Cols-1
}

// Neighbours returns the cells that are one move from a cell. It stores them in buffer.
func (s GridSize) Neighbours(cell int, moves Moves, buffer *[8]int) []int {
	col := cell % s.Cols
	right, down := col+1 < s.Cols, cell+s.Cols < s.Rows*s.Cols
	left, up := col > 0, cell >= s.Cols
	n := 0
	add := func(exists bool, neighbour int) {
		if exists {
			buffer[n] = neighbour
			n++
		}
	}
	add(right, cell+1)
	add(down, cell+s.Cols)
	if moves >= MovesBySide {
		add(left, cell-1)
		add(up, cell-s.Cols)
	}
	if moves == MovesByCorner {
		add(down && right, cell+s.Cols+1)
		add(down && left, cell+s.Cols-1)
		add(up && left, cell-s.Cols-1)
		add(up && right, cell-s.Cols+1)
	}
	return buffer[:n]
}

// CellAt evaluates a row and a column, counted from 1, and returns the number of that cell.
// If the grid has no such cell, it sets env.Fault.
func (env *Env) CellAt(s GridSize, row, col *Expr) (cell int, ok bool) {
	r, rowOK := env.index(row, s.Rows)
	c, colOK := env.index(col, s.Cols)
	return r*s.Cols + c, rowOK && colOK && env.Fault == ""
}
