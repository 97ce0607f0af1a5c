package syntax_test

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestFaultsOfTreesAndGraphs(t *testing.T) {
	for item, want := range map[string]string{
		"graph: {vertices: n}":                                                  `the key "edges" is needed`,
		"graph: {name: a b, vertices: n, edges: m}":                             `"a b" cannot be a name`,
		"tree: {vertices: n, shape: paht}":                                      `did you mean "path"?`,
		"tree: {vertices: n, shape: cycle}":                                     "the shape that a tree must have is one of path, ordered-path, star",
		"graph: {vertices: n, edges: m, acyclic: true, shape: cycle}":           "rule out the shape cycle",
		"graph: {vertices: 4, edges: 5, shape: complete}":                       "such a graph cannot have so few edges",
		"graph: {vertices: 4, edges: 5, degree: 0..2}":                          "such a graph cannot have so many edges",
		"graph: {vertices: n, edges: m, in_degree: 1}":                          `"in_degree" does not apply without "directed: true"`,
		"tree: {vertices: n, directed: true, out_degree: 1..2}":                 "some vertex has the out_degree 0",
		"graph: {vertices: n, edges: m, reachable: 1}":                          `"reachable" needs "from", "to" or both`,
		"graph: {vertices: n, edges: m, reachable: {form: 1}}":                  `did you mean "from"?`,
		"graph: {vertices: n, edges: m, reachable: {from: 0}}":                  "the first vertex is 1",
		"graph: {vertices: n, edges: m, reachable: {to: 10}}":                   "there are never so many vertices",
		"graph: {vertices: n, edges: m, strongly_connected: true}":              "only a directed graph with cycles",
		"graph: {vertices: n, edges: m, bipartite: true, loops: true}":          `rule out "loops"`,
		"graph: {vertices: n, form: list}":                                      `did you mean "lists"?`,
		"graph: {vertices: n, form: parents}":                                   "only a tree has parents",
		"tree: {vertices: n, degree: 3}":                                        "some vertex has at most one edge",
		"tree: {vertices: n, marker: 0}":                                        `"marker" does not apply without "form: parents"`,
		"tree: {vertices: n, form: parents, root: any}":                         `a "marker" is needed`,
		"tree: {vertices: n, form: parents, first: 0, marker: 0}":               "a number below the first vertex, which is 0",
		"tree: {vertices: n, form: parents, root: 2, ordered: true}":            "the root is the first vertex",
		"tree: {vertices: n, form: parents, per_line: false, weights: 1}":       "each parent has a line of its own",
		"tree: {vertices: n, form: lists, with: [c in 0..1]}":                   `which can hold only "weights"`,
		"graph: {vertices: n, form: lists, weights: A|B}":                       "weights are numbers",
		"graph: {name: a b, vertices: n, form: lists}":                          `"a b" cannot be a name`,
		"tree: {vertices: n, form: parents, assert: n > 1}":                     `"assert" does not apply without "form: edges"`,
		"state: {S: set}\n- tree: {vertices: n, form: parents, with: [c in S]}": "only in a list of edges can a value be taken from a set",
		"state: {k: 3}\n- tree: {vertices: k, then: k += 1}":                    "the rules of this tree use k",
		"graph: {vertices: n, edges: m, reachable: {to: t}}\n- line: t in 1..n": "t is read after the graph",
		"tree: {vertices: n, root: r+1}\n- line: r in 0..n-1":                   "r is read after the tree",
		"graph: {vertices: n, form: matrix, chars: abc}":                        `"chars" is two characters`,
		"graph: {vertices: n, form: matrix, weights: 0..9}":                     "0 would stand both for an edge and for no edge",
		"graph: {vertices: n, form: matrix, weights: 1}\n- assert: sum(w)>1":    "cannot be used in expressions",
	} {
		_, err := formattest.TryParse(formattest.Lines("line: [n m in 1..9]", item))
		got := formattest.FirstFault(err)
		if !strings.HasPrefix(got, "f.yaml:") || !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", item, got, want)
		}
	}
}
