package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// smallGraph defines the rules of graphs by brute force. Its vertices are numbered from 0.
type smallGraph struct {
	n     int
	edges [][2]int
}

// closure says which vertex can be reached from which.
func (g smallGraph) closure(directed bool) (reaches [8][8]bool) {
	for v := range g.n {
		reaches[v][v] = true
	}
	for range g.n {
		for _, e := range g.edges {
			for v := range g.n {
				reaches[v][e[1]] = reaches[v][e[1]] || reaches[v][e[0]]
				reaches[v][e[0]] = reaches[v][e[0]] || reaches[v][e[1]] && !directed
			}
		}
	}
	return reaches
}

func (g smallGraph) every(holds func(v int) bool) bool {
	for v := range g.n {
		if !holds(v) {
			return false
		}
	}
	return true
}

func (g smallGraph) reachedFrom(source int, directed bool) bool {
	reaches := g.closure(directed)
	return g.every(func(v int) bool { return reaches[source][v] })
}

// ends counts how often a vertex is the first end of an edge, and how often the second.
func (g smallGraph) ends(v int) (out, in int) {
	for _, e := range g.edges {
		if e[0] == v {
			out++
		}
		if e[1] == v {
			in++
		}
	}
	return out, in
}

func (g smallGraph) degree(v int) int {
	out, in := g.ends(v)
	return out + in
}

func (g smallGraph) isTree() bool { return len(g.edges) == g.n-1 && g.reachedFrom(0, false) }

func (g smallGraph) isBipartite() bool {
	for sides := range 1 << g.n {
		if !slices.ContainsFunc(g.edges, func(e [2]int) bool { return sides>>e[0]&1 == sides>>e[1]&1 }) {
			return true
		}
	}
	return false
}

func (g smallGraph) isCaterpillar() bool {
	spine := smallGraph{n: g.n, edges: slices.Clone(g.edges)}
	spine.edges = slices.DeleteFunc(spine.edges, func(e [2]int) bool { return g.degree(e[0]) == 1 || g.degree(e[1]) == 1 })
	return g.isTree() && g.every(func(v int) bool { return spine.degree(v) <= 2 })
}

func TestGraphRulesAgreeWithTheirDefinitions(t *testing.T) {
	degreesWithin := func(g smallGraph, lo, hi int) bool {
		return g.every(func(v int) bool { return lo <= g.degree(v) && g.degree(v) <= hi })
	}
	for keys, holds := range map[string]func(g smallGraph) bool{
		"shape: path":        func(g smallGraph) bool { return g.isTree() && degreesWithin(g, 1, 2) },
		"shape: binary":      func(g smallGraph) bool { return g.isTree() && degreesWithin(g, 1, 3) },
		"shape: star":        func(g smallGraph) bool { return g.isTree() && !degreesWithin(g, 1, g.n-2) },
		"shape: caterpillar": smallGraph.isCaterpillar,
		"shape: cycle":       func(g smallGraph) bool { return g.reachedFrom(0, false) && degreesWithin(g, 2, 2) },
		"bipartite: true":    smallGraph.isBipartite,
		"degree: 1..3":       func(g smallGraph) bool { return degreesWithin(g, 1, 3) },
		"directed: true, in_degree: 0..2": func(g smallGraph) bool {
			return g.every(func(v int) bool { _, in := g.ends(v); return in <= 2 })
		},
		"reachable: {from: 2, to: n}":                 func(g smallGraph) bool { return g.closure(false)[1][g.n-1] },
		"directed: true, reachable: {from: 2, to: n}": func(g smallGraph) bool { return g.closure(true)[1][g.n-1] },
		"directed: true, reachable: {from: 2}":        func(g smallGraph) bool { return g.reachedFrom(1, true) },
		"directed: true, reachable: {to: 1}": func(g smallGraph) bool {
			return g.every(func(v int) bool { return g.closure(true)[v][0] })
		},
		"directed: true, strongly_connected: true": func(g smallGraph) bool {
			return g.every(func(v int) bool { return g.reachedFrom(v, true) })
		},
	} {
		f := formattest.Parse(t, formattest.Lines("line: [n in 4..8, m in 1..9]", "graph: {vertices: n, edges: m, "+keys+"}"))
		random := rand.New(rand.NewPCG(1, 2))
		verdicts := map[bool]int{}
		for seed := range uint64(200) {
			values := formattest.Integers(formattest.Generate(t, f, generate.Options{Seed: seed}))
			g := smallGraph{n: int(values[0])}
			for e := range slices.Chunk(values[2:], 2) {
				g.edges = append(g.edges, [2]int{int(e[0] - 1), int(e[1] - 1)})
			}
			if !holds(g) {
				t.Fatalf("%s: the generated %v breaks the rule", keys, g)
			}
			g.edges[random.IntN(len(g.edges))][random.IntN(2)] = random.IntN(g.n)
			input := fmt.Appendln(nil, g.n, len(g.edges))
			for _, e := range g.edges {
				input = fmt.Appendln(input, e[0]+1, e[1]+1)
			}
			valid := formattest.Valid(f, input)
			verdicts[valid]++
			if valid != holds(g) {
				t.Fatalf("%s: %q is valid: %v", keys, input, valid)
			}
		}
		if len(verdicts) < 2 {
			t.Errorf("%s: all corruptions had one verdict", keys)
		}
	}
}

