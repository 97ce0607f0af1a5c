package geometry

import (
	"slices"
	"sort"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// maxBlock is the number of edges above which a block of a sweep is split.
const maxBlock = 128

// edge is a side of a polygon, with its ends in the order of Point.compare.
type edge struct {
	left, right Point
	index       int
}

func edgeAt(polygon []Point, i int) edge {
	a, b := polygon[i], polygon[(i+1)%len(polygon)]
	if a.compare(b) > 0 {
		return edge{b, a, i}
	}
	return edge{a, b, i}
}

func (e edge) isBelow(p Point) bool { return turn(e.left, e.right, p) > 0 }

// sweep is the algorithm of Shamos and Hoey. A line passes the vertices in the order of Point.compare, as if it
// were tilted a little, so a vertical edge is no special case. The leftmost place where two edges wrongly meet is
// either a vertex inside an edge, which shows when the line gets there, or a crossing of two edges that are
// neighbours on the line before it gets there.
type sweep struct {
	polygon []Point
	// blocks holds the edges that the line cuts, from the bottom up. They are in blocks so that an insertion moves
	// few of them. A block is empty only if there is no other.
	blocks [][]edge
}

// findContact finds two edges that meet other than at the common vertex of neighbours. The vertices must be
// distinct, and no edge may double back on the one before.
func findContact(poller *interrupt.Poller, polygon []Point, sorted []vertex) *Fault {
	s := sweep{polygon: polygon, blocks: [][]edge{nil}}
	for _, v := range sorted {
		poller.Step()
		fault := s.pass(v)
		if fault != nil {
			return fault
		}
	}
	return nil
}

// pass replaces the edges that end at a vertex by those that start there.
func (s *sweep) pass(v vertex) *Fault {
	b, from := s.locate(v.Point)
	block := s.blocks[b]
	to := from
	for ; to < len(block) && turn(block[to].left, block[to].right, v.Point) == 0; to++ {
		if block[to].right != v.Point {
			return &Fault{Kind: Touches, At: v.index, Other: block[to].index}
		}
	}
	var buffer [2]edge
	starting := s.appendStarting(buffer[:0], v)
	s.blocks[b] = slices.Replace(block, from, to, starting...)
	for _, i := range [2]int{from, from + len(starting)} {
		fault := s.crossingBelow(b, i)
		if fault != nil {
			return fault
		}
	}
	s.rebalance(b)
	return nil
}

// locate returns the block and the place of the first edge that is not below a point. It joins blocks, so that
// this one also has the two edges after that.
func (s *sweep) locate(p Point) (b, i int) {
	b = sort.Search(len(s.blocks)-1, func(b int) bool {
		block := s.blocks[b]
		return !block[len(block)-1].isBelow(p)
	})
	block := s.blocks[b]
	i = sort.Search(len(block), func(i int) bool { return !block[i].isBelow(p) })
	for i+3 > len(s.blocks[b]) && b+1 < len(s.blocks) {
		s.blocks[b] = append(s.blocks[b], s.blocks[b+1]...)
		s.blocks = slices.Delete(s.blocks, b+1, b+2)
	}
	return b, i
}

// appendStarting appends the edges that start at a vertex to an empty list, the lower one first.
func (s *sweep) appendStarting(edges []edge, v vertex) []edge {
	n := len(s.polygon)
	for _, i := range [2]int{(v.index + n - 1) % n, v.index} {
		e := edgeAt(s.polygon, i)
		if e.left == v.Point {
			edges = append(edges, e)
		}
	}
	if len(edges) == 2 && !edges[0].isBelow(edges[1].right) {
		slices.Reverse(edges)
	}
	return edges
}

// crossingBelow tests edge i of block b against the edge below it, if there are both.
func (s *sweep) crossingBelow(b, i int) *Fault {
	block := s.blocks[b]
	var lower edge
	switch {
	case i == len(block) || i == 0 && b == 0:
		return nil
	case i > 0:
		lower = block[i-1]
	default:
		previous := s.blocks[b-1]
		lower = previous[len(previous)-1]
	}
	upper := block[i]
	if !crosses(lower.left, lower.right, upper.left, upper.right) {
		return nil
	}
	return &Fault{Kind: Crosses, At: max(lower.index, upper.index), Other: min(lower.index, upper.index)}
}

// rebalance splits a block that is too long, and removes one that is empty.
func (s *sweep) rebalance(b int) {
	block := s.blocks[b]
	switch {
	case len(block) > maxBlock:
		half := len(block) / 2
		s.blocks[b] = block[:half]
		s.blocks = slices.Insert(s.blocks, b+1, slices.Clone(block[half:]))
	case len(block) == 0 && len(s.blocks) > 1:
		s.blocks = slices.Delete(s.blocks, b, b+1)
	}
}
