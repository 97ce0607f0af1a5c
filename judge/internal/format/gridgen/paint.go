package gridgen

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// painter gives a new grid its first characters, which the rules may then change.
type painter struct {
	*board
	asked format.GridShape // "" leaves the shape to the seed
}

// paint draws the pattern of a new grid without regard to its rules. It returns the shape, or "" if the pattern has none.
func (g painter) paint() format.GridShape {
	grid := g.grid
	shape := g.asked
	if shape == "" && g.Random.OneIn(2) {
		g.DrawStyled(cmp.Or(grid.Uncounted, grid.Chars))
		return ""
	}
	if shape == "" {
		shape = rng.Pick(g.Random, append(format.GridShapes(), format.GridMaze, format.GridMaze, format.GridBlocks))
	}
	g.paintAll(grid.Wall)
	inside := area{Canvas: g.Canvas, GridSize: g.size, grid: grid}
	if !grid.Border.Empty() {
		inside.margin = 1
		inside.Rows -= 2
		inside.Cols -= 2
	}
	if inside.Rows > 0 && inside.Cols > 0 {
		inside.draw(shape)
	}
	if g.asked == "" && g.Random.OneIn(2) {
		g.varyChars()
	}
	return shape
}

func (g painter) paintAll(char byte) {
	for cell := range g.Cells {
		g.Poller.Step()
		g.Cells[cell] = char
	}
}

// paintPlain fills the grid with walls if paths are to be opened in it, and otherwise leaves it open.
func (g painter) paintPlain() {
	if len(g.grid.Routes) > 0 && !g.grid.Apart.Has(g.grid.Wall) {
		g.paintAll(g.grid.Wall)
	} else {
		g.paintAll(g.grid.Open)
	}
}

// varyChars replaces some cells of a shape by other uncounted characters, without changing what can be walked on.
func (g painter) varyChars() {
	chars := []byte(g.grid.Uncounted)
	var through format.CellChars
	if len(g.grid.Routes) > 0 {
		through = g.grid.Routes[0].Through
	}
	rarity := 1 + g.Random.Below(10)
	for cell := 0; cell < len(g.Cells) && len(chars) > 0; cell++ {
		g.Poller.Step()
		char := rng.Pick(g.Random, chars)
		if g.Random.OneIn(rarity) && through.Has(char) == through.Has(g.Cells[cell]) {
			g.Cells[cell] = char
		}
	}
}

// markFarEnds puts two marks, those of the first route if it has any, as far apart as the paths of a winding shape allow.
func (g painter) markFarEnds(shape format.GridShape, ends map[*format.Route][]int) {
	if shape != format.GridSnake && shape != format.GridSpiral && shape != format.GridMaze {
		return
	}
	grid := g.grid
	marks := lists.Filter([]byte(grid.Marks().Among(grid.Chars)), func(char byte) bool {
		return slices.ContainsFunc(g.quotas, func(q Quota) bool { return q.Char == char && q.Hi > 0 })
	})
	var taken []int // the ends that have their places already
	if len(grid.Routes) > 0 {
		route := grid.Routes[0]
		taken = ends[route]
		marks = nil
		for _, end := range []format.RouteEnd{route.From, route.To} {
			if !end.Chars.Empty() && !end.Chars.Has(grid.Open) {
				marks = append(marks, end.Chars.Among(grid.Chars)[0])
			}
		}
	}
	cell := slices.Index(g.Cells, grid.Open)
	if len(taken) > 0 {
		cell = taken[0]
	}
	for _, char := range marks[:min(len(marks), 2)] {
		if g.have[char] > 0 {
			cell = slices.Index(g.Cells, char) // A fixed cell holds it.
		} else if cell >= 0 {
			cell = g.farthestOpenCell(cell)
			g.trySet(cell, char)
		}
	}
}

// farthestOpenCell returns the open cell with the longest shortest path from a cell.
func (g painter) farthestOpenCell(start int) int {
	seen := make([]bool, len(g.Cells))
	seen[start] = true
	queue := []int32{int32(start)}
	var buffer [8]int
	for i := 0; i < len(queue); i++ {
		g.Poller.Step()
		for _, other := range g.size.Neighbours(int(queue[i]), format.MovesBySide, &buffer) {
			if !seen[other] && g.Cells[other] == g.grid.Open {
				seen[other] = true
				queue = append(queue, int32(other))
			}
		}
	}
	return int(queue[len(queue)-1])
}