// By Cayley's formula, four numbered vertices form 16 trees, each of which has four roots.
func TestParentsFormEveryRootedTreeAndNothingElse(t *testing.T) {
	for keys, want := range map[string]int{
		"root: any, marker: 0": 64, "root: any, marker: self": 64, "root: 3, marker: 0": 16, "marker: 0, ordered: true": 6,
		"root: any, marker: 0, shape: path": 24, "root: any, marker: 0, shape: star": 4, "marker: 0, shape: binary": 15,
	} {
		f := formattest.Parse(t, formattest.Lines("tree: {vertices: 4, form: parents, "+keys+"}"))
		valid := 0
		for digits := range 625 {
			if formattest.Valid(f, fmt.Appendln(nil, digits%5, digits/5%5, digits/25%5, digits/125)) {
				valid++
			}
		}
		if valid != want {
			t.Errorf("%s: %d arrays are valid, want %d", keys, valid, want)
		}
	}
}

func TestGraphMessages(t *testing.T) {
	const huge = "1000000000000000000"
	for _, tc := range []struct{ item, input, want string }{
		{"graph: {vertices: n, edges: 1, directed: true, reachable: {from: 1}}", huge + "\n1 2\n", "2:1: vertex 3 cannot be reached from vertex 1"},
		{"graph: {vertices: n, edges: 1, reachable: {from: 1, to: n}}", huge + "\n" + huge + " 1\n", "no error"},
		{"graph: {vertices: n, edges: 1, degree: 1..2}", huge + "\n1 2\n", "2:1: vertex 3 has the degree 0, but it must be at least 1"},
		{"graph: {vertices: n, edges: 1, reachable: {from: 3}}", "2\n1 2\n", "2:1: graph has no vertex 3"},
		{"graph: {vertices: n, edges: 2, shape: complete}", "3\n1 2\n2 3\n", "1:1: with the shape complete, 3 vertices have 3 edges, not 2"},
		{"tree: {vertices: n, form: parents}", huge + "\n1 1\n", "2:4: expected the parent"},
		{"tree: {vertices: n, form: parents}", "1\n\n", "no error"},
		{"tree: {vertices: n, form: parents}", "0\n\n", "2:1: a tree has at least one vertex, but n is 0"},
		{"tree: {vertices: n, form: parents}", "3\n1 3\n", "2:3: vertex 3 is its own parent"},
		{"tree: {vertices: n, form: parents, root: n, weights: 1..9}", "3\n3 9\n1 10\n", "3:3: w is 10, but must be at most 9"},
		{"tree: {vertices: n, form: parents, marker: 0}", "2\n2 0\n", "2:1: vertex 1 is the root, so its parent must be 0, not 2"},
		{"tree: {vertices: n, form: parents, marker: 0}", "2\n0 0\n", "2:3: vertex 2 is marked as the root, but the root is vertex 1"},
		{"tree: {vertices: n, form: parents, marker: 0, root: any}", "2\n2 1\n", "2:1: no vertex is marked as the root"},
		{"tree: {name: p, vertices: n, form: parents, marker: -1}\n- assert: sum(p) == 1 and len(p) == 3", "3\n-1 1 1\n", "no error"},
		{"tree: {vertices: n, form: lists, root: 1}", "3\n2 2 3\n1 3\n0\n", "3:3: the number of edges is 3, but must be n-1 = 2"},
		{"graph: {vertices: n, form: lists}", huge + "\n0\n", "3:1: expected the number of neighbours"},
		{"graph: {vertices: n, form: lists}", "2\n1 2\n0\n", "2:3: vertex 1 lists 2, but the list of 2 has no entry to match it"},
		{"graph: {vertices: n, form: lists}", "2\n2 2 2\n2 1 1\n", "2:5: the edge 1 2 repeats the one on line 2"},
		{"graph: {vertices: n, form: lists, parallel: true, loops: true}", "2\n3 2 1 2\n2 1 1\n", "no error"},
		{"graph: {vertices: n, form: lists, weights: 1..9}", "2\n1 2 5\n1 1 6\n", "3:3: vertex 2 lists 1, but the list of 1 has no entry of that weight"},
		{"graph: {vertices: n, form: matrix}", huge + "\n0 1\n", `2:4: expected "0" or "1", but found the end of the line`},
		{"graph: {vertices: n, form: matrix}", "2\n0 1\n1 1\n", `3:3: expected "0" on the diagonal, but found "1"`},
		{"graph: {vertices: n, form: matrix, weights: 1..9, absent: INF}", "2\nINF 4\n5 INF\n", "3:1: graph[2][1] differs from graph[1][2]"},
		{"graph: {vertices: n, form: matrix, chars: '.#', edges: 1..2}", "2\n..\n..\n", "2:1: the number of edges is 0, but must be at least 1"},
	} {
		f := formattest.Parse(t, formattest.Lines("line: [n in 0..10^18]", tc.item))
		got := formattest.FirstFault(formattest.Check(f, tc.input))
		if !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s\n got %s\nwant %s", tc.item, got, tc.want)
		}
	}
}

