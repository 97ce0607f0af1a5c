package gridgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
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
