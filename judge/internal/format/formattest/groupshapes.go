package formattest

import (
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// GroupShape is an entry of a format that follows the line "n", and the shape that a group requires of its list a.
// The values of a are those at First, First+Step and so on among the integers of an input.
type GroupShape struct {
	Entry, Shape string
	First, Step  int
}

// GroupShapes returns each way in which a group can require an order of a list.
func GroupShapes() []GroupShape {
	return []GroupShape{
		{"array: {name: a, length: n, values: 1..9}", "ascending", 1, 1},
		{"array: {name: a, length: n, values: 1..9}", "equal", 1, 1},
		{"array: {name: a, length: n, values: 1..i}", "ascending", 1, 1},
		{"array: {name: a, length: n, values: 1..i}", "path", 1, 1},
		{"array: {name: a, length: n, values: 1..i}", "star", 1, 1},
		{"matrix: {name: a, rows: n, cols: 2, values: 1..9}", "descending", 1, 1},
		{"repeat: {count: n, line: [x a in 1..9]}", "descending", 2, 2},
		{"repeat: {count: n, line: [x a in 1..9]}", "equal", 2, 2},
		{"repeat: {count: n, line: [x in 1..9, a in x..9]}", "ascending", 2, 2},
		{"repeat: {count: n, line: [x a in 1..9], sorted: x}", "descending", 2, 2},
		{"tree: {vertices: n, with: [a in 1..9]}", "equal", 3, 3},
	}
}

// Whole returns the format without the shape.
func (g GroupShape) Whole(t testing.TB) *format.Format {
	t.Helper()
	return Parse(t, Lines("line: [n in 2..60]", g.Entry))
}

// TryParse returns the format with the shape, which is read from the file group.yaml.
func (g GroupShape) TryParse(t testing.TB) (*format.Format, error) {
	t.Helper()
	n, err := yamlnode.Parse("group.yaml", []byte("a: "+g.Shape))
	Must(t, err)
	f := syntax.WithShapes(g.Whole(t), n)
	return f, n.Err()
}

// Parse is TryParse for a shape that must suit the format.
func (g GroupShape) Parse(t testing.TB) *format.Format {
	t.Helper()
	f, err := g.TryParse(t)
	Must(t, err)
	return f
}
