package formattest

// graphRules returns the rules of trees and graphs.
func graphRules() []Rule {
	tree := func(keys string) string { return Lines("line: [n in 2..N]", "tree: {name: g, vertices: n, "+keys+"}") }
	graph := func(edges, keys string) string {
		return Lines("line: [n in 2..N, m in "+edges+"]", "graph: {name: g, vertices: n, edges: m, "+keys+"}")
	}
	const largest = "n=max m=max"
	return []Rule{
		{
			Name: "tree path", Format: tree("shape: path"), Pins: "n=max",
			Good: "4\n1 2\n2 3\n4 3\n", Bad: "4\n1 2\n2 3\n4 2\n", Fault: "4:3: the edge 4 2 gives vertex 2 a third neighbour",
		},
		{
			Name: "tree ordered path", Format: tree("shape: ordered-path, weights: 1..9"), Pins: "n=max",
			Good: "3\n1 2 5\n2 3 5\n", Bad: "3\n1 2 5\n1 3 5\n", Fault: "3:1: the edge 1 3 must be 2 3",
		},
		{
			Name: "tree star", Format: tree("shape: star"), Pins: "n=max",
			Good: "4\n1 2\n2 3\n2 4\n", Bad: "4\n1 2\n2 3\n3 4\n", Fault: "4:1: the edge 3 4 misses the centre, vertex 2",
		},
		{
			Name: "tree caterpillar", Format: tree("shape: caterpillar"), Pins: "n=max",
			Good:  "7\n1 2\n1 3\n1 4\n2 5\n3 6\n3 7\n",
			Bad:   "7\n1 2\n1 3\n1 4\n2 5\n3 6\n4 7\n",
			Fault: "4:1: the edge 1 4 gives vertex 1 a third neighbour that is not a leaf",
		},
		{
			Name: "tree rooted binary", Format: tree("root: 1, shape: binary"), Pins: "n=max",
			Good: "4\n1 2\n1 3\n2 4\n", Bad: "4\n1 2\n1 3\n1 4\n", Fault: "4:1: the edge 1 4 gives vertex 1 a third neighbour",
		},
		{
			Name: "tree toward root", Format: tree("directed: true, reachable: {to: n}"), Pins: "n=max shape(g)=deep",
			Good: "3\n1 2\n2 3\n", Bad: "3\n1 2\n1 3\n", Fault: "2:3: vertex 3 cannot be reached from vertex 2",
		},
		{
			Name: "graph cycle", Format: Lines("line: [n m in 3..N]", "graph: {vertices: n, edges: m, shape: cycle}"), Pins: largest,
			Good: "4 4\n1 2\n2 3\n3 4\n4 1\n", Bad: "4 4\n1 2\n2 3\n3 4\n4 2\n", Fault: "5:3: the edge 4 2 gives vertex 2 a third neighbour",
		},
		{
			Name: "graph reachable", Format: graph("1..2*N", "directed: true, acyclic: true, simple: true, reachable: {from: 1}"), Pins: largest,
			Good: "3 2\n1 2\n2 3\n", Bad: "3 2\n1 3\n2 3\n", Fault: "3:1: vertex 2 cannot be reached from vertex 1",
		},
		{
			Name: "graph route", Format: graph("1..2*N", "directed: true, reachable: {from: 1, to: n}, weights: 1..9"), Pins: largest,
			Good: "4 2\n1 2 5\n2 4 5\n", Bad: "4 2\n1 3 5\n2 4 5\n", Fault: "3:3: vertex 4 cannot be reached from vertex 1",
		},
		{
			Name: "graph ascending route", Format: graph("1..2*N", "directed: true, ordered: true, reachable: {from: 1, to: n}"), Pins: largest,
			Good: "3 1\n1 3\n", Bad: "3 1\n2 3\n", Fault: "2:3: vertex 3 cannot be reached from vertex 1",
		},
		{
			Name: "graph strongly connected", Format: graph("2..2*N", "directed: true, simple: true, strongly_connected: true"), Pins: largest,
			Good: "3 3\n1 2\n2 3\n3 1\n", Bad: "3 3\n1 2\n2 3\n3 2\n", Fault: "2:3: vertex 1 cannot be reached from vertex 2",
		},
		{
			Name: "graph bipartite", Format: graph("1..2*N", "bipartite: true, connected: true, simple: true"), Pins: largest,
			Good: "4 4\n1 2\n2 3\n3 4\n4 1\n", Bad: "4 4\n1 2\n2 3\n3 4\n4 2\n", Fault: "5:1: the edge 4 2 closes a cycle of odd length",
		},
		{
			Name: "graph degree", Format: graph("1..3*N/2", "degree: 0..3, connected: true, simple: true"), Pins: largest,
			Good: "5 4\n1 2\n1 3\n1 4\n5 2\n", Bad: "5 4\n1 2\n1 3\n1 4\n5 1\n", Fault: "5:3: the edge 5 1 gives vertex 1 the degree 4, but it must be at most 3",
		},
		{
			Name: "graph in and out degree", Format: graph("2..2*N", "directed: true, in_degree: 0..2, out_degree: 1..2"), Pins: largest,
			Good: "2 2\n1 2\n2 2\n", Bad: "2 2\n1 2\n1 2\n", Fault: "2:3: vertex 2 has the out_degree 0, but it must be at least 1",
		},
		{
			Name: "tree parents", Format: tree("form: parents") + "\n- assert: max(g) <= n", Pins: "n=max",
			Good: "4\n3 1 2\n", Bad: "4\n3 4 2\n", Fault: "2:5: the parent 2 makes vertex 4 its own ancestor",
		},
		{
			Name: "tree marked parents", Format: tree("form: parents, root: any, marker: -1, with: [c in 0..1]"), Pins: "n=max",
			Good: "3\n2 0\n-1 1\n2 1\n", Bad: "3\n2 0\n-1 1\n-1 1\n", Fault: "4:1: vertex 3 is marked as the root, but so is vertex 2",
		},
		{
			Name: "tree ordered parents", Format: tree("form: parents, first: 0, marker: self, ordered: true, out_degree: 0..2"), Pins: "n=max",
			Good: "3\n0 0 0\n", Bad: "3\n0 2 0\n", Fault: "2:3: the parent of vertex 1 is 2, but must be less than 1",
		},
		{
			Name: "tree children", Format: tree("form: lists, root: 1"), Pins: "n=max",
			Good: "3\n1 3\n0\n1 2\n", Bad: "3\n1 3\n0\n1 1\n", Fault: "2:1: vertex 2 cannot be reached from vertex 1",
		},
		{
			Name:   "graph lists",
			Format: Lines("line: [n in 1..N]", "graph: {name: g, vertices: n, edges: 0..N, form: lists, weights: 1..9}"),
			Pins:   "n=max edges(g)=max",
			Good:   "3\n1 3 7\n0\n1 1 7\n", Bad: "3\n1 3 7\n0\n1 2 7\n", Fault: "4:3: vertex 3 lists 2, but the list of 2 has no entry",
		},
		{
			Name:   "graph matrix",
			Format: Lines("line: [n in 1..N]", "graph: {name: g, vertices: n, form: matrix, chars: NY, connected: true}"),
			Pins:   "n=max edges(g)=max", Largest: 2000,
			Good: "2\nNY\nYN\n", Bad: "2\nNY\nNN\n", Fault: "3:1: g[2][1] differs from g[1][2]",
		},
		{
			Name: "graph weighted matrix",
			Format: Lines("line: [n in 1..N]",
				"graph: {name: g, vertices: n, form: matrix, directed: true, acyclic: true, weights: 0..99, absent: -1, diagonal: 0}"),
			Pins: "n=max edges(g)=max", Largest: 1000,
			Good: "2\n0 5\n-1 0\n", Bad: "2\n0 5\n7 0\n", Fault: "3:1: the edge 2 1 is on a cycle",
		},
	}
}
