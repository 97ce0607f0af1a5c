package generate_test

import (
	"fmt"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestSizesFollowTheShapeAndTheRulesOfAGraph(t *testing.T) {
	const roads, simple = "n in 1..300, m in 0..1000", "simple: true, connected: true"
	for _, tc := range []struct{ sizes, keys, pins, want string }{
		{roads, simple, "n=max shape(g)=path", "[300 299]"},
		{roads, simple, "n=max m=max shape(g)=path", "[300 1000]"},
		{roads, simple, "n=max shape(g)=cycle", "[300 300]"},
		{roads, simple, "n=max shape(g)=complete", "[45 990]"},
		{roads, simple, "m=45 shape(g)=complete", "[10 45]"},
		{roads, simple, "n=100 shape(g)=grid", "[100 180]"},
		{roads, simple, "n=10 m=max shape(g)=bipartite", "[10 25]"},
		{roads, "simple: true", "n=10 m=max shape(g)=disconnected", "[10 36]"},
		{roads, simple + ", degree: 0..5", "n=max shape(g)=star", "[6 5]"},
		{roads, simple + ", degree: 0..5", "n=max degree(g)=4", "[300 600]"},
		{"n in 1..301, m in 0..1000", simple + ", degree: 3", "n=max", "[300 450]"},
		{"n in 1..10^9, m in 0..100", simple, "n=max", "[101 100]"},
		{"n in 1..10^9, m in 0..100", "simple: true", "n=max shape(g)=star", "[101 100]"},
		{"n in 1..10^9, m in 0..10^9", simple + ", degree: 0..2, acyclic: true", "m=777", "[778 777]"},
		{"n in 3..50, m in n..2*n", simple, "n=max shape(g)=star", "[50 50]"},
		{"n in 1..10^6, m in n-1..min(n*(n-1)/2, 1000)", simple, "m=45 shape(g)=complete", "[10 45]"},
		{"n in 1..10^6, m in n-1..min(n*(n-1)/2, 1000)", simple, "n=max", "[1001 1000]"},
		{"m in 0..1000, n in 1..300", simple, "n=max shape(g)=path", "[299 300]"},
		{"m in 0..10^6, n in 1..300", simple, "n=20 m=max", "[190 20]"},
	} {
		source := formattest.Lines("line: ["+tc.sizes+"]", "graph: {name: g, vertices: n, edges: m, "+tc.keys+"}")
		for seed := range uint64(3) {
			sizes, _ := pinnedGraph(t, source, 2, seed, tc.pins)
			if fmt.Sprint(sizes) != tc.want {
				t.Errorf("%s with %s, seed %d: got %v, want %s", tc.keys, tc.pins, seed, sizes, tc.want)
			}
		}
	}
}
