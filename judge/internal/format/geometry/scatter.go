package geometry

// pointSet makes points that are not a polygon, in no particular order.
func (m Maker) pointSet(f Figure, size Size, n int) []Point {
	isRound := f.Shape == ShapeConvex || f.Shape == ShapeCircle
	if isRound && n >= 3 && convexCapacity(m.Poller, size, n) == n {
		return m.strictlyConvex(f.Shape, size, n)
	}
	var points []Point
	switch f.Shape {
	case ShapeCircle:
		points = m.onEllipse(size, n)
	case ShapeLine:
		points = m.onLine(size, n)
	case ShapeGrid:
		points = m.onGrid(size, n)
	case ShapeCluster:
		points = m.clustered(size, n)
	default:
		points = m.scattered(size, n)
	}
	switch {
	case !f.Collinear && n >= 3:
		return m.makeNonCollinear(points, size)
	case f.Distinct || f.Shape == ShapeConvex:
		return m.makeDistinct(points, size)
	}
	return points
}

// scattered draws points anywhere in a box. At times some are its corners, where products are greatest.
func (m Maker) scattered(size Size, n int) []Point {
	points := make([]Point, n)
	for i := range points {
		points[i] = m.pointIn(size)
	}
	if m.oneIn(3) {
		corners := []Point{{0, 0}, {size.Width, size.Height}, {size.Width, 0}, {0, size.Height}}
		copy(points, corners[:1+m.index(4)])
	}
	return points
}

// onLine draws points on one line. They are distinct if a side of the box has that many.
func (m Maker) onLine(size Size, n int) []Point {
	gaps := int64(max(n-1, 1))
	longest := Size{size.Width / gaps, size.Height / gaps}
	if longest == (Size{}) {
		longest = Size{min(size.Width, 1), min(size.Height, 1)}
	}
	step := m.pointIn(longest)
	if m.oneIn(2) {
		step = Point{min(step.X, m.below(3)), min(step.Y, m.below(3))}
	}
	if step == (Point{}) {
		step = Point{min(longest.Width, 1), min(longest.Height, 1)}
	}
	places := min(stepsWithin(size.Width, step.X), stepsWithin(size.Height, step.Y)) + 1
	chosen := m.sample(int(min(int64(n), places)), places)
	points := make([]Point, n)
	for i := range points {
		points[i] = step.times(chosen[i%len(chosen)])
	}
	return points
}

// stepsWithin returns how many steps fit into a length. Of steps that go nowhere, as many fit as any length has.
func stepsWithin(length, step int64) int64 {
	if step == 0 {
		return 2 * MaxCoordinate
	}
	return length / step
}

// onGrid returns the first n points of an evenly spaced table, row after row. They are distinct if the box has that many.
func (m Maker) onGrid(size Size, n int) []Point {
	layout := squareLayout(Point{size.Width + 1, size.Height + 1}, min(int64(n), size.pointCount()))
	gap := Point{size.Width / max(layout.X-1, 1), size.Height / max(layout.Y-1, 1)}
	if m.oneIn(2) {
		even := 1 + m.below(max(min(gap.X, gap.Y), 1))
		gap = Point{even, even}
	}
	points := make([]Point, n)
	for i := range points {
		place := int64(i)
		points[i] = Point{place % layout.X * gap.X, place / layout.X % layout.Y * gap.Y}
	}
	return points
}

// clustered draws points in a few small boxes.
func (m Maker) clustered(size Size, n int) []Point {
	const maxClusters = 8
	side := int64(1)
	for side*side < 4*int64(n) {
		side *= 2
	}
	side <<= m.below(8)
	cluster := Size{min(side, size.Width/4), min(side, size.Height/4)}
	corners := m.scattered(Size{size.Width - cluster.Width, size.Height - cluster.Height}, 1+m.index(maxClusters))
	points := make([]Point, n)
	for i := range points {
		points[i] = corners[m.index(len(corners))].Add(m.pointIn(cluster))
	}
	return points
}

// makeDistinct moves each point that equals an earlier one to a free place in a box, which must have enough.
func (m Maker) makeDistinct(points []Point, size Size) []Point {
	taken := make(map[Point]bool, len(points))
	var repeats []int
	for i, p := range points {
		m.Poller.Step()
		if taken[p] {
			repeats = append(repeats, i)
		}
		taken[p] = true
	}
	// In a crowded box, drawing places at random would take too long to find the last free ones.
	if len(repeats) > 0 && size.pointCount() < 4*int64(len(points)) {
		free := subset(m, m.freePoints(size, taken), len(repeats))
		for i, at := range repeats {
			points[at] = free[i]
		}
		return points
	}
	for _, at := range repeats {
		for taken[points[at]] {
			points[at] = m.pointIn(size)
		}
		taken[points[at]] = true
	}
	return points
}

func (m Maker) freePoints(size Size, taken map[Point]bool) (free []Point) {
	for x := range size.Width + 1 {
		for y := range size.Height + 1 {
			m.Poller.Step()
			if !taken[Point{x, y}] {
				free = append(free, Point{x, y})
			}
		}
	}
	return free
}
