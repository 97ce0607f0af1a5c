package formattest

import "strings"

// RareFormats returns formats that combine rules in ways that the well-known problems do not.
func RareFormats() []string {
	formats := []string{
		"tests: {count: 0..5}\n" + Lines("line: n in 0..tests", "matrix: {rows: n, cols: 3-n/2, values: A|BB|C}"),
		"tests: {until: '0', min: 0}\n" + Lines("line: n in 0..3"),
		"tests: {count: 2..50, sum: {n+m: 300}}\n" + Lines("line: [n in 1..200, m in n-1..200]", "graph: {vertices: n, edges: m, connected: true}"),
		"tests: {until: '', max: 9, sum: {sum(s): 40}}\n" + Lines("line: n in 1..9", "repeat: {count: n, line: {name: s, length: 1..30, chars: 0-9A-F}, distinct: s}"),
		Lines("line: n in 0..6", "grid: {rows: n, cols: n, chars: ab, count: {a: 0..n, b: 0..n*n}}"),
		Lines("line: n in 1..9", "array: {length: 2*n, values: -10^30..10^30, distinct: true, sorted: descending}"),
		Lines("line: n in 1..9", "array: {length: n, values: 0.0..1.0, sum: 1}", "array: {length: n, values: -5..20, distinct: true, sum: 0..30}"),
		Lines("line: n in 1..99", "repeat: {count: n, line: [x in 1..50, y in 1..2], distinct: true, sorted: x descending}"),
		Lines("line: n in 1..99", "repeat: {count: n, index: row, lines: [array: {length: row, values: i..row}]}"),
		Lines("line: n in 1..99", "repeat: {count: n, lines: [line: [l r in 1..n], assert: l <= r]}", "repeat: {until: eof, min: 0, line: x in 1..max(r)}"),
		Lines("line: n in 1..9", "repeat: {count: n, choice: [line: 1, lines: [line: [2, k in 0..4], array: {length: k, values: 1..n}]]}"),
		Lines("line: [n in 1..10^18, m in 0..20]", "graph: {vertices: n, edges: m, acyclic: true}"),
		Lines("line: n in 1..99", "tree: {vertices: n, directed: true, weights: 0.0..9.9}", "tree: {vertices: n, ordered: true}"),
	}
	for _, shape := range []string{
		"simple: false", "simple: true, directed: true", "parallel: false", "parallel: false, directed: true, connected: true",
		"ordered: true, first: 0", "acyclic: true, directed: true, connected: true", "acyclic: true, connected: true",
	} {
		formats = append(formats, Lines("line: [n in 0..12, m in 0..80]", "graph: {vertices: n, edges: m, "+shape+"}"))
	}
	return formats
}

// Problem is a format with an input that fits it and one that nearly does.
type Problem struct{ name, Format, Good, Bad string }

// These are the formats that several tests use.
const (
	Maze = `
tests: {until: "0 0 0", max: 100}
lines:
  - line: [n m in 2..6, t in 1..49]
  - grid: {rows: n, cols: m, chars: ".XSD", count: {S: 1, D: 1}}`
	Numbers = `
lines:
  - line: [n in 1..200000]
  - array: {name: a, length: n, values: -10^9..10^9}`
	Roads = `
lines:
  - line: [n in 2..10^4, m in 1..2*10^4]
  - graph: {vertices: n, edges: m, connected: true, simple: true, weights: 1..10^6}
  - line: [s t in 1..n]
  - assert: s != t`
	Queries = `
lines:
  - line: [n q in 1..5000]
  - array: {name: a, length: n, values: 0..10^9}
  - repeat:
      count: q
      choice:
        - line: [set, p in 1..n, x in 0..10^9]
        - line: [sum, l in 1..n, r in l..n]`
	Knapsack = `
constants: {N: 3000}
tests: {count: 1..1000, sum: {n: N}}
lines:
  - line: [n in 1..N, capacity in 1..10^5]
  - array: {name: weight, length: n, values: 1..capacity}
  - array: {name: worth, length: n, values: 1..10^9}`
)

