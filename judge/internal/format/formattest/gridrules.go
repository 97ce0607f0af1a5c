package formattest

// gridRules have about N cells, in up to 400 rows.
func gridRules() []Rule {
	const sizes, largest = "line: [n in 1..min(N/2, 400), m in 1..max(N/n, 4)]", "n=max m=max"
	const roomy = "line: [n in 4..min(N/2, 400), m in 4..max(N/n, 5)]"
	grid := func(keys string) string { return "grid: {name: g, rows: n, cols: m, " + keys + "}" }
	return []Rule{
		{
			Name:   "grid with a fixed cell",
			Format: Lines(sizes, "line: [y in 1..n, x in 1..m]", grid(`chars: ".#"`), `assert: g[y][x] == "." and g[n][m] != "#"`),
			Good:   "2 3\n1 2\n#.#\n##.\n", Bad: "2 3\n1 2\n###\n##.\n",
			Fault: `3:2: row 1, column 2 of g is "#", but g[y][x] == "." and g[n][m] != "#" must hold`, Pins: largest,
		},
		{
			Name:   "grid counted in an assertion",
			Format: Lines(sizes, grid(`chars: ".#*"`), `assert: count(g, "#") <= count(g, ".")`),
			Good:   "2 2\n.#\n**\n", Bad: "2 2\n.#\n#*\n",
			Fault: "3:",
		},
		{
			Name:   "matrix with a fixed element",
			Format: Lines(sizes, "matrix: {name: a, rows: n, cols: m, values: 0..10^9}", "assert: a[1][1] == 7 and a[n][m] < 9"),
			Good:   "2 2\n7 100\n0 8\n", Bad: "2 2\n7 100\n0 9\n",
			Fault: "3:", Pins: largest,
		},
		{
			Name:   "grid with a border and doors",
			Format: Lines(roomy, grid(`chars: ".#SD", count: {S: 1, D: 1..4}, border: "#", only_on_border: D, reachable: {from: S, to: D, through: .}`)),
			Good:   "4 4\n#D##\n#..#\n##S#\n####\n", Bad: "4 4\n#D##\n#...\n##S#\n####\n",
			Fault: `3:4: row 2, column 4 of g is ".", but the border holds only "#D"`, Pins: largest,
		},
		{
			Name:   "grid with a path between marks",
			Format: Lines(roomy, grid(`chars: ".#SD", count: {S: 1, D: 1}, reachable: {from: S, to: D, walls: "#"}`)),
			Good:   "4 4\nS.#D\n#.#.\n#...\n####\n", Bad: "4 4\nS.#D\n#.#.\n#.#.\n####\n",
			Fault: `2:4: row 1, column 4 of g is "D", but cannot be reached from the "S" in row 1, column 1`, Pins: largest,
		},
		{
			Name:   "grid with connected open cells",
			Format: Lines(sizes, "line: k in 0..n*m", grid(`chars: ".#", count: {"#": k}, reachable: {from: ., to: .}`)),
			Good:   "2 3\n2\n..#\n#..\n", Bad: "2 3\n2\n.#.\n#..\n",
			Fault: `3:3: row 1, column 3 of g is ".", but cannot be reached`, Pins: largest,
		},
		{
			Name:   "grid with a path right and down",
			Format: Lines(sizes, grid(`chars: ".#", reachable: {from: [1, 1], to: [n, m], through: ., moves: right-down}`)),
			Good:   "2 3\n..#\n#..\n", Bad: "2 3\n..#\n##.\n",
			Fault: `3:3: row 2, column 3 of g is ".", but cannot be reached`, Pins: largest + " shape(g)=maze",
		},
		{
			Name:   "grid with an island in one sea",
			Format: Lines(roomy, grid(`chars: ".#", border: ., reachable: [{from: "#", to: "#", moves: 8}, {from: ., to: .}]`)),
			Good:   "4 4\n....\n.#..\n..#.\n....\n", Bad: "4 4\n....\n.#..\n..#.\n...#\n",
			Fault: "5:4: row 4, column 4 of g", Pins: largest,
		},
		{
			Name:   "grid with marks apart",
			Format: Lines(sizes, "line: k in 0..(n*m+1)/2", grid(`chars: ".*#", count: {"*": k}, apart: "*"`)),
			Good:   "2 2\n2\n*.\n#*\n", Bad: "2 2\n2\n*.\n**\n",
			Fault: `4:1: row 2, column 1 of g is "*", but must not touch the "*" in row 1, column 1`, Pins: largest + " k=max",
		},
		{
			Name:   "grid of dominoes",
			Format: Lines(sizes, grid("chars: LRUD, dominoes: LRUD")),
			Good:   "2 3\nLRU\nLRD\n", Bad: "2 3\nLRU\nLRL\n",
			Fault: `3:3: row 2, column 3 of g is "L", but the "U" above it needs "D" there`, Pins: largest,
		},
		{
			Name:   "grid of a required shape",
			Format: Lines(roomy, grid(`chars: ".#S", count: {S: 1..3}, border: "#", shape: empty`)),
			Good:   "4 4\n####\n#.S#\n#..#\n####\n", Bad: "4 4\n####\n#.S#\n##.#\n####\n",
			Fault: "4:2: row 3, column 2 of g", Pins: largest,
		},
	}
}
