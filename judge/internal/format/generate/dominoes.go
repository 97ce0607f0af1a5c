package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// uncovered stands in a cell of a tiling that has no character yet.
const uncovered = 0

// tiling lays dominoes on a grid. Its singles are the characters that cover one cell each.
type tiling struct {
	*gridBuilder
	*format.Dominoes
	halves      format.CellChars
	freeSingles []byte // the singles that are not counted
}

// tile fills a grid of dominoes.
func (g *gridBuilder) tile(model *format.Node) bool {
	t := tiling{gridBuilder: g, Dominoes: g.grid.Dominoes, halves: format.CellCharsOf(g.grid.Dominoes.Halves())}
	t.freeSingles = []byte(format.CellCharsOf(g.grid.Chars).Without(t.halves).Among(g.grid.Uncounted))
	var ok bool
	if model != nil {
		g.copyModel(model, g.grid.Uncounted)
		ok = t.mend()
	} else {
		ok = t.layNew()
	}
	return ok || g.fail(g.pos, "dominoes could not cover %s", g.grid.Name)
}

// lay puts a domino on two cells that share a side.
func (t tiling) lay(a, b int) {
	a, b = min(a, b), max(a, b)
	if b-a == t.size.Cols {
		t.cells[a], t.cells[b] = t.Top, t.Bottom
	} else {
		t.cells[a], t.cells[b] = t.Left, t.Right
	}
}

// partner returns the cell with the other half of the domino on a cell, or -1 if there is no whole domino.
func (t tiling) partner(cell int) int {
	cells, cols := t.cells, t.size.Cols
	switch char := cells[cell]; {
	case char == t.Left && (cell+1)%cols != 0 && cells[cell+1] == t.Right:
		return cell + 1
	case char == t.Right && cell%cols != 0 && cells[cell-1] == t.Left:
		return cell - 1
	case char == t.Top && cell+cols < len(cells) && cells[cell+cols] == t.Bottom:
		return cell + cols
	case char == t.Bottom && cell >= cols && cells[cell-cols] == t.Top:
		return cell - cols
	}
	return -1
}

// layNew lays the pieces in a random order along a path that winds through all cells, and then moves them about.
func (t tiling) layNew() bool {
	pieces, ok := t.drawSingles()
	if !ok {
		return false
	}
	pieces = append(pieces, make([]byte, (len(t.cells)-len(pieces))/2)...) // Each of these is a domino.
	rng.Shuffle(t.Poller, &t.random, pieces)
	upright := t.shape != format.GridStripes && t.random.OneIn(2)
	place := 0
	for _, piece := range pieces {
		t.Poller.Step()
		if piece == uncovered {
			t.lay(t.cellOnPath(place, upright), t.cellOnPath(place+1, upright))
			place += 2
		} else {
			t.cells[t.cellOnPath(place, upright)] = piece
			place++
		}
	}
	const thorough = 12 // moves for each cell
	moves := thorough * len(t.cells)
	if t.shape == format.GridStripes {
		moves = 0
	} else if t.shape == "" && t.random.OneIn(3) {
		moves = t.random.Below(len(t.cells) + 1)
	}
	for range min(moves, 1<<23) {
		t.Poller.Step()
		t.move(t.random.Below(len(t.cells)))
	}
	return true
}

// drawSingles returns the singles of a new tiling, which leave an even number of cells.
func (t tiling) drawSingles() (singles []byte, ok bool) {
	n := len(t.cells)
	var counts []int
	spare := n
	for _, q := range t.drawCounts("") {
		counts = append(counts, q.lo)
		spare -= q.lo
	}
	free := 0
	if len(t.freeSingles) > 0 && t.shape != format.GridStripes && spare > 0 {
		free = int(t.random.BoundaryBiased(bigint.Int{}, bigint.Of(spare/(1+t.random.Below(4)))).Int64())
	}
	if len(t.freeSingles) > 0 && spare > 0 {
		free += (spare - free) % 2
	}
	spare -= free
	for i, q := range t.bounds {
		switch {
		case spare%2 == 0:
		case counts[i] < q.hi && spare > 0:
			counts[i]++
			spare--
		case counts[i] > q.lo:
			counts[i]--
			spare++
		}
		singles = append(singles, slices.Repeat([]byte{q.Char}, counts[i])...)
	}
	for range free {
		t.Poller.Step()
		singles = append(singles, rng.Pick(&t.random, t.freeSingles))
	}
	return singles, spare >= 0 && spare%2 == 0
}