// Problems returns the formats of well-known problems.
func Problems() []Problem {
	return []Problem{
		{"maze in exact time", Maze, "2 2 2\nS.\nXD\n0 0 0\n", "2 2 2\nSS\nXD\n0 0 0\n"},
		{"largest subarray", Numbers, "3\n-1 0 1000000000\n", "3\n-1 0\n"},
		{"shortest path", Roads, "3 2\n1 2 5\n3 2 1\n1 3\n", "4 3\n1 2 5\n3 2 1\n1 3 1\n1 3\n"},
		{"range sums with updates", Queries, "2 2\n4 5\nset 1 7\nsum 1 2\n", "2 1\n4 5\nsum 2 1\n"},
		{"knapsack", Knapsack, "1\n2 5\n5 1\n9 9\n", "1\n2 5\n6 1\n9 9\n"},
		{"sum of long integers", `
tests: {until: eof}
lines: [line: [a b in -10^100..10^100]]`, "1 -123456789012345678901234567890\n0 0\n", "1 1" + strings.Repeat("0", 99) + "1\n"},
		{"edit distance", `
tests: {count: 1..50, sum: {len(s)*len(t): 10^5}}
lines:
  - string: {name: s, length: 0..1000, chars: a-z}
  - string: {name: t, length: 1..1000, chars: a-z}`, "1\n\nabc\n", "1\nab\naBc\n"},
		{"inversions of a permutation", `
lines:
  - line: [n in 1..5000]
  - array: {name: p, length: n, permutation: true}`, "3\n2 3 1\n", "3\n2 3 2\n"},
		{"binary search", `
lines:
  - line: [n in 1..3000, k in 0..100]
  - array: {name: a, length: n, values: 0..10^18, sorted: true, distinct: true}
  - array: {name: wanted, length: k, values: min(a)..max(a)}`, "2 0\n1 5\n\n", "2 1\n5 5\n5\n"},
		{"closest pair of points", `
lines:
  - line: [n in 2..1000]
  - repeat: {count: n, line: [x y in -100.00..100.00], distinct: [x, y]}`, "2\n0.00 -0.50\n0.00 1.25\n", "2\n0.00 1.25\n0.00 1.25\n"},
		{"lowest common ancestors", `
lines:
  - line: [n in 1..3000]
  - tree: {vertices: n, first: 0}
  - repeat: {until: "-1 -1", max: 100, line: [a b in 0..n-1]}`, "3\n0 1\n2 1\n0 2\n-1 -1\n", "3\n0 1\n1 0\n0 2\n-1 -1\n"},
		{"order of courses", `
lines:
  - line: [n in 1..200, m in 0..min(5000, n*(n-1)/2)]
  - graph: {vertices: n, edges: m, directed: true, acyclic: true, simple: true}`, "3 3\n1 2\n2 3\n1 3\n", "3 3\n1 2\n2 3\n3 1\n"},
		{"travelling salesman", `
lines:
  - line: [n in 2..16]
  - matrix: {name: d, rows: n, cols: n, values: 1..1000, symmetric: true, diagonal: 0}`, "2\n0 7\n7 0\n", "2\n0 7\n8 0\n"},
		{"sliding puzzle", `
lines:
  - text: START
  - matrix: {name: tile, rows: 3, cols: 3, values: 0..8, permutation: true}
  - text: ""`, "START\n1 2 3\n4 5 6\n7 8 0\n\n", "START\n1 2 3\n4 5 6\n7 8 8\n\n"},
		{"word break", `
lines:
  - line: [n in 1..200]
  - array: {name: words, length: n, values: {length: 1..20, chars: a-z}, distinct: true, sorted: true, sum: 1..2000}
  - string: {name: text, length: 1..500, chars: "a-z "}`, "2\na ab\nab a\n", "2\nab a\naba\n"},
		{"set cover", `
lines:
  - line: [n in 1..50, m in 1..100]
  - repeat:
      count: m
      sum: {k: 500}
      line: [k in 0..n, {array: {name: members, length: k, values: 1..n, distinct: true}}, cost in 1..99]`, "3 2\n2 1 3 9\n0 4\n", "3 1\n2 1 1 9\n"},
		{"subtree sizes", `
lines:
  - line: [n in 2..3000]
  - array: {name: parent, length: n-1, values: 1..i}
  - string: {name: colours, length: n, chars: WB, count: {B: 1..n}}`, "3\n1 2\nWBW\n", "3\n2 1\nWBW\n"},
		{"bank queue", `
lines:
  - line: [n in 1..500, {name: rate, values: 0..1, decimals: 0..4}]
  - repeat: {count: n, line: [time in 0..86400, action in IN|OUT, amount in 1..1000], sorted: time}
  - assert: sum(amount) % 2 == 0`, "2 0.5\n1 IN 3\n1 OUT 5\n", "2 1\n2 IN 3\n1 OUT 5\n"},
		{"splitting a bill", `
lines:
  - line: [n m in 1..300]
  - array: {name: share, length: n, values: 0..100, sum: 100}
  - grid: {rows: n, cols: m, chars: "01"}
  - assert: n * m <= 1000`, "2 1\n40 60\n0\n1\n", "2 1\n40 61\n0\n1\n"},
		{"maximum flow", `
lines:
  - line: [n in 1..30, m in 0..1000]
  - graph: {vertices: n, edges: m, directed: true, loops: false, with: [capacity in 0..10^9]}`, "2 2\n1 2 0\n1 2 5\n", "2 1\n2 2 5\n"},
	}
}
