package geometry

import "github.com/gavel-judge/gavel/judge/internal/interrupt"

// cornerCapacity is Figure.Capacity for a simple polygon without a straight angle.
func cornerCapacity(poller *interrupt.Poller, size Size, n int) int {
	most := max(zigzagCapacity(size), zigzagCapacity(size.transposed()))
	if int64(n) <= most {
		return n
	}
	return max(int(most), convexCapacity(poller, size, n))
}

// zigzagCapacity returns the most vertices of a zigzag whose teeth point up, or a number that is more than any list has.
func zigzagCapacity(size Size) int64 {
	const plenty = 1 << 30
	if size.shortSide() < 2 {
		return 0
	}
	return 2*min(size.Width/2, plenty)*min(size.Height, plenty) + 2
}

// zigzag makes a polygon of at least four vertices and no straight angle that can use nearly every point of its box.
// It is a comb whose teeth are one step wide and one step apart, with every other row moved one step to the right.
func (m Maker) zigzag(size Size, n int) []Point {
	if zigzagCapacity(size) < int64(n) {
		polygon := m.zigzag(size.transposed(), n)
		transpose(polygon)
		return polygon
	}
	// A tooth has two vertices in each row from 1 up, except that its top row may have only the right one. The base
	// has two vertices in row 0, or only the left one if the teeth would otherwise get too few.
	perTooth := int(2 * min(size.Height, int64(n)))
	teeth := (n - 2 + perTooth - 1) / perTooth
	inTeeth := max(n-2, 3*teeth)
	polygon := []Point{{0, 0}}
	for tooth := range teeth {
		later := teeth - tooth - 1
		least := max(3, inTeeth-later*perTooth)
		most := min(perTooth, inTeeth-later*3)
		count := least + m.index(most-least+1)
		inTeeth -= count
		x := int64(2 * tooth)
		for y := int64(1); y <= int64(count/2); y++ {
			polygon = append(polygon, Point{x + y%2, y})
		}
		for y := int64(count+1) / 2; y >= 1; y-- {
			polygon = append(polygon, Point{x + 1 + y%2, y})
		}
	}
	if len(polygon) < n {
		polygon = append(polygon, Point{int64(2*teeth - 1), 0})
	}
	stretch(polygon, size)
	return polygon
}