func TestOnlyDegreesThatCanBeReachedAreReported(t *testing.T) {
	for degree, want := range map[string][]string{"0..3": {"degree(tree) never reaches its maximum, 3"}, "0..n": nil} {
		f := formattest.Parse(t, formattest.Lines("line: [n in 5]", "tree: {vertices: n, degree: "+degree+"}"))
		cover := check.NewCoverage(f)
		formattest.Must(t, check.Input(t.Context(), f, "", strings.NewReader("5\n1 2\n2 3\n3 4\n4 5\n"), cover))
		var got []string
		for _, bound := range cover.Missing() {
			got = append(got, bound.Message)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", degree, got, want)
		}
	}
}

func TestTreeWithAnyRootNeedsAVertexWithoutParent(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("line: [n in 1..9]", "tree: {vertices: n, form: lists, root: any}"))
	got := fmt.Sprint(formattest.Check(f, "2\n1 2\n1 1\n"))
	if !strings.Contains(got, "is on a cycle") {
		t.Errorf("got %s", got)
	}
}

func TestAbsentCellMayLieInAGapOfTheWeights(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines("graph: {vertices: 3, edges: 1, form: matrix, weights: -5..-1|1..5}"))
	formattest.Must(t, formattest.Check(f, "0 -2 0\n-2 0 0\n0 0 0\n"))
}
