package generate

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
)

// source is the elements of a set, or the cells of a grid, among which a value must be chosen.
type source struct {
	parts      []*format.Expr // of the element that is looked up
	size       int
	at         func(i int) []format.ElementPart // returns the parts of element i
	unordered  bool
	isOptional bool // a value from elsewhere will do too
}

// pickedMember is the element from which a variable was last drawn. The later parts of a tuple come from the same one.
type pickedMember struct {
	by    *format.Var
	parts []format.ElementPart
}

// requiredSource returns what the value must be taken from, or nil.
func (g *guidedDraw) requiredSource() *source {
	for _, lookup := range g.lookups {
		var s *source
		switch {
		case lookup.Test.Op == format.OpSameText:
			s = g.cellSource(lookup)
		case lookup.Holds:
			s = g.setSource(lookup.Test)
		}
		if s != nil {
			return s
		}
	}
	return nil
}

// suggestedSource returns a set in which the value need not be, but now and then should, or nil.
func (g *guidedDraw) suggestedSource() *source {
	for _, test := range g.v.Guide.Suggested {
		if s := g.setSource(test); s != nil && s.size > 0 {
			s.isOptional = true
			return s
		}
	}
	return nil
}

// setSource returns the elements of the set of a test, or nil if the variable is not a part of what the test looks for.
func (g *guidedDraw) setSource(test *format.Expr) *source {
	element := test.Args[0]
	if placeAmong(element.Parts(), g.v) < 0 {
		return nil
	}
	members := g.Members(test.Set)
	parts := element.Parts()
	at := func(i int) []format.ElementPart { return members.At(i, parts) }
	return &source{parts: parts, size: members.Len(), at: at, unordered: element.Op == format.OpEdge}
}

// cellSource returns the cells that pass a test such as g[r][c] == ".", or nil if the test is of another form.
func (g *guidedDraw) cellSource(lookup solve.Lookup) *source {
	cell, char := lookup.Test.Args[0], lookup.Test.Args[1]
	if char.Op == format.OpCell {
		cell, char = char, cell
	}
	if cell.Op != format.OpCell || char.Op != format.OpText || cell.Table.Matrix != nil || cell.Var.Slot > g.v.Slot {
		return nil
	}
	bothVariables := cell.Args[0].Op == format.OpVar && cell.Args[1].Op == format.OpVar && cell.Args[0] != cell.Args[1]
	if !bothVariables || placeAmong(cell.Args, g.v) < 0 {
		return nil
	}
	cells := g.CellsWith(cell.Table, char.Text, lookup.Holds)
	at := func(i int) []format.ElementPart {
		return []format.ElementPart{{Number: bigint.Of(cells[i].Row)}, {Number: bigint.Of(cells[i].Col)}}
	}
	return &source{parts: cell.Args, size: len(cells), at: at}
}

// placeAmong returns which of some expressions is the value of a variable, or -1.
func placeAmong(parts []*format.Expr, v *format.Var) int {
	return slices.IndexFunc(parts, func(part *format.Expr) bool {
		return part.Var == v && (part.Op == format.OpVar || part.Op == format.OpVarText)
	})
}

// fromSource takes the value from one of the elements of a source: from the one that an earlier part
// came from, or else from the first that suits, starting where the style of the list says.
func (g *guidedDraw) fromSource(s *source) (x bigint.Int, ok bool) {
	const randomTries = 24 // random elements to try before going through them all
	if g.continuesElement(s) {
		x, ok = g.fromParts(s, g.picked.parts)
		if ok {
			return x, true
		}
	}
	if len(s.parts) == 1 && g.lo.Equal(g.hi) && g.v.Role != format.RoleLength {
		return g.lo, g.allows(g.lo)
	}
	isQuick := g.hasAlternative || g.repairing || g.pinGivesWay(g.v) || s.isOptional
	i := g.firstToTry(s.size)
	for range min(randomTries, 2*s.size) {
		x, ok = g.fromElement(s, s.at(i))
		if ok {
			return x, true
		}
		i = g.random.Below(s.size)
		if g.free.of == g.v && len(g.free.values) > 0 {
			break
		}
	}
	if isQuick && s.size > randomTries {
		return x, false
	}
	return g.fromAnyElement(s)
}

// fromAnyElement goes through a whole source, in which few elements may suit. If they are single
// numbers it lists those that do, since the next lines are likely to need them too.
func (g *guidedDraw) fromAnyElement(s *source) (x bigint.Int, ok bool) {
	if len(s.parts) == 1 && g.v.Role == format.RoleValue {
		x, ok = g.fromListedFree()
		if ok {
			return x, true
		}
		return g.byListing(s.size, func(i int) bigint.Int { return s.at(i)[0].Number })
	}
	start := g.random.Below(s.size)
	for i := range s.size {
		g.searchSteps++
		x, ok = g.fromElement(s, s.at((start+i)%s.size))
		if ok {
			return x, true
		}
	}
	return x, false
}

// continuesElement reports whether an earlier part of the same element was taken from a source.
func (g *guidedDraw) continuesElement(s *source) bool {
	earlier := g.picked
	return earlier.by != nil && earlier.by.Slot < g.v.Slot && placeAmong(s.parts, earlier.by) >= 0 && len(earlier.parts) == len(s.parts)
}

// firstToTry returns the place of an element: mostly a random one, and in some lists the newest or the first.
func (g *guidedDraw) firstToTry(size int) int {
	style := g.style(g.v, 0) % 8
	switch {
	case g.retries > 0:
	case style == 0 || g.repairing:
		return size - 1
	case style == 1:
		return 0
	}
	return g.random.Below(size)
}

// fromElement takes the value from an element. The ends of an edge may come either way round.
func (g *guidedDraw) fromElement(s *source, parts []format.ElementPart) (x bigint.Int, ok bool) {
	if !s.unordered {
		return g.fromParts(s, parts)
	}
	if g.random.OneIn(2) {
		slices.Reverse(parts)
	}
	x, ok = g.fromParts(s, parts)
	if ok {
		return x, true
	}
	slices.Reverse(parts)
	return g.fromParts(s, parts)
}

// fromParts takes the value from its place among the parts of an element, if the conditions allow that.
func (g *guidedDraw) fromParts(s *source, parts []format.ElementPart) (x bigint.Int, ok bool) {
	place := placeAmong(s.parts, g.v)
	part := parts[place]
	isString := s.parts[place].Op == format.OpVarText && g.v.Role == format.RoleLength
	switch {
	case isString:
		x = bigint.Of(len(part.Text))
	case g.v.Role == format.RoleOption:
		x = bigint.Of(slices.Index(g.v.Options, part.Text))
	default:
		x = part.Number
	}
	if !g.allowsExactly(x) {
		return x, false
	}
	g.picked = pickedMember{by: g.v, parts: parts}
	if isString {
		g.pickedText = &format.Node{Text: part.Text, Value: x}
	}
	return x, true
}

// modelOfString returns the model for the string whose length has just been drawn: the element of a set that it was drawn from, if any.
func (d *drawer) modelOfString(model *format.Node) *format.Node {
	picked := d.pickedText
	d.pickedText = nil
	return cmp.Or(picked, model)
}
