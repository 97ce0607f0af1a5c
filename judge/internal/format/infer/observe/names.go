package observe

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Names is the strings that start the rows of a layout's first list, such as the names of some cities. Later strings
// may refer to them, as numbers refer to vertices.
type Names struct {
	// Column is the one that holds them, or nil if the layout has no list.
	Column *Column
	// current has those of the latest list.
	current map[string]bool
	// later has the columns that could still refer to them. Once it is empty, no name needs to be kept.
	later []*Column
}

// References says how the tokens of a later column relate to the Names.
type References struct {
	// Known counts the tokens that were among the names, up to the first that was not.
	Known int
	// SameAsBefore counts those of them that the field before had too.
	SameAsBefore int
}

func (n *Names) begin() {
	clear(n.current)
	n.later = slices.DeleteFunc(n.later, func(c *Column) bool { return c.References.Known < c.Count })
}

// add records the first fields of a row: a new name if its line holds the names, and otherwise references.
func (n *Names) add(line *Line, row *layout.Row) {
	const mostNames = 200_000
	var token, before []byte
	rest := row.Text
	for _, column := range line.Fields[:line.Layout.Before] {
		before = token
		token, rest = layout.NextToken(rest)
		switch {
		case column.Integers.Count == column.Count:
		case column == n.Column && len(n.current) < mostNames:
			n.current[string(token)] = true
		case column != n.Column && column.References.Known == column.Count-1 && n.current[string(token)]:
			column.References.Known++
			if string(before) == string(token) {
				column.References.SameAsBefore++
			}
		}
	}
}

// RefersToNames reports whether every token of the column was among the Names.
func (c *Column) RefersToNames() bool { return c.Count > 0 && c.References.Known == c.Count }
