package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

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
	if found {
		return ofGroup
	}
	return own
}
