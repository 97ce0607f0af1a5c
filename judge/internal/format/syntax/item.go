package syntax

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// items reads the value of "lines:".
func (p *parser) items(n yamlnode.Node) []format.Item {
	if p.depth > maxDepth {
		p.reject(n, "", "lines are nested at most %d deep", maxDepth)
		return nil
	}
	var items []format.Item
	var declared []int // how many variables there are after each item
	for _, entry := range n.List() {
		if !p.countPart(entry) {
			break
		}
		ended := p.ended
		item := p.item(entry)
		at := len(items)
		known := len(p.format.Vars)
		if assert, ok := item.(*format.Assert); ok {
			// An assert moves up to where its values are known. Its message then points at their
			// line, and the generator does not make the later lines only to discard them.
			last := format.LastSlot(assert.Condition)
			for at > 1 && declared[at-2] > last && !format.IsAssert(items[at-1]) {
				at--
				known = declared[at-1]
			}
		} else if ended {
			p.reject(entry, "", `nothing can follow "until: eof"`)
		}
		if item != nil {
			items = slices.Insert(items, at, item)
			declared = slices.Insert(declared, at, known)
		}
	}
	hasLine := slices.ContainsFunc(items, func(item format.Item) bool { return !format.IsAssert(item) })
	if !p.failed && !hasLine {
		p.reject(n, `as in "- line: [n in 1..100]"`, "at least one line is needed")
	}
	return items
}

// item reads one entry of "lines:". It may return nil after a fault.
func (p *parser) item(entry yamlnode.Node) format.Item {
	if !entry.IsMapping() {
		kinds := yamlnode.Values(yamlnode.Decode[itemKeys](yamlnode.Node{}))
		p.reject(entry, `as in "- line: [n in 1..100]"`, "each entry starts with its kind: %s", keyNames(kinds))
		return nil
	}
	keys, _ := decode[itemKeys](p, entry)
	n := oneOf(p, entry, keys, yamlnode.Values(keys)...)
	switch n {
	case keys.Line:
		return p.line(n)
	case keys.Text:
		return lineOf(p.literal(n, n.Text()))
	case keys.Assert:
		return p.assert(n)
	case keys.Choice:
		return p.choice(n)
	case keys.String:
		return itemFrom(p, n, func(k stringKeys) format.Item { return lineOf(p.declaredString(n, k)) })
	case keys.Array:
		return itemFrom(p, n, func(k arrayKeys) format.Item { return lineOf(p.array(n, k)) })
	case keys.Matrix:
		return itemFrom(p, n, func(k matrixKeys) format.Item { return lineOf(p.matrix(n, k)) })
	case keys.Grid:
		return itemFrom(p, n, func(k gridKeys) format.Item { return p.grid(n, k) })
	case keys.Repeat:
		return itemFrom(p, n, func(k repeatKeys) format.Item { return p.repeat(n, k) })
	case keys.Tree:
		return itemFrom(p, n, func(k treeKeys) format.Item { return p.tree(n, k) })
	case keys.Points:
		return itemFrom(p, n, func(k pointsKeys) format.Item { return p.points(n, k) })
	case keys.Polygon:
		return itemFrom(p, n, func(k polygonKeys) format.Item { return p.polygon(n, k) })
	case keys.Graph:
		return itemFrom(p, n, func(k graphKeys) format.Item { return p.graph(n, k) })
	}
	return nil
}

// itemFrom decodes the mapping n and reads an item from it. It returns nil if a required key is missing.
func itemFrom[K any](p *parser, n yamlnode.Node, read func(keys K) format.Item) format.Item {
	keys, ok := decode[K](p, n)
	if !ok {
		return nil
	}
	return read(keys)
}

func (p *parser) assert(n yamlnode.Node) *format.Assert {
	condition := p.expr(n, n.Word(), format.TypeCondition)
	p.requireAtMost(n, format.Integer(1), condition, "%s can never hold", format.Quote(condition.Source))
	return &format.Assert{Pos: n.Pos(), Condition: condition}
}

func lineOf(field format.Field) *format.Line { return &format.Line{Fields: []format.Field{field}} }
