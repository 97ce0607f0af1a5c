package gridgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// uncovered stands in a cell of a tiling that has no character yet.
const uncovered = 0

// tiling lays dominoes on a grid. Its singles are the characters that cover one cell each.
type tiling struct {
	*board
	*format.Dominoes
	shape       format.GridShape // the one that was asked for, or ""
	halves      format.CellChars
	freeSingles []byte // the singles that are not counted
}

func newTiling(b *board, shape format.GridShape) tiling {
	grid := b.grid
	halves := format.CellCharsOf(grid.Dominoes.Halves())
	singles := format.CellCharsOf(grid.Uncounted).Without(halves).Among(grid.Uncounted)
	return tiling{board: b, Dominoes: grid.Dominoes, shape: shape, halves: halves, freeSingles: []byte(singles)}
}

// lay puts a domino on two cells that share a side.
func (t tiling) lay(a, b int) {
	a, b = min(a, b), max(a, b)
	if b-a == t.size.Cols {
		t.Cells[a], t.Cells[b] = t.Top, t.Bottom
	} else {
		t.Cells[a], t.Cells[b] = t.Left, t.Right
	}
}

// partner returns the cell with the other half of the domino on a cell, or -1 if there is no whole domino.
func (t tiling) partner(cell int) int {
	cells, cols := t.Cells, t.size.Cols
	char := cells[cell]
	switch {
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
	pieces = append(pieces, make([]byte, (len(t.Cells)-len(pieces))/2)...) // Each of these is a domino.
	rng.Shuffle(t.Poller, t.Random, pieces)
	upright := t.shape != format.GridStripes && t.Random.OneIn(2)
	place := 0
	for _, piece := range pieces {
		t.Poller.Step()
		if piece == uncovered {
			t.lay(t.cellOnPath(place, upright), t.cellOnPath(place+1, upright))
			place += 2
		} else {
			t.Cells[t.cellOnPath(place, upright)] = piece
			place++
		}
	}
	const (
		thorough = 12 // moves for each cell
		maxMoves = 1 << 23
	)
	moves := thorough * len(t.Cells)
	if t.shape == format.GridStripes {
		moves = 0
	} else if t.shape == "" && t.Random.OneIn(3) {
		moves = t.Random.Below(len(t.Cells) + 1)
	}
	for range min(moves, maxMoves) {
		t.Poller.Step()
		t.move(t.Random.Below(len(t.Cells)))
	}
	return true
}

// drawSingles returns the singles of a new tiling, which leave an even number of cells.
func (t tiling) drawSingles() (singles []byte, ok bool) {
	n := len(t.Cells)
	var counts []int
	spare := n
	for _, q := range t.drawCounts(t.shape, "") {
		counts = append(counts, q.Lo)
		spare -= q.Lo
	}
	free := 0
	if len(t.freeSingles) > 0 && t.shape != format.GridStripes && spare > 0 {
		free = t.BiasedBetween(0, spare/(1+t.Random.Below(4)))
	}
	if len(t.freeSingles) > 0 && spare > 0 {
		free += (spare - free) % 2
	}
	spare -= free
	for i, q := range t.quotas {
		switch {
		case spare%2 == 0:
		case counts[i] < q.Hi && spare > 0:
			counts[i]++
			spare--
		case counts[i] > q.Lo:
			counts[i]--
			spare++
		}
		singles = append(singles, slices.Repeat([]byte{q.Char}, counts[i])...)
	}
	for range free {
		t.Poller.Step()
		singles = append(singles, rng.Pick(t.Random, t.freeSingles))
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
	other := rng.Pick(t.Random, neighbours)
	own, others := t.partner(cell), t.partner(other)
	switch {
	case others < 0 || own == other:
	case own < 0:
		t.Cells[others] = t.Cells[cell]
		t.lay(cell, other)
	case t.Cells[cell] == t.Cells[other]:
		t.lay(cell, other)
		t.lay(own, others)
	}
}
