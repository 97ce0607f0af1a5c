package formattest

func pointRules() []Rule {
	return []Rule{
		{
			Name:   "simple polygon",
			Format: Lines("line: n in 3..N", "polygon: {vertices: n, coordinates: -10^9..10^9}"),
			Good:   "5\n0 0\n4 0\n4 4\n2 1\n0 4\n",
			Bad:    "5\n0 0\n4 0\n4 4\n2 0\n0 4\n",
			Fault:  "5:1: the polygon must be simple, but (2, 0) lies on the edge from line 2 to line 3",
			Pins:   "n=max",
		},
		{
			Name:   "simple polygon on a small grid",
			Format: Lines("line: n in 3..N", "polygon: {vertices: n, x: 1..N/4+1, y: 1..4, direction: clockwise}"),
			Good:   "4\n1 1\n1 3\n3 3\n2 2\n",
			Bad:    "4\n1 1\n1 3\n3 3\n2 4\n",
			Fault:  "5:1: the polygon must be simple, but the edge from (2, 4) to line 2 crosses the edge from line 3 to line 4",
			Pins:   "n=max",
		},
		{
			Name:   "simple polygon without straight angles",
			Format: Lines("line: n in 3..N", "polygon: {vertices: n, coordinates: 0..N/8+5, collinear: false, with: [c in R|B]}"),
			Good:   "4\n0 0 R\n2 1 B\n4 0 R\n2 4 R\n",
			Bad:    "4\n0 0 R\n2 0 B\n4 0 R\n2 4 R\n",
			Fault:  "3:1: no three consecutive vertices may be collinear, but (2, 0) is with those of lines 2 and 4",
			Pins:   "n=max",
		},
		{
			Name:   "convex polygon",
			Format: Lines("line: n in 3..N", "polygon: {vertices: n, coordinates: -10^9..10^9, convex: true, direction: counterclockwise}"),
			Good:   "4\n0 0\n4 0\n4 4\n2 3\n",
			Bad:    "4\n0 0\n4 0\n4 4\n2 1\n",
			Fault:  "5:1: the polygon must be convex, but its inner angle at (2, 1) is more than 180 degrees",
			Pins:   "n=max",
		},
		{
			Name:   "convex polygon with straight angles",
			Format: Lines("line: n in 3..N", "polygon: {vertices: n, coordinates: 0..N, convex: true, collinear: true}"),
			Good:   "4\n0 0\n2 0\n4 0\n2 4\n",
			Bad:    "4\n0 0\n5 0\n4 0\n2 4\n",
			Fault:  "3:1: the polygon must be simple, but the edges from (5, 0) to lines 2 and 4 overlap",
			Pins:   "n=max",
		},
		{
			Name: "two polygons and query points",
			Format: Lines("line: [n m in 3..N]", "polygon: {name: p, vertices: n, coordinates: -10^18..10^18}",
				"polygon: {name: q, vertices: m, coordinates: -9.99..9.99, convex: true}", "line: [x y in 0..9]"),
			Good:  "3 3\n0 0\n1 0\n0 1\n0.00 0.00\n0.50 0.00\n0.00 0.50\n1 1\n",
			Bad:   "3 3\n0 0\n1 0\n0 1\n0.00 0.00\n0.50 0.00\n0.00 0.00\n1 1\n",
			Fault: "7:1: the vertices must be distinct, but (0.00, 0.00) is also on line 5",
		},
		{
			Name:   "distinct points",
			Format: Lines("line: [w in 1..N, n in 0..N]", "points: {count: n, coordinates: 1..w, distinct: true}", "line: k in 0..len(x)"),
			Good:   "2 3\n1 1\n1 2\n2 2\n3\n",
			Bad:    "2 3\n1 1\n1 2\n1 2\n3\n",
			Fault:  "4:1: the points must be distinct, but (1, 2) is also on line 3",
			Pins:   "n=max w=max",
		},
		{
			Name:    "no three points on a line",
			Format:  Lines("line: n in 1..N", "points: {count: n, coordinates: -N..N, collinear: false}"),
			Good:    "4\n0 0\n1 1\n0 5\n2 3\n",
			Bad:     "4\n0 0\n1 1\n0 5\n2 2\n",
			Fault:   "5:1: no three points may be collinear, but (2, 2) is with those of lines 2 and 3",
			Pins:    "n=max",
			Largest: 5000,
		},
	}
}
