package syntax

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// WithShapes returns a copy of a format in which some things must have a shape, as "{g: path, a: ascending}" says.
// It records faults as Parse does.
func WithShapes(f *format.Format, shapes yamlnode.Node) *format.Format {
	source := format.Source{Block: f.Source.Block, Overrides: f.Source.Overrides, Shapes: map[string]yamlnode.Node{}}
	maps.Copy(source.Shapes, f.Source.Shapes)
	pairs := shapes.Pairs()
	for _, pair := range pairs {
		pair.Value.Word() // This records a fault unless the value is one word.
		source.Shapes[pair.Name] = pair.Value
	}
	if source.Block.Err() != nil || shapes.Err() != nil {
		return f
	}
	p := parse(source, nil, stringArraysOf(f))
	if err := source.Block.Err(); err != nil {
		blameShapes(shapes, diag.Findings(err))
		return f
	}
	known := lists.Unique(p.shapeable)
	for _, pair := range pairs {
		if !slices.Contains(known, pair.Name) {
			hint := cmp.Or(diag.Suggest(pair.Name, known), `give a tree, graph, string, grid or array that "name" in "input:"`)
			pair.Key.Reject(hint, "nothing named %s can have a shape", format.Quote(pair.Name))
		}
	}
	return p.format
}

// blameShapes records a fault at a group's shapes if they have caused one in the lines of the format.
func blameShapes(shapes yamlnode.Node, faults []diag.Finding) {
	for _, fault := range faults {
		isAtShape := slices.ContainsFunc(shapes.Pairs(), func(pair yamlnode.Pair) bool { return pair.Value.Pos() == fault.Pos })
		if !isAtShape {
			shapes.Reject("", "with these shapes, line %d cannot hold", fault.Pos.Line)
		}
	}
}

// stringArraysOf returns the names of the arrays whose elements are strings.
func stringArraysOf(f *format.Format) (names []string) {
	eachValue(f, func(v *format.Var, list format.Arrangement) {
		if list.Array != nil && v.Role == format.RoleLength {
			names = append(names, list.Array.Name)
		}
	})
	return names
}

// declareShape lets the pin of that name, such as "shape(g)", choose among some options.
func (t *symbolTable) declareShape(n yamlnode.Node, name string, options []string) *format.Shape {
	shape := &format.Shape{Name: name, Pos: n.Pos(), Options: options}
	t.format.Shapes = append(t.format.Shapes, shape)
	return shape
}

// requiredShape returns the shape that the thing of a name must have: the one that a group
// requires, or else the value of its own key "shape". The result need not be present.
func (p *parser) requiredShape(name string, own yamlnode.Node) yamlnode.Node {
	ofGroup, found := p.format.Source.Shapes[name]
	if found && slices.Contains(p.stringArrays, name) && format.OrderNamed(ofGroup.Text()) != format.Unsorted {
		return own // The order is that of the array, not that of the letters of each string.
	}
	p.shapeable = append(p.shapeable, name)
	if found {
		return ofGroup
	}
	return own
}