// cellOnPath returns the cell at a place of the path that runs to and fro along the rows, or if upright the columns.
func (t tiling) cellOnPath(place int, upright bool) int {
	length := t.size.Cols
	if upright {
		length = t.size.Rows
	}
	line, along := place/length, place%length
	if line%2 == 1 {
		along = length - 1 - along
	}
	if upright {
		return along*t.size.Cols + line
	}
	return line*t.size.Cols + along
}

// move changes the tiling at a cell if it can. It slides a domino into a single's place, or turns two that form a square.
func (t tiling) move(cell int) {
	var buffer [8]int
	neighbours := t.size.Neighbours(cell, format.MovesBySide, &buffer)
	if len(neighbours) == 0 {
		return
	}
	other := rng.Pick(&t.random, neighbours)
	own, others := t.partner(cell), t.partner(other)
	switch {
	case others < 0 || own == other:
	case own < 0:
		t.cells[others] = t.cells[cell]
		t.lay(cell, other)
	case t.cells[cell] == t.cells[other]:
		t.lay(cell, other)
		t.lay(own, others)
	}
}

// mend keeps the whole dominoes of an edited grid, brings the singles within their counts, and covers the other cells.
func (t tiling) mend() bool {
	var broken []int
	for cell, char := range t.cells {
		t.Poller.Step()
		t.have[char]++
		if t.halves.Has(char) && t.partner(cell) < 0 {
			broken = append(broken, cell)
		}
	}
	for _, cell := range broken {
		t.cells[cell] = uncovered
	}
	for _, q := range t.bounds {
		for cell := 0; cell < len(t.cells) && t.have[q.Char] > q.hi; cell++ {
			t.Poller.Step()
			if t.cells[cell] == q.Char {
				t.cells[cell] = uncovered
				t.have[q.Char]--
				broken = append(broken, cell)
			}
		}
	}
	before := slices.Repeat([]int32{-1}, len(t.cells))
	for _, cell := range broken {
		if t.cells[cell] != uncovered || t.coverWithSingle(cell, false) {
			continue
		}
		if len(t.freeSingles) > 0 {
			t.cells[cell] = t.freeSingles[0]
		} else if !t.coverWithDomino(cell, before) && !t.coverWithSingle(cell, true) {
			return false
		}
	}
	return true
}

// coverWithSingle covers a cell with a counted single that is missing, or if anySpare is set with any that may occur again.
func (t tiling) coverWithSingle(cell int, anySpare bool) bool {
	for _, q := range t.bounds {
		if t.have[q.Char] < q.lo || anySpare && t.have[q.Char] < q.hi {
			t.cells[cell] = q.Char
			t.have[q.Char]++
			return true
		}
	}
	return false
}

// coverWithDomino covers a cell and the nearest other uncovered one that it can, by shifting a chain of dominoes
// between them. It notes in before how it came to each cell, and leaves that all -1 again.
func (t tiling) coverWithDomino(start int, before []int32) bool {
	queue := []int{start}
	before[start] = int32(start)
	defer func() {
		for _, cell := range queue {
			before[cell] = -1
		}
	}()
	var buffer [8]int
	for i := 0; i < len(queue); i++ {
		t.Poller.Step()
		cell := queue[i]
		for _, other := range t.size.Neighbours(cell, format.MovesBySide, &buffer) {
			if t.cells[other] == uncovered {
				for cell != start {
					left := t.partner(cell)
					t.lay(cell, other)
					cell, other = int(before[cell]), left
				}
				t.lay(start, other)
				return true
			}
			next := t.partner(other)
			if next >= 0 && before[next] < 0 {
				before[next] = int32(cell)
				queue = append(queue, next)
			}
		}
	}
	return false
}
