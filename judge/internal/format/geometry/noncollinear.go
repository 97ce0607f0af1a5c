package geometry

import "slices"

// The constructions in this file rest on one fact. Modulo a prime, a line meets a parabola or a hyperbola in at most
// two points, so three points that are different points of such a curve modulo the prime are not on one line.

// makeNonCollinear returns as many points as it is given, and near them if the box has room, of which no three are
// on a line.
func (m Maker) makeNonCollinear(targets []Point, size Size) []Point {
	n := len(targets)
	if n <= maxIncremental {
		points := m.placeOneByOne(targets, size)
		if points != nil {
			return points
		}
	}
	prime := primeAtLeast(int64(n))
	if prime <= size.shortSide()+1 {
		return m.snapToParabola(targets, size, prime)
	}
	return subset(m, densestNonCollinear(size, n), n)
}

// placeOneByOne keeps each target that is on no line through two earlier points, and draws another for each that is.
// It returns nil if it finds no place for one.
func (m Maker) placeOneByOne(targets []Point, size Size) []Point {
	const maxTries = 30
	var points []Point
	for _, p := range targets {
		for try := 0; isOnSomeLine(p, points); try++ {
			if try == maxTries {
				return nil
			}
			p = m.pointIn(size)
		}
		points = append(points, p)
	}
	return points
}

// isOnSomeLine reports whether p is one of some points, or on a line through two of them.
func isOnSomeLine(p Point, points []Point) bool {
	for i, a := range points {
		if a == p || slices.ContainsFunc(points[:i], func(b Point) bool { return turn(a, b, p) == 0 }) {
			return true
		}
	}
	return false
}

// snapToParabola moves each point a little, to where modulo a prime it is a point of its own on a random parabola.
// The prime must be at least the number of points, and at most that of the rows and of the columns.
func (m Maker) snapToParabola(points []Point, size Size, prime int64) []Point {
	residues := Size{prime - 1, prime - 1}
	var linear, square Point
	for (linear.X*square.Y-linear.Y*square.X)%prime == 0 {
		linear, square = m.pointIn(residues), m.pointIn(residues)
	}
	constant := m.pointIn(residues)
	snap := func(x, onCurve, most int64) int64 {
		x += onCurve%prime - x%prime
		if x > most {
			return x - prime
		}
		return x
	}
	for i, t := range m.sample(len(points), prime) {
		onCurve := constant.Add(linear.times(t)).Add(square.times(t * t))
		points[i] = Point{snap(points[i].X, onCurve.X, size.Width), snap(points[i].Y, onCurve.Y, size.Height)}
	}
	return points
}

// nonCollinearCapacity is Figure.Capacity for points of which no three are on a line.
func nonCollinearCapacity(size Size, n int) int {
	if n <= 2 || primeAtLeast(int64(n)) <= size.shortSide()+1 {
		return n
	}
	return min(n, len(densestNonCollinear(size, n)))
}

// densestNonCollinear returns the largest of three sets in a box with no three points on a line. It does not look
// for many more than n.
func densestNonCollinear(size Size, n int) []Point {
	if size.Width > size.Height {
		points := densestNonCollinear(size.transposed(), n)
		transpose(points)
		return points
	}
	columns := min(size.Width+1, 2*int64(n))
	rows := min(size.Height+1, 4*int64(n))
	densest := fullSquare(columns)
	for _, points := range [][]Point{doubleParabola(columns, rows), hyperbola(columns)} {
		if len(points) > len(densest) {
			densest = points
		}
	}
	return densest
}

// doubleParabola returns two copies of a parabola modulo a prime, one above the other. That is two points in each
// column, if there are about twice as many rows. A line through both copies of a point is vertical, and meets no third.
func doubleParabola(columns, rows int64) (points []Point) {
	prime := primeAtMost(rows / 2)
	for x := range min(columns, prime) {
		points = append(points, Point{x, x * x % prime}, Point{x, x*x%prime + prime})
	}
	return points
}

// hyperbola returns about three points for every two columns of a square, by the construction of Hall, Jackson,
// Sudbery and Wild: the points with xy = 1 modulo a prime in a square of twice that side, without its middle.
func hyperbola(side int64) (points []Point) {
	prime := primeAtMost(side / 2)
	if prime < 3 {
		return nil
	}
	half := prime / 2
	inverses := make([]int64, prime)
	inverses[1] = 1
	for x := int64(2); x < prime; x++ {
		inverses[x] = (prime - prime/x) * inverses[prime%x] % prime
	}
	for x := -half; x <= prime+half; x++ {
		inverse := inverses[(x+prime)%prime]
		for _, y := range [2]int64{inverse, inverse + prime} {
			inMiddle := 0 < x && x < prime && half < y && y <= prime+half
			if inverse != 0 && !inMiddle {
				points = append(points, Point{x + half, y})
			}
		}
	}
	return points
}

// fullSquare returns two points in each column of the largest square up to some side for which such a set is listed.
// No square holds more. The sets were found by search, and have two letters for each column: its rows, from "a".
func fullSquare(side int64) (points []Point) {
	squares := [...]string{
		"abab",
		"abacbc",
		"bcadadbc",
		"abaddebcce",
		"bddfabefacce",
		"cgbcdfagbdefae",
		"cdcdghghababefef",
		"bgegabdfaidfhicech",
		"efchbidgajajdgbichef",
		"ghcfgjachjakbdikbefide",
		"djbkafhldfhjcegiaeglbkci",
		"egchdlambjfkeichdlambjfkgi",
		"decjhminbndgciflhkamafbgeljk",
		"ilfmflehbmaoeibngkaocnhkdjcjdg",
		"cghlgphlbdfknpmobdacfkmoeiajeijn",
		"knhpfhamdfmoaiopgkbciqcelneqjlbjdg",
		"gjmngocibfbnprhkaodrhkaceqmqjpdlefil",
		"hkefkqmodrmrdfjsachlqsajnpbgbpegcinoil",
		"fjmqjmbegqntfpbcilrtacilrseoagdnpshkdhko",
		"iphjiperlrackngtsuetgobqacbohksudjdqfmlnfm",
		"fnkngqjogkcvrtdmabhsrubedouvjsceatlphmfpiliq",
		"iqlrmpjqetnrbfadcxkufocwbvjsdnavuxswgkethoilgmhp",
		"koilfpgujndxswgjnysvczayeirvbzaxehbmqtdhcwmqftkuorlp",
	}
	var rows string
	for _, square := range squares {
		if int64(len(square)) <= 2*side {
			rows = square
		}
	}
	for i, row := range []byte(rows) {
		points = append(points, Point{int64(i / 2), int64(row - 'a')})
	}
	return points
}

func isPrime(n int64) bool {
	for d := int64(2); d*d <= n; d++ {
		if n%d == 0 {
			return false
		}
	}
	return n >= 2
}

func primeAtLeast(n int64) int64 {
	for !isPrime(n) {
		n++
	}
	return n
}

// primeAtMost returns 0 if there is no such prime.
func primeAtMost(n int64) int64 {
	for n > 0 && !isPrime(n) {
		n--
	}
	return n
}
