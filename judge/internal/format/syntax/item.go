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
	var list itemList
	for _, entry := range n.List() {
		if !p.countPart(entry) {
			break
		}
		ended := p.ended
		declared := len(p.format.Vars)
		for _, item := range p.entry(entry) {
			// The updates that prepare a repeat come before its values.
			if format.HasText(item) {
				declared = len(p.format.Vars)
			}
			if ended && format.HasText(item) {
				p.reject(entry, "", `nothing can follow "until: eof"`)
			}
			list.add(item, declared)
		}
	}
	if !p.failed && !slices.ContainsFunc(list.items, format.HasText) {
		p.reject(n, `as in "- line: [n in 1..100]"`, "at least one line is needed")
	}
	return list.items
}

// itemList collects the items of "lines:".
type itemList struct {
	items    []format.Item
	declared []int // how many variables there are after the latest text, at each item
}

// add appends an item, after which there are that many variables.
func (l *itemList) add(item format.Item, declared int) {
	at := len(l.items)
	if assert, ok := item.(*format.Assert); ok {
		// An assert moves up to where its values are known. Its message then points at their
		// line, and the generator does not make the later lines only to discard them.
		last := format.LastSlot(assert.Condition)
		for at > 1 && l.declared[at-2] > last && format.HasText(l.items[at-1]) {
			at--
			declared = l.declared[at-1]
		}
	}
	l.items = slices.Insert(l.items, at, item)
	l.declared = slices.Insert(l.declared, at, declared)
}

// entry reads one entry of "lines:": its lines or its state, and the conditions and updates beside them.
func (p *parser) entry(n yamlnode.Node) []format.Item {
	if !n.IsMapping() {
		kinds := yamlnode.Values(yamlnode.Decode[itemKeys](yamlnode.Node{}))
		p.reject(n, `as in "- line: [n in 1..100]"`, "each entry starts with its kind: %s", keyNames(kinds))
		return nil
	}
	keys, _ := decode[itemKeys](p, n)
	kinds := slices.DeleteFunc(yamlnode.Values(keys), func(key yamlnode.Node) bool { return key == keys.Assert || key == keys.Then })
	onlyRules := len(present(kinds)) == 0 && (keys.Assert.Present() || keys.Then.Present())
	if onlyRules {
		return p.stateRules(keys.stateKeys)
	}
	var items []format.Item
	switch kind := oneOf(p, n, keys, kinds...); kind {
	case keys.State:
		items = p.declareState(kind)
	case keys.Repeat:
		inner, ok := decode[repeatKeys](p, kind)
		if ok {
			items = p.repeat(kind, inner)
		}
	default:
		item := p.item(kind, keys)
		if item != nil {
			items = []format.Item{item}
		}
	}
	return append(items, p.stateRules(keys.stateKeys)...)
}

// item reads n, which is one of the keys of an entry. It may return nil after a fault.
func (p *parser) item(n yamlnode.Node, keys itemKeys) format.Item {
	switch n {
	case keys.Line:
		return p.line(n)
	case keys.Text:
		return lineOf(p.literal(n, n.Text()))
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

func lineOf(field format.Field) *format.Line { return &format.Line{Fields: []format.Field{field}} }
