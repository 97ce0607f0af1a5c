package geometry

// minCells is the fewest vertices of a polygon of cellPolygon.
const minCells = 5

// cellPolygon makes a maze, a spiral or a comb, and returns nil if the box is too small.
//
// It divides the box into blocks of two by two cells, and joins some of the blocks into a tree. The way round the
// tree passes once through each of their cells, and the polygon has a vertex anywhere in each. An edge stays within
// the two cells that it joins, so no edges meet. That still holds without the vertices of cells in which the way
// goes straight on, and some of those are left out to get exactly n.
func (m Maker) cellPolygon(f Figure, size Size, n int) []Point {
	const maxTries = 40
	blocks := int64(n+3) / 4
	most := Point{(size.Width + 1) / 2, (size.Height + 1) / 2}
	if saturatedProduct(most.X, most.Y) < blocks {
		return nil
	}
	var tree blockTree
	switch f.Shape {
	case ShapeComb:
		tree = comb(most, int64(n))
	case ShapeSpiral:
		tree = spiral(squareLayout(most, blocks), blocks)
	default:
		tree = m.maze(squareLayout(most, blocks), blocks)
	}
	cells := m.dropStraight(tree.wayRound(), n)
	polygon := make([]Point, n)
	for i, cell := range cells {
		low := tree.cellStart(cell, size)
		room := tree.cellStart(cell.Add(Point{1, 1}), size).Sub(low)
		polygon[i] = low.Add(m.pointIn(Size{room.X - 1, room.Y - 1}))
		// The caller finds out if a straight angle remains.
		for try := 0; !f.Collinear && i >= 2 && try < maxTries && turn(polygon[i-2], polygon[i-1], polygon[i]) == 0; try++ {
			polygon[i] = low.Add(m.pointIn(Size{room.X - 1, room.Y - 1}))
		}
	}
	return polygon
}

// dropStraight leaves n of the cells of a closed way, among them all at which it turns.
func (m Maker) dropStraight(cells []Point, n int) []Point {
	var straight []int
	for i := range cells {
		if turnAt(cells, i) == 0 {
			straight = append(straight, i)
		}
	}
	dropped := subset(m, straight, len(cells)-n)
	kept := cells[:0]
	for i, cell := range cells {
		if len(dropped) > 0 && dropped[0] == i {
			dropped = dropped[1:]
		} else {
			kept = append(kept, cell)
		}
	}
	return kept
}

// squareLayout returns the columns and rows of a table with room for some blocks, as square as the most of each allow.
func squareLayout(most Point, blocks int64) Point {
	side := int64(1)
	for min(side, most.X)*min(side, most.Y) < blocks {
		side++
	}
	return Point{min(side, most.X), min(side, most.Y)}
}

// blockTree is a tree on some of the blocks of a table, among them the one at (0, 0).
type blockTree struct {
	layout Point   // the numbers of columns and of rows
	links  []uint8 // for each block, row after row, a bit for each heading in which it has a neighbour in the tree
}

// heading is right, up, left or down: the number of quarter turns counterclockwise from right.
type heading uint8

const (
	right heading = iota
	up
	left
	down
)

func (h heading) step() Point { return [...]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[h] }

func (h heading) turned(quarters heading) heading { return (h + quarters) % 4 }

func newBlockTree(layout Point) blockTree { return blockTree{layout, make([]uint8, layout.X*layout.Y)} }

func (t blockTree) linksOf(block Point) *uint8 { return &t.links[block.Y*t.layout.X+block.X] }

// canGrow reports whether a block has a neighbour in some heading that is in the table and not yet in the tree.
func (t blockTree) canGrow(from Point, h heading) bool {
	to := from.Add(h.step())
	return to.X >= 0 && to.Y >= 0 && to.X < t.layout.X && to.Y < t.layout.Y && *t.linksOf(to) == 0
}

// grow joins a block to its neighbour in some heading, and returns that.
func (t blockTree) grow(from Point, h heading) Point {
	to := from.Add(h.step())
	*t.linksOf(from) |= 1 << h
	*t.linksOf(to) |= 1 << h.turned(2)
	return to
}

// wayRound lists the cells of the tree's blocks, counterclockwise round the tree.
func (t blockTree) wayRound() []Point {
	var cells []Point
	for cell := (Point{}); len(cells) == 0 || cell != (Point{}); {
		cells = append(cells, cell)
		// The way round a lone block leaves each cell in this heading. A link on its right leads it off.
		h := [2][2]heading{{right, down}, {up, left}}[cell.X%2][cell.Y%2]
		outward := h.turned(3)
		if *t.linksOf(Point{cell.X / 2, cell.Y / 2})&(1<<outward) != 0 {
			h = outward
		}
		cell = cell.Add(h.step())
	}
	return cells
}

// cellStart returns the lowest corner of a cell, when the table fills a box.
func (t blockTree) cellStart(cell Point, size Size) Point {
	return Point{fraction(size.Width+1, cell.X, 2*t.layout.X), fraction(size.Height+1, cell.Y, 2*t.layout.Y)}
}

// comb joins the blocks of the lowest row, and those of each column. The way round has four turns for each column,
// and at least n cells.
func comb(most Point, n int64) blockTree {
	const toothLength = 4
	blocks := (n + 3) / 4
	columns := min(n/4, most.X)
	if most.Y == 1 {
		columns = blocks
	}
	rows := max((blocks+columns-1)/columns, min(toothLength, most.Y))
	tree := newBlockTree(Point{columns, rows})
	for x := range columns {
		if x > 0 {
			tree.grow(Point{x - 1, 0}, right)
		}
		for y := range rows - 1 {
			tree.grow(Point{x, y}, up)
		}
	}
	return tree
}

// spiral joins some blocks into a path that winds inward.
func spiral(layout Point, blocks int64) blockTree {
	tree := newBlockTree(layout)
	end := Point{}
	h := right
	for range blocks - 1 {
		if !tree.canGrow(end, h) {
			h = h.turned(1)
		}
		end = tree.grow(end, h)
	}
	return tree
}

// maze joins some blocks into a random tree. It grows mostly at the latest block, which gives long winding branches.
func (m Maker) maze(layout Point, blocks int64) blockTree {
	tree := newBlockTree(layout)
	branching := int64(1) << m.below(6)
	open := []Point{{}} // the blocks that may still have a free neighbour
	for joined := int64(1); joined < blocks; {
		last := len(open) - 1
		if m.oneIn(branching) {
			i := m.index(len(open))
			open[i], open[last] = open[last], open[i]
		}
		free := make([]heading, 0, 4)
		for h := right; h <= down; h++ {
			if tree.canGrow(open[last], h) {
				free = append(free, h)
			}
		}
		if len(free) == 0 {
			open = open[:last]
			continue
		}
		open = append(open, tree.grow(open[last], free[m.index(len(free))]))
		joined++
	}
	return tree
}
