package gridgen

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// mend keeps the whole dominoes of an edited grid, brings the singles within their counts, and covers the other cells.
func (t tiling) mend() bool {
	var broken []int
	for cell, char := range t.Cells {
		t.Poller.Step()
		t.have[char]++
		if t.halves.Has(char) && t.partner(cell) < 0 {
			broken = append(broken, cell)
		}
	}
	for _, cell := range broken {
		t.Cells[cell] = uncovered
	}
	for _, q := range t.quotas {
		for cell := 0; cell < len(t.Cells) && t.have[q.Char] > q.Hi; cell++ {
			t.Poller.Step()
			if t.Cells[cell] == q.Char {
				t.Cells[cell] = uncovered
				t.have[q.Char]--
				broken = append(broken, cell)
			}
		}
	}
	before := slices.Repeat([]int32{-1}, len(t.Cells))
	for _, cell := range broken {
		if t.Cells[cell] != uncovered || t.coverWithSingle(cell, false) {
			continue
		}
		if len(t.freeSingles) > 0 {
			t.Cells[cell] = t.freeSingles[0]
		} else if !t.coverWithDomino(cell, before) && !t.coverWithSingle(cell, true) {
			return false
		}
	}
	return true
}

// coverWithSingle covers a cell with a counted single that is missing, or if anySpare is set with any that may occur again.
func (t tiling) coverWithSingle(cell int, anySpare bool) bool {
	for _, q := range t.quotas {
		if t.have[q.Char] < q.Lo || anySpare && t.have[q.Char] < q.Hi {
			t.Cells[cell] = q.Char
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
			if t.Cells[other] == uncovered {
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
