package geometry

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

const (
	yCost  = 256 // the length of a step along y, against which that of a step along x is set by the shape of the box
	narrow = 4   // the ratio of its sides from which a box is narrow
)

// convexCapacity is Figure.Capacity for points that are all corners of their convex hull.
func convexCapacity(poller *interrupt.Poller, size Size, n int) int {
	side := size.shortSide()
	switch {
	case side == 0:
		return int(min(int64(n), 2, size.pointCount()))
	case n <= 4 || isRoomy(size, n, 3):
		return n
	}
	return min(n, len(shortestEdges(poller, size, n)))
}

// isRoomy reports whether n is less than some multiple of the cube root of a box's area. A box holds about 3.5 times
// that many corners, unless it has fewer than n rows or columns. Of such a box only a square counts.
func isRoomy(size Size, n int, multiple int64) bool {
	side := size.shortSide()
	if side < int64(n) {
		size = Size{side, side}
	}
	return cube(int64(n)/multiple+1) < saturatedProduct(size.Width, size.Height)
}

// shortestEdges returns the edges of a strictly convex polygon in a box: n or one more, or else as many as it finds
// room for. No two edges may point the same way, so it takes the shortest vector in each direction, shortest first,
// each with its opposite. The box must have an area.
func shortestEdges(poller *interrupt.Poller, size Size, n int) []Point {
	if size.Width > size.Height {
		edges := shortestEdges(poller, size.transposed(), n)
		transpose(edges)
		return edges
	}
	// In a box that is narrower still, vectors with an x of 1 are all that is needed.
	xCost := yCost * int64(n)
	if size.Height/size.Width < int64(n) {
		xCost = fraction(size.Height, yCost, size.Width)
	}
	best := takeShortest(poller, size, n, xCost)
	// In a narrow box, x has so few values that one side may be used up well before the other.
	for _, percent := range []int64{90, 110, 80, 125, 150, 200} {
		if len(best) >= n || size.Height/size.Width < narrow {
			break
		}
		edges := takeShortest(poller, size, n, xCost*percent/100)
		if len(edges) > len(best) {
			best = edges
		}
	}
	return best
}

// takeShortest is shortestEdges with a fixed measure of length: xCost for a step along x, and yCost for one along y.
func takeShortest(poller *interrupt.Poller, size Size, n int, xCost int64) []Point {
	var edges, unused []Point
	room := Point{2 * size.Width, 2 * size.Height} // for the sums of the edges' absolute values
	for _, v := range shortVectors(poller, size, n, xCost) {
		poller.Step()
		left := room.Sub(v.abs().times(2))
		if left.X < 0 || left.Y < 0 {
			unused = append(unused, v)
			continue
		}
		room = left
		edges = append(edges, v, v.times(-1))
		if len(edges) >= n {
			return edges
		}
	}
	return splitOneEdge(poller, edges, unused, room)
}

// shortVectors lists the shortest vector of each of many lines through the origin, shortest first. There are enough
// for n edges, or more than a box holds.
func shortVectors(poller *interrupt.Poller, size Size, n int, xCost int64) []Point {
	var vectors []Point
	for limit := xCost + yCost; ; limit += limit / 2 {
		vectors = append(vectors[:0], Point{0, 1})
		var width int64
		for x := int64(1); x*xCost <= limit; x++ {
			reach := (limit - x*xCost) / yCost
			for y := -reach; y <= reach; y++ {
				poller.Step()
				if latticeLength(Point{x, y}) == 1 {
					vectors = append(vectors, Point{x, y})
					width += x
				}
			}
		}
		if len(vectors) >= n || width > 2*size.Width+8 {
			break
		}
	}
	sortBy(poller, vectors, func(u, v Point) int {
		ux, uy := u.X*xCost, u.abs().Y*yCost
		vx, vy := v.X*xCost, v.abs().Y*yCost
		// Among equals, those come first that use up the width and the height alike.
		return cmp.Or(cmp.Compare(ux+uy, vx+vy), cmp.Compare(max(ux, uy), max(vx, vy)), u.compare(v))
	})
	return vectors
}

// splitOneEdge replaces an edge by two in new directions, if there is room. That finds the odd vertex that a
// symmetric polygon cannot have.
func splitOneEdge(poller *interrupt.Poller, edges, unused []Point, room Point) []Point {
	const maxEdges, maxTried = 1000, 32
	if len(edges) > maxEdges {
		return edges
	}
	for _, first := range unused[:min(len(unused), maxTried)] {
		for i, old := range edges {
			poller.Step()
			second := old.Sub(first)
			left := room.Add(old.abs()).Sub(first.abs()).Sub(second.abs())
			if left.X >= 0 && left.Y >= 0 && latticeLength(second) == 1 && second != first && !slices.Contains(edges, second) {
				edges[i] = first
				return append(edges, second)
			}
		}
	}
	return edges
}
