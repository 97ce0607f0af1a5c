package geometry

import (
	"fmt"
	"slices"
	"testing"
)

func requireValid(t *testing.T, m Maker, f Figure, size Size, n int) {
	t.Helper()
	points := m.Make(f, size, n)
	isOutside := func(p Point) bool { return p.X < 0 || p.Y < 0 || p.X > size.Width || p.Y > size.Height }
	fault := f.Check(m.Poller, points)
	if len(points) != n || fault != nil || slices.ContainsFunc(points, isOutside) {
		t.Fatalf("%+v, %d points in %v: fault %+v in %.400s", f, n, size, fault, fmt.Sprint(points))
	}
}

func TestEveryFigureThatFitsIsMade(t *testing.T) {
	m := newMaker(t, 4)
	side := func() int64 { return m.below([]int64{4, 12, 60, 5000, 2*MaxCoordinate + 1}[m.index(5)]) }
	for _, r := range everyRules() {
		for _, shape := range append(r.Shapes(), "") {
			for range 60 {
				f := Figure{r, shape}
				size := Size{side(), side()}
				n := f.Capacity(m.Poller, size, m.index([]int{8, 40, 250}[m.index(3)]))
				if !f.Fits(m.Poller, size, n) {
					t.Fatalf("%+v: %v does not hold its capacity, %d", f, size, n)
				}
				if n >= 3 || !r.Polygon {
					requireValid(t, m, f, size, n)
				}
			}
		}
	}
}

func TestEveryCountUpToTheCapacityIsMade(t *testing.T) {
	m := newMaker(t, 5)
	for _, r := range everyRules()[:6] {
		for _, size := range []Size{{1, 1}, {1, 9}, {2, 2}, {7, 2}, {3, 3}, {4, 4}, {5, 8}, {9, 9}} {
			f := Figure{Rules: r}
			for n := 3; n <= f.Capacity(m.Poller, size, 1000); n++ {
				requireValid(t, m, f, size, n)
			}
		}
	}
}

func TestCapacities(t *testing.T) {
	m := newMaker(t, 6)
	rules := everyRules()
	simple, corners, convex, weaklyConvex, nonCollinear := rules[0], rules[1], rules[2], rules[3], rules[4]
	for _, tc := range []struct {
		rules Rules
		size  Size
		want  int
	}{
		{simple, Size{30, 30}, 961},
		{corners, Size{30, 30}, 902},
		{weaklyConvex, Size{30, 20}, 100},
		{convex, Size{1, 1000}, 4},
		{convex, Size{3, 3}, 8},
		{convex, Size{4, 4}, 9},
		{convex, Size{9, 9}, 16},
		{convex, Size{10, MaxCoordinate}, 22},
		{nonCollinear, Size{99, 99}, 138},
		{nonCollinear, Size{49, 200}, 100},
	} {
		f := Figure{Rules: tc.rules}
		got := f.Capacity(m.Poller, tc.size, 5000)
		if got != tc.want {
			t.Errorf("%+v in %v: got %d, want %d", tc.rules, tc.size, got, tc.want)
		}
		requireValid(t, m, f, tc.size, got)
	}
}

func TestListedSquaresHaveNoThreePointsOnALine(t *testing.T) {
	for side := int64(2); side <= 26; side++ {
		points := fullSquare(side)
		if !followsByDefinition(Rules{Distinct: true}, points) || side <= 22 && int64(len(points)) != 2*side {
			t.Errorf("side %d: %v", side, points)
		}
	}
}

func TestConvexEstimatesHoldForTheShortestEdges(t *testing.T) {
	m := newMaker(t, 7)
	for side := int64(1); side < 5000; side += side/8 + 1 {
		size := Size{side, side + m.below(side<<m.below(8))}
		most := len(shortestEdges(m.Poller, size, 1<<20))
		bound := everyRules()[2].UpperBound(size)
		if int64(most) > bound || convexCapacity(m.Poller, size, most+1) != most {
			t.Errorf("%v holds %d vertices, and the upper bound is %d", size, most, bound)
		}
	}
}

func TestRandomPolygonsAreSeldomStarShaped(t *testing.T) {
	m := newMaker(t, 8)
	polygon := m.Make(Figure{everyRules()[1], ShapeRandom}, Size{60, 60}, 200)
	for x := range int64(61) {
		for y := range int64(61) {
			facing := 0
			for i, p := range polygon {
				if area(p, polygon[(i+1)%len(polygon)], Point{x, y}) <= 0 {
					facing++
				}
			}
			if facing == len(polygon) {
				t.Fatalf("(%d, %d) sees every edge", x, y)
			}
		}
	}
}
