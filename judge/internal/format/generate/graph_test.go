package generate_test

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// pinnedGraph generates a graph whose first line has some numbers, and returns those and the neighbours of each vertex.
func pinnedGraph(t *testing.T, source string, header int, seed uint64, pins string) (sizes []int64, neighbours map[int64][]int64) {
	t.Helper()
	input := formattest.Generate(t, formattest.Parse(t, source), generate.Options{Seed: seed}, strings.Fields(pins)...)
	values := formattest.Integers(input)
	neighbours = map[int64][]int64{}
	for e := range slices.Chunk(values[header:], 2) {
		neighbours[e[0]] = append(neighbours[e[0]], e[1])
		neighbours[e[1]] = append(neighbours[e[1]], e[0])
	}
	return values[:header], neighbours
}

// outline returns the highest degree of a tree, its number of leaves and its height from a vertex.
func outline(neighbours map[int64][]int64, root int64) (highest, leaves, height int) {
	var visit func(v, parent int64, depth int)
	visit = func(v, parent int64, depth int) {
		highest, height = max(highest, len(neighbours[v])), max(height, depth)
		if len(neighbours[v]) == 1 {
			leaves++
		}
		for _, child := range neighbours[v] {
			if child != parent {
				visit(child, v, depth+1)
			}
		}
	}
	visit(root, -1, 0)
	return highest, leaves, height
}

func TestPinnedTreeShapesHoldForEverySeed(t *testing.T) {
	source := formattest.Lines("line: [n in 1..100]", "tree: {name: g, vertices: n, root: 7}")
	for shape, want := range map[string][3]int{
		"path": {2, 2, 99}, "star": {99, 99, 1}, "binary": {3, 50, 6}, "caterpillar": {3, 50, 50}, "broom": {50, 50, 51}, "spider": {10, 10, 10},
	} {
		different := map[string]bool{}
		for seed := range uint64(10) {
			_, neighbours := pinnedGraph(t, source, 1, seed, "n=max shape(g)="+shape)
			highest, leaves, height := outline(neighbours, 7)
			if got := [3]int{highest, leaves, height}; got != want {
				t.Errorf("%s, seed %d: the highest degree, leaves and height are %v, want %v", shape, seed, got, want)
			}
			different[fmt.Sprint(neighbours)] = true
		}
		if len(different) < 10 {
			t.Errorf("%s: ten seeds give %d inputs", shape, len(different))
		}
	}
}

func TestEveryOfferedShapeCanBeMade(t *testing.T) {
	for _, item := range []string{
		"tree: {vertices: n}", "tree: {vertices: n, directed: true, ordered: true}", "tree: {vertices: n, form: parents, ordered: true}",
		"tree: {vertices: n, form: parents, root: any, marker: 0}", "tree: {vertices: n, form: lists}", "tree: {vertices: n, shape: binary}",
		"graph: {vertices: n, edges: m}", "graph: {vertices: n, edges: m, simple: true, connected: true}",
		"graph: {vertices: n, edges: m, acyclic: true}", "graph: {vertices: n, edges: m, directed: true, acyclic: true, reachable: {from: 1}}",
		"graph: {vertices: n, edges: m, directed: true, simple: true, reachable: {from: 1, to: n}}", "graph: {vertices: n, form: matrix}",
		"graph: {vertices: n, edges: m, directed: true, strongly_connected: true}", "graph: {vertices: n, edges: m, bipartite: true}",
	} {
		f := formattest.Parse(t, formattest.Lines("line: [n in 1..9, m in 0..72]", item))
		for i, option := range f.Shapes[0].Options {
			pins := formattest.Pins(t, "n=6", f.Shapes[0].Name+"="+option)
			_, err := generate.Input(t.Context(), f, generate.Options{Seed: uint64(i), Pins: pins})
			if err != nil {
				t.Errorf("%s: %v", item, err)
			}
		}
	}
}

// possibleEdgeCounts tries every simple graph on n vertices, and reports for each number of edges whether one is valid.
func possibleEdgeCounts(t *testing.T, source string, n int, directed bool) []bool {
	f := formattest.Parse(t, source)
	var pairs []string
	for u := 1; u <= n; u++ {
		for v := 1; v <= n; v++ {
			if u < v || directed && u > v {
				pairs = append(pairs, fmt.Sprintln(u, v))
			}
		}
	}
	possible := make([]bool, len(pairs)+1)
	for set := range uint(1) << len(pairs) {
		m := bits.OnesCount(set)
		if possible[m] {
			continue
		}
		input := fmt.Appendln(nil, n, m)
		for i, pair := range pairs {
			if set>>i&1 == 1 {
				input = append(input, pair...)
			}
		}
		possible[m] = formattest.Valid(f, input)
	}
	return possible
}

