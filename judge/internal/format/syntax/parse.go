package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	maxDepth = 8
	maxParts = 2000 // items and variables together
)

type parser struct {
	format    *format.Format
	scope     map[string]symbol
	hints     map[string]string
	columns   []*format.Var  // the atoms declared so far at this depth
	overrides *yamlnode.Node // if set, where every fault is recorded
	depth     int
	parts     int
	inChoice  bool // inside a choice, whose lines start with fixed words
	failed    bool // bounds are made up from here on, so they are not held against each other
	ended     bool // an item has read to the end of the file
}

// Parse reads the value of "input:". It records faults in the node's document;
// if there are any, the Format must not be used.
func Parse(n yamlnode.Node) *format.Format { return parse(format.Source{Block: n}, nil) }

// With returns a copy of a format with some of its constants changed. It records faults as Parse does.
func With(f *format.Format, constants yamlnode.Node) *format.Format {
	block := f.Source.Block
	var known []string
	if n, ok := block.Mapping(mappingKeys("input"))["constants"]; ok {
		for _, pair := range n.Pairs() {
			known = append(known, pair.Name)
		}
	}
	overrides := mapping{}
	maps.Copy(overrides, f.Source.Overrides)
	for _, pair := range constants.Pairs() {
		overrides[pair.Name] = pair.Value
		if !slices.Contains(known, pair.Name) {
			hint := cmp.Or(diag.Suggest(pair.Name, known), `declare it under "constants:" in "input:"`)
			pair.Key.Reject(hint, "unknown constant %s", format.Quote(pair.Name))
		}
	}
	if block.Err() != nil {
		return f
	}
	return parse(format.Source{Block: block, Overrides: overrides}, &constants)
}

// parse reads a declaration. If overrides is set, the faults in its lines are recorded there.
func parse(source format.Source, overrides *yamlnode.Node) *format.Format {
	f := &format.Format{Pos: source.Block.Pos(), Source: source}
	p := &parser{format: f, scope: map[string]symbol{}, hints: map[string]string{}}
	keys := source.Block.Mapping(mappingKeys("input"))
	if constants, ok := keys["constants"]; ok {
		p.constants(constants)
	}
	p.overrides = overrides
	lines, ok := keys["lines"]
	if !ok {
		return f
	}
	if tests, ok := keys["tests"]; ok {
		p.tests(tests, lines)
	} else {
		f.Body = p.items(lines)
	}
	// Reading all of a faulty declaration again could record faults that only follow from the first.
	if source.Block.Err() == nil {
		f.Source.Canonical = canonical(f)
	}
	return f
}

func (p *parser) constants(n yamlnode.Node) {
	for _, pair := range n.Pairs() {
		if !p.countPart(pair.Key) {
			return
		}
		value, overridden := p.format.Source.Overrides[pair.Name]
		if !overridden {
			value = pair.Value
		}
		p.define(pair.Key, pair.Name, symbol{value: p.expr(value, value.Word(), format.TypeNumber)})
	}
}

func (p *parser) reject(n yamlnode.Node, hint, message string, args ...any) {
	p.failed = true
	if p.overrides != nil {
		p.overrides.Reject(hint, "with these constants, line %d cannot hold: %s", n.Pos().Line, fmt.Sprintf(message, args...))
		return
	}
	n.Reject(hint, message, args...)
}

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
		at, known := len(items), len(p.format.Vars)
		if assert, ok := item.(*format.Assert); ok {
			// Tested as soon as its values are known, it points at their line and wastes no generated data.
			for last := format.LastSlot(assert.Condition); at > 1 && (declared[at-2] > last) && !format.IsAssert(items[at-1]); {
				at--
				known = declared[at-1]
			}
		} else if ended {
			p.reject(entry, "", `nothing can follow "until: eof"`)
		}
		if item != nil {
			items, declared = slices.Insert(items, at, item), slices.Insert(declared, at, known)
		}
	}
	if !p.failed && !slices.ContainsFunc(items, func(item format.Item) bool { return !format.IsAssert(item) }) {
		p.reject(n, `as in "- line: [n in 1..100]"`, "at least one line is needed")
	}
	return items
}

// item returns nil after a fault.
func (p *parser) item(entry yamlnode.Node) format.Item {
	if !entry.IsMapping() {
		p.reject(entry, `as in "- line: [n in 1..100]"`, "each entry starts with its kind: %s", strings.Join(mappingKeys("item").Known, ", "))
		return nil
	}
	keys, _ := p.mapping(entry, "item")
	kind := p.oneOf(entry, keys, mappingKeys("item").Known...)
	n := keys[kind]
	switch kind {
	case "line":
		return p.line(n)
	case "text":
		return &format.Line{Fields: []format.Field{p.literal(n, n.Text())}}
	case "assert":
		a := &format.Assert{Pos: n.Pos(), Condition: p.expr(n, n.Word(), format.TypeCondition)}
		p.requireAtMost(n, format.Constant(bigint.Of(1)), a.Condition, "%s can never hold", format.Quote(a.Condition.Source))
		return a
	case "choice":
		return p.choice(n)
	case "":
		return nil
	}
	keys, ok := p.mapping(n, kind)
	switch {
	case !ok:
		return nil
	case kind == "string":
		return &format.Line{Fields: []format.Field{p.declare(n, p.nameOf(keys, ""), p.stringField(n, p.nameOf(keys, "string"), keys))}}
	case kind == "array" || kind == "matrix":
		return &format.Line{Fields: []format.Field{p.array(n, kind, keys)}}
	case kind == "grid":
		return p.grid(n, keys)
	case kind == "repeat":
		return p.repeat(n, keys)
	}
	return p.graph(n, keys)
}
