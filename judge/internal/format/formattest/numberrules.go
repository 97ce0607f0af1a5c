package formattest

func numberRules() []Rule {
	array := func(keys string) string { return Lines("line: n in 1..N", "array: {name: a, length: n, "+keys+"}") }
	rows := func(keys string) string { return Lines("line: n in 1..N", "repeat: {count: n, "+keys+"}") }
	return []Rule{
		{
			Name: "union", Format: array("values: -10^9..-1|1..10^9"), Pins: "n=max",
			Good: "2\n-1 1\n", Bad: "2\n-1 0\n", Fault: "2:4: a[2] is 0, but must be in -10^9..-1|1..10^9",
		},
		{
			Name: "union of expressions", Format: rows("line: [k in 1..n, x in 1..k-1|k+1..n|-1]"), Pins: "n=max",
			Good: "2\n1 2\n2 -1\n", Bad: "2\n1 2\n2 2\n", Fault: "3:3: x is 2, but must be in 1..k-1|k+1..n|-1, where k = 2 and n = 2",
		},
		{
			Name: "union of decimals", Format: Lines("line: [x in -1.0..-0.5|0.25..2, y in 0..10 multiple of 0.25]"),
			Good: "-0.50 0.75\n", Bad: "-0.50 0.70\n", Fault: "1:7: y is 0.70, but must be a multiple of 0.25",
		},
		{
			Name: "distinct union with a sum", Format: array("values: -10^6..-5|5..10^6, distinct: true, sum: -9..9"), Pins: "n=max",
			Good: "2\n-5 7\n", Bad: "2\n-5 4\n", Fault: "2:4: a[2] is 4, but must be in",
		},
		{
			Name: "even size and odd values", Pins: "n=max",
			Format: Lines("line: n in 1..N even", "array: {name: a, length: n, values: 0..10^9 odd, sorted: true, distinct: true}"),
			Good:   "2\n1 7\n", Bad: "2\n1 8\n", Fault: "2:3: a[2] is 8, but must be odd",
		},
		{
			Name: "multiples with a sum", Format: array("values: 0..1000 multiple of 5, sum: 0..20*N+1000"), Pins: "n=max",
			Good: "2\n0 15\n", Bad: "2\n0 16\n", Fault: "2:3: a[2] is 16, but must be a multiple of 5",
		},
		{
			Name: "multiples of a value", Format: rows("line: [k in 1..50, x in -10^9..10^9 multiple of k]"), Pins: "n=max",
			Good: "1\n7 -14\n", Bad: "1\n7 -15\n", Fault: "2:3: x is -15, but must be a multiple of k, where k = 7",
		},
		{
			Name: "permutation of odd numbers", Format: array("values: 1..2*n odd, permutation: true"), Pins: "n=max",
			Good: "3\n5 1 3\n", Bad: "3\n5 1 2\n", Fault: "2:5: a[3] is 2, but must be odd",
		},
		{
			Name: "primes", Format: array("values: 1..10^9 prime"), Pins: "n=max",
			Good: "2\n2 999999937\n", Bad: "2\n2 25326001\n", Fault: "2:3: a[2] is 25326001, but must be prime",
		},
		{
			Name: "large distinct primes", Format: array("values: 2..10^18 prime, distinct: true"), Pins: "n=max",
			Good: "1\n999999999999999989\n", Bad: "1\n341550071728321\n", Fault: "2:1: a[1] is 341550071728321, but must be prime",
		},
		{
			Name: "primes with a sum", Pins: "n=max",
			Format: Lines("line: [n in 3..N, s in 3*n..400*n]", "array: {name: a, length: n, values: 2..1000 prime, sum: s}"),
			Good:   "3 12\n2 3 7\n", Bad: "3 12\n2 1 7\n", Fault: "2:3: a[2] is 1, but must be at least 2",
		},
		{
			Name: "sorted column of primes", Format: rows("line: [p in 2..10^9 prime, e in 1..60], sorted: p, distinct: p"), Pins: "n=max",
			Good: "2\n2 5\n7 1\n", Bad: "2\n2 5\n9 1\n", Fault: "3:1: p is 9, but must be prime",
		},
		{
			Name: "asserted prime and remainder", Format: rows("lines: [line: p in 1..10^12, assert: prime(p) and p % 4 == 3]"), Pins: "n=max",
			Good: "1\n7\n", Bad: "1\n15\n", Fault: "2:1: prime(p) and p % 4 == 3 does not hold",
		},
		{
			Name:   "symmetric union",
			Format: Lines("line: n in 1..9", "matrix: {name: d, rows: n, cols: n, values: -1|1..100, symmetric: true, diagonal: 0}"),
			Good:   "2\n0 -1\n-1 0\n", Bad: "2\n0 0\n-1 0\n", Fault: "2:3: d[1][2] is 0, but must be in -1|1..100",
		},
		{
			Name: "joined numbers", Format: rows(`line: [{join: ":", digits: 2, line: [h in 0..23, m in 0..59]}, x in 1..9]`), Pins: "n=max",
			Good: "1\n09:05 3\n", Bad: "1\n09:60 3\n", Fault: "2:4: m is 60, but must be at most 59",
		},
		{
			Name:   "pairs in brackets",
			Format: rows(`line: [at, {before: "(", join: ", ", after: ")", line: [x y in -9..9]}, {values: 0.0..100.0, after: "%"}]`),
			Good:   "1\nat (3, -4) 50.0%\n", Bad: "1\nat (3,-4) 50.0%\n", Fault: `2:6: expected ", " before y`,
		},
		{
			Name:   "values that touch",
			Format: Lines(`line: {join: "", line: [{join: "", digits: 2, line: [h in 1..12, m in 0..59]}, half in AM|PM, "+", z in 0..14]}`),
			Good:   "0130PM+5\n", Bad: "130PM+5\n", Fault: "1:1: h is 13, but must be at most 12",
		},
		{
			Name: "separator", Format: array(`values: -10^9..10^9, separator: ",", before: "[", after: "]"`), Pins: "n=max",
			Good: "3\n[1,-2,3]\n", Bad: "3\n[1,-2 3]\n", Fault: `2:6: expected "," before a[3]`,
		},
		{
			Name: "digits without a separator", Format: Lines("line: [n m in 1..9]", `matrix: {name: g, rows: n, cols: m, values: 1..9, separator: ""}`),
			Good: "2 2\n12\n34\n", Bad: "2 2\n12\n30\n", Fault: "3:2: g[2][2] is 0, but must be at least 1",
		},
	}
}
