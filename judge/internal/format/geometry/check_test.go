package geometry

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

func newMaker(t *testing.T, seed uint64) Maker {
	return Maker{Poller: interrupt.NewPoller(t.Context()), Random: rand.NewPCG(seed, 1).Uint64}
}

// everyRules returns each kind of polygon and of set.
func everyRules() []Rules {
	return []Rules{
		{Polygon: true, Distinct: true, Collinear: true},
		{Polygon: true, Distinct: true, Direction: Clockwise},
		{Polygon: true, Distinct: true, Convex: true, Direction: Counterclockwise},
		{Polygon: true, Distinct: true, Convex: true, Collinear: true},
		{Distinct: true},
		{Distinct: true, Collinear: true},
		{Collinear: true},
	}
}

// The functions from here to followsByDefinition share no code with the package. They need small coordinates.

func area(a, b, c Point) int64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

func isOnSegment(p, a, b Point) bool {
	return area(a, b, p) == 0 && (a.X-p.X)*(b.X-p.X)+(a.Y-p.Y)*(b.Y-p.Y) <= 0
}

func segmentsMeet(a, b, c, d Point) bool {
	return isOnSegment(a, c, d) || isOnSegment(b, c, d) || isOnSegment(c, a, b) || isOnSegment(d, a, b) ||
		area(a, b, c)*area(a, b, d) < 0 && area(c, d, a)*area(c, d, b) < 0
}

func isPolygonByDefinition(r Rules, points []Point) bool {
	n := len(points)
	var total int64
	for i, a := range points {
		total += area(Point{}, a, points[(i+1)%n])
	}
	for i, a := range points {
		b, c := points[(i+1)%n], points[(i+2)%n]
		if isOnSegment(c, a, b) || isOnSegment(a, b, c) || !r.Collinear && area(a, b, c) == 0 {
			return false
		}
		for j, p := range points {
			areApart := j > i+1 && (j+1)%n != i
			if areApart && segmentsMeet(a, b, p, points[(j+1)%n]) || r.Convex && area(a, b, p)*total < 0 {
				return false
			}
		}
	}
	return n >= 3 && total*int64(r.Direction) >= 0
}

func followsByDefinition(r Rules, points []Point) bool {
	for i, a := range points {
		if r.Distinct && slices.Contains(points[:i], a) {
			return false
		}
		for j := 0; r.IsQuadratic() && j < i; j++ {
			if slices.ContainsFunc(points[:j], func(c Point) bool { return area(a, points[j], c) == 0 }) {
				return false
			}
		}
	}
	return !r.Polygon || isPolygonByDefinition(r, points)
}

// enlarged returns some points of a box of side 20 at most, sheared and spread over nearly all coordinates.
func enlarged(points []Point) []Point {
	const factor = MaxCoordinate/21 - 1
	points = slices.Clone(points)
	for i, p := range points {
		points[i] = Point{(2*p.X-20)*factor + p.Y, (2*p.Y - 20) * factor}
	}
	return points
}

func TestCheckAgreesWithTheDefinitionOnCorruptedFigures(t *testing.T) {
	m := newMaker(t, 1)
	for _, r := range everyRules()[:6] {
		verdicts := map[bool]int{}
		for range 1500 {
			size := Size{1 + m.below(8), 1 + m.below(8)}
			n := Figure{Rules: r}.Capacity(m.Poller, size, 3+m.index(14))
			points := m.Make(Figure{Rules: r}, size, n)
			i, j := m.index(n), m.index(n)
			switch m.index(4) {
			case 0:
				points[i].X = m.below(size.Width + 1)
			case 1:
				points[i].Y = m.below(size.Height + 1)
			case 2:
				points[i], points[j] = points[j], points[i]
			default:
				slices.Reverse(points[min(i, j):max(i, j)])
			}
			want := followsByDefinition(r, points)
			verdicts[want]++
			if (r.Check(m.Poller, points) == nil) != want || (r.Check(m.Poller, enlarged(points)) == nil) != want {
				t.Fatalf("%+v: %v is valid by definition: %t", r, points, want)
			}
		}
		if verdicts[true] < 150 || verdicts[false] < 150 {
			t.Errorf("%+v: the figures are lopsided: %v", r, verdicts)
		}
	}
}

func TestSweepAgreesWithTheDefinitionAcrossBlocks(t *testing.T) {
	m := newMaker(t, 2)
	r := everyRules()[0]
	verdicts := map[bool]int{}
	for round := range 20 {
		size := Size{11, 4 * maxBlock}
		polygon := m.Make(Figure{r, []Shape{ShapeRandom, ShapeStar}[round%2]}, size, 8*maxBlock)
		polygon[m.index(len(polygon))].Y += m.below(5) - 2
		want := followsByDefinition(r, polygon)
		verdicts[want]++
		if (r.Check(m.Poller, polygon) == nil) != want {
			t.Fatalf("round %d is valid by definition: %t", round, want)
		}
	}
	if verdicts[true] < 3 || verdicts[false] < 3 {
		t.Errorf("the polygons are lopsided: %v", verdicts)
	}
}

func TestTurnIsExactForTheLargestCoordinates(t *testing.T) {
	m := newMaker(t, 3)
	corner := Point{-MaxCoordinate, -MaxCoordinate}
	product := func(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
	for range 2000 {
		a := corner.Add(m.pointIn(Size{2 * MaxCoordinate, 2 * MaxCoordinate}))
		b := a.times(-1)
		c := m.pointIn(Size{2, 2}).Sub(Point{1, 1})
		want := product(b.X-a.X, c.Y-a.Y).Cmp(product(b.Y-a.Y, c.X-a.X))
		if turn(a, b, c) != want {
			t.Fatalf("%v %v %v: want %d", a, b, c, want)
		}
	}
}

func TestSlopesThatAgreeOnlyModuloThePrimeAreNoFault(t *testing.T) {
	points := []Point{{1 << 31, 1}, {1, 1 << 30}, {0, 0}}
	if fault := firstOnOneLine(newMaker(t, 0).Poller, points); fault != nil {
		t.Errorf("got %+v", fault)
	}
}
