package syntax

import (
	"slices"
	"strings"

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
	kinds := mappingKeys("item").Known
	if !entry.IsMapping() {
		p.reject(entry, `as in "- line: [n in 1..100]"`, "each entry starts with its kind: %s", strings.Join(kinds, ", "))
		return nil
	}
	keys, _ := p.mapping(entry, "item")
	kind := p.oneOf(entry, keys, kinds...)
	n := keys[kind]
	switch kind {
	case "":
		return nil
	case "line":
		return p.line(n)
	case "text":
		return lineOf(p.literal(n, n.Text()))
	case "assert":
		return p.assert(n)
	case "choice":
		return p.choice(n)
	}

	// The value of each other kind is a mapping.
	keys, ok := p.mapping(n, kind)
	if !ok {
		return nil
	}
	switch kind {
	case "string":
		return lineOf(p.declaredString(n, keys))
	case "array", "matrix":
		return lineOf(p.array(n, kind, keys))
	case "grid":
		return p.grid(n, keys)
	case "repeat":
		return p.repeat(n, keys)
	}
	return p.graph(n, keys)
}

func (p *parser) assert(n yamlnode.Node) *format.Assert {
	condition := p.expr(n, n.Word(), format.TypeCondition)
	p.requireAtMost(n, format.Integer(1), condition, "%s can never hold", format.Quote(condition.Source))
	return &format.Assert{Pos: n.Pos(), Condition: condition}
}

func lineOf(field format.Field) *format.Line { return &format.Line{Fields: []format.Field{field}} }
