package gridgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// router makes the routes of a grid hold.
type router struct {
	*board
	ends   map[*format.Route][]int // as Maker.Ends
	edited bool                    // the grid follows a model
}

// pathChars returns the characters that can replace a wall to open a path.
func pathChars(grid *format.Grid, route *format.Route) format.CellChars {
	return route.Through.And(format.CellCharsOf(grid.Uncounted)).Without(grid.Apart).With(route.Open)
}

// joinRoutes makes every route hold. Those that join all open cells come last, because the others open more.
func (g router) joinRoutes() *Failure {
	for _, joinsAll := range []bool{false, true} {
		for _, route := range g.grid.Routes {
			if route.EndChars().Has(route.Open) == joinsAll && !g.join(route) {
				return &Failure{Pos: route.Pos, Reason: "the cells of %s could not be joined by paths"}
			}
		}
	}
	return nil
}

// join opens as few walls as it can between the ends of a route. An end that it cannot reach gets another character.
func (g router) join(route *format.Route) bool {
	if g.lacksAnEnd(route) {
		return true
	}
	n := len(g.Cells)
	tree := &pathTree{
		route: route, ends: route.EndChars(), size: g.size, cells: g.Cells,
		parent: slices.Repeat([]int32{notInTree}, n), children: make([]uint8, n),
	}
	named := g.ends[route]
	root := g.anyCellWith(tree.ends)
	if len(named) > 0 {
		root = named[0]
	}
	if root < 0 {
		g.trees = append(g.trees, tree)
		return true
	}
	openers := []byte(pathChars(g.grid, route).Among(string(route.Open) + g.grid.Chars))
	toward := g.cheapestPaths(root, route, openers)
	tree.add(root, root)
	// connect adds the path from a cell to the tree.
	connect := func(cell int) bool {
		for ; !tree.has(cell); cell = int(toward[cell]) {
			g.Poller.Step()
			open := route.Through.Has(g.Cells[cell]) || slices.ContainsFunc(openers, func(char byte) bool { return g.trySet(cell, char) })
			if !open {
				return false
			}
			tree.add(cell, int(toward[cell]))
		}
		return true
	}
	for _, cell := range named {
		if toward[cell] == notInTree || !connect(cell) {
			return false
		}
		tree.children[cell]++
	}
	unreached := 0
	for cell := range g.Cells {
		g.Poller.Step()
		switch {
		case !tree.ends.Has(g.Cells[cell]):
		case toward[cell] == notInTree:
			unreached++
		case !connect(cell):
			return false
		}
	}
	g.trees = append(g.trees, tree)
	others := lists.Filter(g.preferredChars(), func(char byte) bool { return !tree.ends.Has(char) })
	return g.changeCells(unreached, func(cell int) bool {
		isUnreached := tree.ends.Has(g.Cells[cell]) && !tree.has(cell)
		return isUnreached && slices.ContainsFunc(others, func(char byte) bool { return g.trySet(cell, char) })
	})
}

// lacksAnEnd reports whether an edited grid has no cell at one end of a route, which then holds as it is.
func (g router) lacksAnEnd(route *format.Route) bool {
	lacks := func(end format.RouteEnd) bool { return end.Row == nil && g.anyCellWith(end.Chars) < 0 }
	return g.edited && (lacks(route.From) || lacks(route.To))
}

// anyCellWith returns a cell that holds one of some characters, or -1.
func (g router) anyCellWith(chars format.CellChars) int {
	n := len(g.Cells)
	start := g.Random.Below(n)
	for i := range n {
		g.Poller.Step()
		cell := (start + i) % n
		if chars.Has(g.Cells[cell]) {
			return cell
		}
	}
	return -1
}

// cheapestPaths returns for each cell the one before it on a path from the root that crosses the fewest walls, or notInTree.
// It crosses only walls that one of the openers can replace.
func (g router) cheapestPaths(root int, route *format.Route, openers []byte) []int32 {
	toward := slices.Repeat([]int32{notInTree}, len(g.Cells))
	toward[root] = int32(root)
	var buffer [8]int
	var walls []int32 // the cells that cost one more than those of the queue
	for queue := []int32{int32(root)}; len(queue) > 0; queue, walls = walls, queue[:0] {
		rng.Shuffle(g.Poller, g.Random, queue) // This varies the paths of equal cost.
		for i := 0; i < len(queue); i++ {
			g.Poller.Step()
			for _, other := range g.size.Neighbours(int(queue[i]), route.Moves, &buffer) {
				switch {
				case toward[other] != notInTree:
					continue
				case route.Through.Has(g.Cells[other]):
					queue = append(queue, int32(other))
				case slices.ContainsFunc(openers, func(char byte) bool { return g.canSet(other, char) }):
					walls = append(walls, int32(other))
				default:
					continue
				}
				toward[other] = queue[i]
			}
		}
	}
	return toward
}

// closeSidePaths turns the open cells that no route needs into walls, as far as the counts allow.
func (g router) closeSidePaths() {
	open, wall := g.grid.Open, g.grid.Wall
	times := g.have[open]
	for _, q := range g.quotas {
		switch q.Char {
		case open:
			times = min(times, g.have[open]-q.Lo)
		case wall:
			times = min(times, q.Hi-g.have[wall])
		}
	}
	g.changeCells(times, func(cell int) bool {
		needed := slices.ContainsFunc(g.trees, func(t *pathTree) bool { return t.has(cell) })
		return g.Cells[cell] == open && !needed && g.trySet(cell, wall)
	})
}
