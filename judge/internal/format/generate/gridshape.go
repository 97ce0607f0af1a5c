package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// paint draws the pattern of a new grid without regard to its rules. It returns the shape, or "" if the pattern has none.
func (g *gridBuilder) paint() format.GridShape {
	grid := g.grid
	shape := g.shape
	if shape == "" && g.random.OneIn(2) {
		g.drawPattern(cmp.Or(grid.Uncounted, grid.Chars))
		return ""
	}
	if shape == "" {
		shape = rng.Pick(&g.random, append(format.GridShapes(), format.GridMaze, format.GridMaze, format.GridBlocks))
	}
	g.paintAll(grid.Wall)
	area := gridArea{gridBuilder: g, GridSize: g.size}
	if !grid.Border.Empty() {
		area.margin = 1
		area.Rows -= 2
		area.Cols -= 2
	}
	if area.Rows > 0 && area.Cols > 0 {
		area.draw(shape)
	}
	if g.shape == "" && g.random.OneIn(2) {
		g.varyChars()
	}
	return shape
}

func (g *gridBuilder) paintAll(char byte) {
	for cell := range g.cells {
		g.Poller.Step()
		g.cells[cell] = char
	}
}

// paintPlain fills the grid with walls if paths are to be opened in it, and otherwise leaves it open.
func (g *gridBuilder) paintPlain() {
	if len(g.grid.Routes) > 0 && !g.grid.Apart.Has(g.grid.Wall) {
		g.paintAll(g.grid.Wall)
	} else {
		g.paintAll(g.grid.Open)
	}
}

// varyChars replaces some cells of a shape by other uncounted characters, without changing what can be walked on.
func (g *gridBuilder) varyChars() {
	chars := []byte(g.grid.Uncounted)
	var through format.CellChars
	if len(g.grid.Routes) > 0 {
		through = g.grid.Routes[0].Through
	}
	rarity := 1 + g.random.Below(10)
	for cell := 0; cell < len(g.cells) && len(chars) > 0; cell++ {
		g.Poller.Step()
		char := rng.Pick(&g.random, chars)
		if g.random.OneIn(rarity) && through.Has(char) == through.Has(g.cells[cell]) {
			g.cells[cell] = char
		}
	}
}

// gridArea is the part of a grid in which a shape is drawn: all of it, or what is inside its border.
// It starts as walls. Its rows and columns are counted from 0.
type gridArea struct {
	*gridBuilder
	format.GridSize
	margin int
}

func (a gridArea) at(row, col int) *byte { return &a.cells[(row+a.margin)*a.size.Cols+col+a.margin] }

func (a gridArea) contains(row, col int) bool {
	return row >= 0 && row < a.Rows && col >= 0 && col < a.Cols
}

func (a gridArea) isOpen(row, col int) bool {
	return a.contains(row, col) && *a.at(row, col) == a.grid.Open
}

// fillWith gives each cell the character that a function returns.
func (a gridArea) fillWith(char func(row, col int) byte) {
	for row := range a.Rows {
		for col := range a.Cols {
			a.Poller.Step()
			*a.at(row, col) = char(row, col)
		}
	}
}

func (a gridArea) draw(shape format.GridShape) {
	grid := a.grid
	switch {
	case shape.IsExact():
		a.fillWith(func(row, col int) byte { return grid.ShapeChar(shape, row+a.margin, col+a.margin) })
	case shape == format.GridRandom:
		chars := format.CellCharsOf(grid.Chars).Without(grid.Marks()).Among(grid.Chars)
		a.fillWith(func(int, int) byte { return chars[a.random.Below(len(chars))] })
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
func (a gridArea) sprinkle(common, rare byte) {
	a.fillWith(func(int, int) byte {
		if a.random.OneIn(10) {
			return rare
		}
		return common
	})
}

// drawBlocks draws rectangles of walls, which may overlap, on open ground.
func (a gridArea) drawBlocks() {
	a.fillWith(func(int, int) byte { return a.grid.Open })
	parts := 2 + a.random.Below(8) // A side of a rectangle is at most one such part of the area's side.
	for range min(parts*parts, 1+a.Rows*a.Cols/4) {
		height, width := 1+a.random.Below(max(a.Rows/parts, 1)), 1+a.random.Below(max(a.Cols/parts, 1))
		top, left := a.random.Below(a.Rows-height+1), a.random.Below(a.Cols-width+1)
		for i := range height * width {
			a.Poller.Step()
			*a.at(top+i/width, left+i%width) = a.grid.Wall
		}
	}
}

// drawSnake opens every other row or column, and joins them at alternate ends.
func (a gridArea) drawSnake() {
	upright := a.random.OneIn(2)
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
func (a gridArea) drawSpiral() {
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
func (a gridArea) drawMaze() {
	rooms := format.GridSize{Rows: (a.Rows + 1) / 2, Cols: (a.Cols + 1) / 2}
	place := func(room int) (row, col int) { return room / rooms.Cols * 2, room % rooms.Cols * 2 }
	path := []int{a.random.Below(rooms.Rows * rooms.Cols)}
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
		next := rng.Pick(&a.random, closed)
		nextRow, nextCol := place(next)
		*a.at((row+nextRow)/2, (col+nextCol)/2) = a.grid.Open
		path = append(path, next)
	}
}

// markFarEnds puts two marks, those of the first route if it has any, as far apart as the paths of a winding shape allow.
func (g *gridBuilder) markFarEnds(shape format.GridShape) {
	if shape != format.GridSnake && shape != format.GridSpiral && shape != format.GridMaze {
		return
	}
	grid := g.grid
	marks := lists.Filter([]byte(grid.Marks().Among(grid.Chars)), func(char byte) bool {
		return slices.ContainsFunc(g.bounds, func(q charQuota) bool { return q.Char == char && q.hi > 0 })
	})
	var taken []int // the ends that have their places already
	if len(grid.Routes) > 0 {
		route := grid.Routes[0]
		taken, _ = g.namedEnds(route)
		marks = nil
		for _, end := range []format.RouteEnd{route.From, route.To} {
			if !end.Chars.Empty() && !end.Chars.Has(grid.Open) {
				marks = append(marks, end.Chars.Among(grid.Chars)[0])
			}
		}
	}
	cell := slices.Index(g.cells, grid.Open)
	if len(taken) > 0 {
		cell = taken[0]
	}
	for _, char := range marks[:min(len(marks), 2)] {
		if g.have[char] > 0 {
			cell = slices.Index(g.cells, char) // A fixed cell holds it.
		} else if cell >= 0 {
			cell = g.farthestOpenCell(cell)
			g.trySet(cell, char)
		}
	}
}

// farthestOpenCell returns the open cell with the longest shortest path from a cell.
func (g *gridBuilder) farthestOpenCell(start int) int {
	seen := make([]bool, len(g.cells))
	seen[start] = true
	queue := []int32{int32(start)}
	var buffer [8]int
	for i := 0; i < len(queue); i++ {
		g.Poller.Step()
		for _, other := range g.size.Neighbours(int(queue[i]), format.MovesBySide, &buffer) {
			if !seen[other] && g.cells[other] == g.grid.Open {
				seen[other] = true
				queue = append(queue, int32(other))
			}
		}
	}
	return int(queue[len(queue)-1])
}
