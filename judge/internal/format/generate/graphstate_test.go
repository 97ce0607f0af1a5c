package generate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestEdgesAndPointsUseTheRunningState(t *testing.T) {
	const start = "line: [n in 3..30, m in 2..40]\n- state: {S: set, total: 0}\n- "
	const labels = "line: [a in 1..10^9]\n  then: add a to S\n- "
	for _, tc := range []struct{ items, good, bad, fault string }{
		{
			`graph: {vertices: n, edges: m, simple: true, then: "add edge(u, v) to S"}
- repeat: {count: m, line: [a b in 1..n], assert: "edge(a, b) in S", then: "remove edge(a, b) from S"}`,
			"3 2\n1 2\n2 3\n3 2\n1 2\n", "3 2\n1 2\n2 3\n3 2\n1 3\n", "5:3: edge(a, b) in S does not hold",
		},
		{
			"tree: {vertices: n, weights: 1..1000, assert: total + w <= 100, then: total += w}",
			"3 2\n1 2 50\n2 3 50\n", "3 2\n1 2 50\n2 3 51\n", "3:5: total + w <= 100 does not hold",
		},
		{labels + "tree: {vertices: n, with: [c in S]}", "3 2\n7\n1 2 7\n2 3 7\n", "3 2\n7\n1 2 8\n2 3 7\n", "3:5: "},
		{labels + "points: {count: m, coordinates: 0..9, with: [c in S]}", "3 2\n7\n1 2 7\n2 3 7\n", "3 2\n7\n1 2 8\n2 3 7\n", "3:5: "},
		{
			"polygon: {vertices: n, coordinates: 0..99, then: add x to S}\n- line: [a in S]",
			"3 2\n0 0\n5 0\n0 5\n5\n", "3 2\n0 0\n5 0\n0 5\n4\n", "5:1: ",
		},
	} {
		f := formattest.Parse(t, formattest.Lines(start+tc.items))
		formattest.Must(t, formattest.Check(f, tc.good))
		got := fmt.Sprint(formattest.Check(f, tc.bad))
		if !strings.Contains(got, tc.fault) {
			t.Errorf("%s\n got %s\nwant %s", tc.items, got, tc.fault)
		}
		for seed := range uint64(5) {
			formattest.Generate(t, f, generate.Options{Seed: seed}, "n=max", "m=max")
		}
	}
}