func TestAGraphIsFoundWheneverOneExists(t *testing.T) {
	for _, keys := range []string{
		"connected: true, degree: 0..3", "degree: 2", "degree: 1..2", "degree: 3..4", "acyclic: true, degree: 1..2", "bipartite: true",
		"bipartite: true, connected: true, degree: 1..2", "reachable: {from: 1, to: n}, degree: 0..1", "shape: complete",
		"directed: true, acyclic: true, connected: true", "directed: true, acyclic: true, reachable: {from: n}, out_degree: 0..2",
		"directed: true, acyclic: true, bipartite: true, out_degree: 0..2",
		"directed: true, strongly_connected: true", "directed: true, strongly_connected: true, bipartite: true",
		"directed: true, in_degree: 1..2, out_degree: 2", "directed: true, ordered: true, reachable: {to: n}, in_degree: 0..2",
		"directed: true, ordered: true, connected: true, reachable: {from: 2, to: n}", "directed: true, reachable: {to: 1}, degree: 0..3",
	} {
		source := formattest.Lines("line: [n in 2..5, m in 0..20]", "graph: {vertices: n, edges: m, simple: true, "+keys+"}")
		f := formattest.Parse(t, source)
		directed := strings.Contains(keys, "directed")
		for n := 2; n <= 4 || n == 5 && !directed; n++ {
			for m, possible := range possibleEdgeCounts(t, source, n, directed) {
				if !possible {
					continue
				}
				pins := formattest.Pins(t, fmt.Sprint("n=", n), fmt.Sprint("m=", m))
				_, err := generate.Input(t.Context(), f, generate.Options{Seed: uint64(m), Pins: pins})
				if err != nil {
					t.Errorf("%s: %v", keys, err)
				}
			}
		}
	}
}

func TestTightRulesGetAllTheirEdges(t *testing.T) {
	for keys, want := range map[string]int64{
		"simple: true, connected: true, degree: 0..3":                                       151,
		"simple: true, directed: true, acyclic: true, bipartite: true, out_degree: 0..2":    198,
		"simple: true, degree: 4":                                                           202,
		"simple: true, degree: 0..99":                                                       4999,
		"simple: true, connected: true, bipartite: true":                                    2550,
		"simple: true, bipartite: true, degree: 0..7":                                       350,
		"simple: true, directed: true, acyclic: true, connected: true":                      5050,
		"simple: true, directed: true, acyclic: true, out_degree: 0..2":                     199,
		"simple: true, directed: true, acyclic: true, degree: 0..3, reachable: {from: 9}":   151,
		"simple: true, directed: true, strongly_connected: true, in_degree: 2, degree: 4":   202,
		"directed: true, ordered: true, out_degree: 0..3, in_degree: 0..3, connected: true": 300,
	} {
		source := formattest.Lines("line: [n in 1..101, m in 0..10^5]", "graph: {vertices: n, edges: m, "+keys+"}")
		for seed := range uint64(2) {
			sizes, _ := pinnedGraph(t, source, 2, seed, "n=max m=max")
			if sizes[1] != want {
				t.Errorf("%s, seed %d: m is %d, want %d", keys, seed, sizes[1], want)
			}
		}
	}
}

func TestPinnedDegreesAreReached(t *testing.T) {
	source := formattest.Lines("line: [n in 1..200]", "tree: {name: g, vertices: n, degree: 0..50}")
	for pins, want := range map[string]int{"degree(g)=max": 50, "degree(g)=1..2": 2} {
		_, neighbours := pinnedGraph(t, source, 1, 1, "n=max "+pins)
		highest, _, _ := outline(neighbours, 1)
		if highest != want {
			t.Errorf("%s: the highest degree is %d, want %d", pins, highest, want)
		}
	}
}

func TestSparseGraphOfManyVertices(t *testing.T) {
	source := formattest.Lines("line: [n in 2..10^18, m in 1..9]", "graph: {vertices: n, edges: m, degree: 0..2, reachable: {from: 1, to: n}}")
	sizes, neighbours := pinnedGraph(t, source, 2, 1, "n=max")
	if len(neighbours[1]) == 0 || len(neighbours[sizes[0]]) == 0 {
		t.Errorf("an end of the route has no edge: %v", neighbours)
	}
}
