package edit_test

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

func TestRemove(t *testing.T) {
	indexed := formattest.Lines("line: n in 1..9", "array: {length: n, values: 0..99}", "line: p in 1..n")
	parents := formattest.Lines("line: n in 1..9", "array: {length: n-1, values: 1..i}")
	tree := formattest.Lines("line: n in 1..9", "tree: {vertices: n}")
	anyGraph := formattest.Lines("line: [n in 1..9, m in 0..9]", "graph: {vertices: n, edges: m, simple: true}")
	for _, tc := range []struct {
		name, format, input string
		how                 edit.Removal
		want                string
	}{
		{"an index follows its element", indexed, "4\n10 20 30 40\n3\n", edit.Renumber, "3\n10 30 40\n2\n"},
		{"an index is left alone", indexed, "4\n10 20 30 40\n3\n", edit.Drop, "3\n10 30 40\n3\n"},
		{"the sum is kept", indexed, "4\n10 20 30 40\n1\n", edit.Merge, "3\n30 30 40\n1\n"},
		{"parents start at the second vertex", parents, "4\n1 2 3\n", edit.Renumber, "3\n1 2\n"},
		{"a tree stays a tree", tree, "4\n1 2\n2 3\n2 4\n", edit.Renumber, "3\n1 2\n1 3\n"},
		{"contraction leaves no parallel edge", anyGraph, "3 3\n1 2\n2 3\n1 3\n", edit.Renumber, "2 1\n1 2\n"},
		{"a vertex takes its edges along", anyGraph, "4 3\n1 2\n2 3\n3 4\n", edit.Drop, "3 1\n2 3\n"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d, err := edit.Open(t.Context(), formattest.Parse(t, tc.format), []byte(tc.input))
			formattest.Must(t, err)
			// The second time shows that writing the draft has reverted the first.
			for range 2 {
				d.Remove(d.Axes[0], 1, 2, tc.how)
				got := generate.FromDraft(d, 0)
				if string(got) != tc.want {
					t.Errorf("got %q, want %q", got, tc.want)
				}
			}
		})
	}
}
