package gridgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/textgen"
)

// area is the part of a grid in which a shape is drawn: all of it, or what is inside its border.
// It starts as walls. Its rows and columns are counted from 0.
type area struct {
	textgen.Canvas
	format.GridSize
	grid   *format.Grid
	margin int
}

func (a area) at(row, col int) *byte { return &a.Cells[(row+a.margin)*a.Width+col+a.margin] }

func (a area) contains(row, col int) bool {
	return row >= 0 && row < a.Rows && col >= 0 && col < a.Cols
}

func (a area) isOpen(row, col int) bool {
	return a.contains(row, col) && *a.at(row, col) == a.grid.Open
}

// fillWith gives each cell the character that a function returns.
func (a area) fillWith(char func(row, col int) byte) {
	for row := range a.Rows {
		for col := range a.Cols {
			a.Poller.Step()
			*a.at(row, col) = char(row, col)
		}
	}
}

func (a area) draw(shape format.GridShape) {
	grid := a.grid
	switch {
	case shape.IsExact():
		a.fillWith(func(row, col int) byte { return grid.ShapeChar(shape, row+a.margin, col+a.margin) })
	case shape == format.GridRandom:
		chars := format.CellCharsOf(grid.Chars).Without(grid.Marks()).Among(grid.Chars)
		a.fillWith(func(int, int) byte { return chars[a.Random.Below(len(chars))] })
	case grid.Open == grid.Wall:
	case shape == format.GridSparse:
		a.sprinkle(grid.Open, grid.Wall)
	case shape == format.GridDense:
		a.sprinkle(grid.Wall, grid.Open)
	case shape == format.GridBlocks:
		a.drawBlocks()
	case shape == format.GridSnake:
		a.drawSnake()
	case shape == format.GridSpiral:
		a.drawSpiral()
	default:
		a.drawMaze()
	}
}

// sprinkle gives one cell in ten the rare character.
func (a area) sprinkle(common, rare byte) {
	a.fillWith(func(int, int) byte {
		if a.Random.OneIn(10) {
			return rare
		}
		return common
	})
}

// drawBlocks draws rectangles of walls, which may overlap, on open ground.
func (a area) drawBlocks() {
	a.fillWith(func(int, int) byte { return a.grid.Open })
	parts := 2 + a.Random.Below(8) // A side of a rectangle is at most one such part of the area's side.
	for range min(parts*parts, 1+a.Rows*a.Cols/4) {
		height, width := 1+a.Random.Below(max(a.Rows/parts, 1)), 1+a.Random.Below(max(a.Cols/parts, 1))
		top, left := a.Random.Below(a.Rows-height+1), a.Random.Below(a.Cols-width+1)
		for i := range height * width {
			a.Poller.Step()
			*a.at(top+i/width, left+i%width) = a.grid.Wall
		}
	}
}

// drawSnake opens every other row or column, and joins them at alternate ends.
func (a area) drawSnake() {
	upright := a.Random.OneIn(2)
	a.fillWith(func(row, col int) byte {
		last := a.Cols - 1
		if upright {
			row, col = col, row
			last = a.Rows - 1
		}
		if row%2 == 0 || row%4 == 1 && col == last || row%4 == 3 && col == 0 {
			return a.grid.Open
		}
		return a.grid.Wall
	})
}

// drawSpiral opens one path from the first cell inward, which turns right whenever it would touch itself.
func (a area) drawSpiral() {
	row, col := 0, 0
	down, right := 0, 1
	*a.at(row, col) = a.grid.Open
	for turns := 0; turns < 2; {
		a.Poller.Step()
		r, c := row+down, col+right
		touches := a.isOpen(r+down, c+right) || a.isOpen(r+right, c-down) || a.isOpen(r-right, c+down)
		if !a.contains(r, c) || touches {
			down, right = right, -down
			turns++
			continue
		}
		row, col = r, c
		turns = 0
		*a.at(row, col) = a.grid.Open
	}
}

// drawMaze opens the cells whose row and column are even, and joins them by a random depth-first
// search. There is then exactly one path between any two open cells.
func (a area) drawMaze() {
	rooms := format.GridSize{Rows: (a.Rows + 1) / 2, Cols: (a.Cols + 1) / 2}
	place := func(room int) (row, col int) { return room / rooms.Cols * 2, room % rooms.Cols * 2 }
	path := []int{a.Random.Below(rooms.Rows * rooms.Cols)}
	var buffer [8]int
	for len(path) > 0 {
		a.Poller.Step()
		room := path[len(path)-1]
		row, col := place(room)
		*a.at(row, col) = a.grid.Open
		closed := slices.DeleteFunc(rooms.Neighbours(room, format.MovesBySide, &buffer), func(other int) bool { return a.isOpen(place(other)) })
		if len(closed) == 0 {
			path = path[:len(path)-1]
			continue
		}
		next := rng.Pick(a.Random, closed)
		nextRow, nextCol := place(next)
		*a.at((row+nextRow)/2, (col+nextCol)/2) = a.grid.Open
		path = append(path, next)
	}
}
