package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// pathTree holds paths that join all ends of a route. While its cells can be walked on, the route holds.
// Each of its leaves is an end, so it protects no more cells than it needs.
type pathTree struct {
	route    *format.Route
	ends     format.CellChars
	size     format.GridSize
	cells    []byte
	parent   []int32 // by cell, the next one toward the root, or notInTree; the root is its own parent
	children []uint8 // by cell; an end that is given by its coordinates counts one more, so that it stays
	members  int
}

const notInTree = -1

func (t *pathTree) has(cell int) bool { return t.parent[cell] != notInTree }

func (t *pathTree) add(cell, parent int) {
	t.parent[cell] = int32(parent)
	t.members++
	if parent != cell {
		t.children[parent]++
	}
}

// attachment returns the cell of the tree to which a new cell can be joined, or notInTree.
func (t *pathTree) attachment(cell int) int {
	if t.members == 0 {
		return cell
	}
	var buffer [8]int
	for _, other := range t.size.Neighbours(cell, t.route.Moves, &buffer) {
		if t.has(other) {
			return other
		}
	}
	return notInTree
}

// permits reports whether the route still holds if a cell takes a character.
func (t *pathTree) permits(cell int, char byte) bool {
	if t.has(cell) {
		return t.route.Through.Has(char) || t.children[cell] == 0
	}
	return !t.ends.Has(char) || t.attachment(cell) != notInTree
}

// update follows a change that permits has allowed. It adds a new end, or removes the path to a former one.
func (t *pathTree) update(cell int) {
	if !t.has(cell) && t.ends.Has(t.cells[cell]) {
		t.add(cell, t.attachment(cell))
	}
	for t.has(cell) && t.children[cell] == 0 && !t.ends.Has(t.cells[cell]) {
		parent := int(t.parent[cell])
		t.parent[cell] = notInTree
		t.members--
		if parent != cell {
			t.children[parent]--
		}
		cell = parent
	}
}

// namedEnds returns the ends of a route that are given by their coordinates, the start first.
func (g *gridBuilder) namedEnds(route *format.Route) (cells []int, ok bool) {
	for _, end := range []format.RouteEnd{route.From, route.To} {
		if end.Row == nil {
			continue
		}
		cell, ok := g.CellAt(g.size, end.Row, end.Col)
		if !ok {
			return nil, false
		}
		cells = append(cells, cell)
	}
	return cells, true
}

// pathChars returns the characters that can replace a wall to open a path.
func (g *gridBuilder) pathChars(route *format.Route) format.CellChars {
	return route.Through.And(format.CellCharsOf(g.grid.Uncounted)).Without(g.grid.Apart).With(route.Open)
}

// joinRoutes makes every route hold. Those that join all open cells come last, because the others open more.
func (g *gridBuilder) joinRoutes() bool {
	for _, joinsAll := range []bool{false, true} {
		for _, route := range g.grid.Routes {
			if route.EndChars().Has(route.Open) == joinsAll && !g.join(route) {
				return g.fail(route.Pos, "the cells of %s could not be joined by paths", g.grid.Name)
			}
		}
	}
	return true
}

// join opens as few walls as it can between the ends of a route. An end that it cannot reach gets another character.
func (g *gridBuilder) join(route *format.Route) bool {
	if g.lacksAnEnd(route) {
		return true
	}
	n := len(g.cells)
	tree := &pathTree{
		route: route, ends: route.EndChars(), size: g.size, cells: g.cells,
		parent: slices.Repeat([]int32{notInTree}, n), children: make([]uint8, n),
	}
	named, _ := g.namedEnds(route)
	root := g.anyCellWith(tree.ends)
	if len(named) > 0 {
		root = named[0]
	}
	if root < 0 {
		g.trees = append(g.trees, tree)
		return true
	}
	pathChars := []byte(g.pathChars(route).Among(string(route.Open) + g.grid.Chars))
	toward := g.cheapestPaths(root, route, pathChars)
	tree.add(root, root)
	// connect adds the path from a cell to the tree.
	connect := func(cell int) bool {
		for ; !tree.has(cell); cell = int(toward[cell]) {
			g.Poller.Step()
			open := route.Through.Has(g.cells[cell]) || slices.ContainsFunc(pathChars, func(char byte) bool { return g.trySet(cell, char) })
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
	for cell := range g.cells {
		g.Poller.Step()
		switch {
		case !tree.ends.Has(g.cells[cell]):
		case toward[cell] == notInTree:
			unreached++
		case !connect(cell):
			return false
		}
	}
	g.trees = append(g.trees, tree)
	others := lists.Filter(g.preferredChars(), func(char byte) bool { return !tree.ends.Has(char) })
	return g.changeCells(unreached, func(cell int) bool {
		isUnreached := tree.ends.Has(g.cells[cell]) && !tree.has(cell)
		return isUnreached && slices.ContainsFunc(others, func(char byte) bool { return g.trySet(cell, char) })
	})
}

// lacksAnEnd reports whether an edited grid has no cell at one end of a route, which then holds as it is.
func (g *gridBuilder) lacksAnEnd(route *format.Route) bool {
	lacks := func(end format.RouteEnd) bool { return end.Row == nil && g.anyCellWith(end.Chars) < 0 }
	return g.edited && (lacks(route.From) || lacks(route.To))
}

// anyCellWith returns a cell that holds one of some characters, or -1.
func (g *gridBuilder) anyCellWith(chars format.CellChars) int {
	n := len(g.cells)
	start := g.random.Below(n)
	for i := range n {
		g.Poller.Step()
		cell := (start + i) % n
		if chars.Has(g.cells[cell]) {
			return cell
		}
	}
	return -1
}

// cheapestPaths returns for each cell the one before it on a path from the root that crosses the fewest walls, or notInTree.
func (g *gridBuilder) cheapestPaths(root int, route *format.Route, pathChars []byte) []int32 {
	toward := slices.Repeat([]int32{notInTree}, len(g.cells))
	toward[root] = int32(root)
	var buffer [8]int
	var walls []int32 // the cells that cost one more than those of the queue
	for queue := []int32{int32(root)}; len(queue) > 0; queue, walls = walls, queue[:0] {
		rng.Shuffle(g.Poller, &g.random, queue) // This varies the paths of equal cost.
		for i := 0; i < len(queue); i++ {
			g.Poller.Step()
			for _, other := range g.size.Neighbours(int(queue[i]), route.Moves, &buffer) {
				switch {
				case toward[other] != notInTree:
					continue
				case route.Through.Has(g.cells[other]):
					queue = append(queue, int32(other))
				case slices.ContainsFunc(pathChars, func(char byte) bool { return g.canSet(other, char) }):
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
func (g *gridBuilder) closeSidePaths() {
	open, wall := g.grid.Open, g.grid.Wall
	times := g.have[open]
	for _, q := range g.bounds {
		switch q.Char {
		case open:
			times = min(times, g.have[open]-q.lo)
		case wall:
			times = min(times, q.hi-g.have[wall])
		}
	}
	g.changeCells(times, func(cell int) bool {
		needed := slices.ContainsFunc(g.trees, func(t *pathTree) bool { return t.has(cell) })
		return g.cells[cell] == open && !needed && g.trySet(cell, wall)
	})
}
