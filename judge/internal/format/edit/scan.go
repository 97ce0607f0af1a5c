package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// scanBlock indexes the nodes of some items. Like the other scan methods, it walks the format and the tree together.
func (d *Draft) scanBlock(items []format.Item, n *format.Node) {
	for i, item := range items {
		d.Poller.Step()
		child := n.Children[i]
		switch item := item.(type) {
		case *format.Line:
			for j, field := range item.Fields {
				d.scanField(field, child.Children[j])
			}
		case *format.Grid:
			d.Texts = append(d.Texts, Text{Node: child, Alphabet: &item.Alphabet, Grid: item})
			d.attach(item.Rows, List{Node: child, shape: shapeRows})
			d.attach(item.Cols, List{Node: child, shape: shapeCols})
		case *format.Adjacency:
			d.scanAdjacency(item, child)
		case *format.Repeat:
			d.scanRepeat(item, child)
		case *format.Choice:
			d.scanBlock(item.Kinds[child.Value.Int64()], child.Children[0])
		}
	}
}

func (d *Draft) scanRepeat(r *format.Repeat, n *format.Node) {
	l := List{Node: n, Repeat: r}
	d.Lists = append(d.Lists, l)
	if r.Count == nil {
		d.Axes = append(d.Axes, &Axis{Lists: []List{l}})
	}
	switch {
	case r.Graph != nil:
		d.scanGraph(l)
	case r.Count != nil:
		d.attach(r.Count, l)
	}
	for _, child := range n.Children {
		d.Poller.Step()
		d.scanBlock(r.Body, child)
	}
}

// scanAdjacency indexes the edges, and the values on the line of a marked root.
func (d *Draft) scanAdjacency(a *format.Adjacency, n *format.Node) {
	d.scanRepeat(a.Edges, n.Children[0])
	for _, row := range n.Children[1].Children {
		d.scanBlock(a.Edges.Body, row)
	}
}

// scanGraph ties a list of edges to the axis of its vertices, and to that of its edges if they have a count of their own.
func (d *Draft) scanGraph(l List) {
	vertices := d.axesOf(l.Repeat.Graph.Vertices)
	var edges []*Axis
	if l.Repeat.Count != nil {
		edges = d.axesOf(l.Repeat.Count)
	}
	if len(edges) == 1 && !slices.Contains(vertices, edges[0]) {
		l.EdgeCount = edges[0].Size
		d.attach(l.Repeat.Count, l)
	}
	for _, a := range vertices {
		a.Graphs = append(a.Graphs, l)
	}
}

// axesOf returns the axes of the variables that a size depends on.
func (d *Draft) axesOf(size *format.Expr) (axes []*Axis) {
	for _, v := range size.Vars() {
		if a := d.latestAxis[v.Slot]; a != nil {
			axes = append(axes, a)
		}
	}
	return axes
}

// attach adds a list to the axes that its size depends on.
func (d *Draft) attach(size *format.Expr, l List) {
	for _, a := range d.axesOf(size) {
		a.Lists = append(a.Lists, l)
	}
}

// addAxis records the axis of the latest value of a variable.
func (d *Draft) addAxis(v *format.Var, a *Axis) {
	d.Axes = append(d.Axes, a)
	d.latestAxis[v.Slot] = a
}

func (d *Draft) scanField(field format.Field, n *format.Node) {
	switch field := field.(type) {
	case *format.Array:
		d.scanArray(field, n)
	case format.Atom:
		v := field.Variable()
		d.scanAtom(field, n, true)
		if v.Role == format.RoleValue && v.Places == 0 && v.IsLimit && n.Value.IsInt64() {
			d.addAxis(v, &Axis{Size: n})
		}
	}
}

func (d *Draft) scanArray(a *format.Array, n *format.Node) {
	_, isNumber := a.Element.(*format.Number)
	l := List{Node: n, shape: shapeCols, numeric: isNumber && a.Rows == nil && !a.Permutation}
	d.Lists = append(d.Lists, l)
	d.attach(a.Length, l)
	if a.Rows != nil {
		d.attach(a.Rows, List{Node: n, shape: shapeRows})
	}
	for _, child := range n.Children {
		d.Poller.Step()
		d.scanAtom(a.Element, child, !a.Permutation)
	}
	// Elements bounded by their own place, as parents in a tree are, point into the array itself.
	v, plus := a.Element.Variable().Max.Linear()
	if v != nil && v == a.Index {
		for _, along := range d.axesOf(a.Length) {
			for _, child := range n.Children {
				d.Poller.Step()
				along.pointers = append(along.pointers, pointer{child, plus + 1})
			}
		}
	}
}

// scanAtom indexes one value. If mayPoint is set, a number whose maximum is a size is taken for a pointer into its axis.
func (d *Draft) scanAtom(a format.Atom, n *format.Node, mayPoint bool) {
	v := a.Variable()
	if s, ok := a.(*format.String); ok {
		d.Texts = append(d.Texts, Text{Node: n, Alphabet: &s.Alphabet, String: s})
		chars := List{Node: n, shape: shapeCols}
		if v.Fixed() {
			d.attach(v.Min, chars)
		} else {
			d.addAxis(v, &Axis{Lists: []List{chars}})
		}
		return
	}
	d.Columns[v.Slot].Cells = append(d.Columns[v.Slot].Cells, n)
	size, plus := v.Max.Linear()
	if !mayPoint || v.Role != format.RoleValue || size == nil {
		return
	}
	if axis := d.latestAxis[size.Slot]; axis != nil {
		axis.pointers = append(axis.pointers, pointer{n, plus + 1})
	}
}
