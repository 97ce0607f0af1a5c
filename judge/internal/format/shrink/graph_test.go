package shrink_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/shrink"
)

// The program fails on one vertex's value in a large graph, so the shrinker must keep that vertex and remove the rest.
func TestGraphsShrinkToAFewVerticesUnderTheirRules(t *testing.T) {
	const sparse = "n=400 m=550"
	for _, tc := range []struct {
		item, pins string
		most       int64
	}{
		{"tree: {vertices: n, shape: binary}", "n=400", 2},
		{"tree: {vertices: n, root: 1, shape: path}", "n=400", 2},
		{"tree: {vertices: n, shape: caterpillar}", "n=400", 2},
		{"tree: {vertices: n, shape: ordered-path}", "n=400", 2},
		{"tree: {vertices: n, form: parents}", "n=400 shape(tree)=random", 2},
		{"tree: {vertices: n, form: parents, ordered: true, out_degree: 0..2, weights: 1..9}", "n=400", 2},
		{"tree: {vertices: n, form: parents, root: any, marker: 0, with: [c in 0..1]}", "n=400", 2},
		{"tree: {vertices: n, form: lists, root: 1}", "n=400", 2},
		{"graph: {vertices: n, edges: m, shape: cycle}", "n=400", 3},
		{"graph: {vertices: n, edges: m, shape: complete}", "n=30", 2},
		{"graph: {vertices: n, edges: m, connected: true, simple: true, degree: 0..3}", sparse, 2},
		{"graph: {vertices: n, edges: m, connected: true, simple: true, degree: 3}", "n=400", 6},
		{"graph: {vertices: n, edges: m, directed: true, in_degree: 1, out_degree: 1}", "n=400", 2},
		{"graph: {vertices: n, edges: m, connected: true, bipartite: true}", sparse, 2},
		{"graph: {vertices: n, edges: m, directed: true, acyclic: true, reachable: {from: 1}}", sparse, 2},
		{"graph: {vertices: n, edges: m, directed: true, ordered: true, reachable: {to: n}}", sparse, 2},
		{"graph: {vertices: n, edges: m, directed: true, reachable: {from: 1, to: n}}", sparse, 3},
		{"graph: {vertices: n, edges: m, directed: true, simple: true, strongly_connected: true}", sparse, 2},
		{"graph: {vertices: n, edges: 0..1000, form: lists, connected: true, weights: 1..9}", "n=400", 2},
		{"graph: {vertices: n, form: matrix, chars: '01', connected: true}", "n=60", 2},
	} {
		f := formattest.Parse(t, formattest.Lines("line: [n in 2..400, m in 1..600]", tc.item, "array: {name: a, length: n, values: -1..0}"))
		input := formattest.Generate(t, f, generate.Options{Seed: 3}, strings.Fields(tc.pins+" a=0")...)
		at := len(input) - len(" 0")*17
		input = append(input[:at:at], append([]byte("-1"), input[at+1:]...)...)
		p := &probe{t: t, format: f, fails: func(input []byte) bool { return bytes.Contains(input, []byte("-1")) }}
		got, err := shrink.Input(t.Context(), f, input, p.oracle)
		formattest.Must(t, err)
		if formattest.Integers(got)[0] > tc.most || p.calls > 150 {
			t.Errorf("%s: %d calls leave %.60q", tc.item, p.calls, got)
		}
	}
}

func TestGraphShrinksWithTheLinesThatNameItsEdges(t *testing.T) {
	f := formattest.Parse(t, formattest.Lines(
		"line: [n in 2..50, m in 1..80, q in 1..m]",
		"state: {E: set}",
		`graph: {vertices: n, edges: m, simple: true, then: "add edge(u, v) to E"}`,
		`repeat: {count: q, line: [a b in 1..n], assert: "edge(a, b) in E", then: "remove edge(a, b) from E"}`,
	))
	input := formattest.Generate(t, f, generate.Options{Seed: 3}, "n=max", "m=max", "q=40")
	p := &probe{t: t, format: f, fails: func(input []byte) bool { return formattest.Integers(input)[2] >= 2 }}
	got, err := shrink.Input(t.Context(), f, input, p.oracle)
	formattest.Must(t, err)
	if !bytes.HasPrefix(got, []byte("3 2 2\n")) {
		t.Errorf("%d calls leave %.60q", p.calls, got)
	}
}
