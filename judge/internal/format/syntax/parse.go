// Package syntax parses the "input:" block of a spec into a format.Format.
//
// A parser walks the YAML once, in the order in which an input is read. Its symbolTable keeps the names
// that are in scope and reads sizes and ranges over them, handing each expression to an exprParser.
// Its nodeReader records each fault at its YAML node and goes on, so that all faults are shown together.
//
// To add a rule, add its key to the struct of its mapping, such as arrayKeys, and read it in the file of
// the thing that it constrains, as package format lists them. If the rule limits a size,
// say so with implyBounds, so that the generator draws sizes that can work. Then run "go generate" in
// the package spec, which rewrites docs/schema.
package syntax

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/solve"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const (
	maxDepth = 8
	maxParts = 2000 // items and variables together
)

// parser reads the items and fields of a declaration.
type parser struct {
	symbolTable
	inChoice bool // inside a choice, whose lines start with fixed words
	ended    bool // an item has read to the end of the file

	shapeable    []string // the names of the things so far of which a group may require a shape
	stringArrays []string // the names of the arrays of strings, if a group is changing the format
}

// Parse reads the value of "input:". It records faults in the node's document;
// if there are any, the Format must not be used.
func Parse(n yamlnode.Node) *format.Format { return parse(format.Source{Block: n}, nil, nil).format }

// With returns a copy of a format with some of its constants changed. It records faults as Parse does.
func With(f *format.Format, constants yamlnode.Node) *format.Format {
	block := f.Source.Block
	var known []string
	for _, pair := range yamlnode.Decode[inputKeys](block).Constants.Pairs() {
		known = append(known, pair.Name)
	}
	overrides := map[string]yamlnode.Node{}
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
	return parse(format.Source{Block: block, Overrides: overrides, Shapes: f.Source.Shapes}, &constants, stringArraysOf(f)).format
}

// parse reads a declaration. If overrides is set, the faults in its lines are recorded there.
func parse(source format.Source, overrides *yamlnode.Node, stringArrays []string) *parser {
	p := parseOnce(source, overrides, stringArrays, nil)
	if p.isTrial {
		return parseOnce(source, overrides, stringArrays, wordsNeededAsNumbers(p.format))
	}
	return p
}

// parseOnce is one reading of a declaration. integerwords.go says why there may be two.
func parseOnce(source format.Source, overrides *yamlnode.Node, stringArrays []string, numericWords map[declaration]bool) *parser {
	f := &format.Format{Pos: source.Block.Pos(), Source: source}
	p := &parser{symbolTable: symbolTable{format: f, scope: map[string]symbol{}, hints: map[string]string{}, numericWords: numericWords}}
	p.stringArrays = stringArrays
	keys := yamlnode.Decode[inputKeys](source.Block)
	f.Loose = p.isLoose(keys.Spacing)
	p.constants(keys.Constants)
	p.overrides = overrides
	if !keys.Lines.Present() {
		return p
	}
	if keys.Tests.Present() {
		p.tests(keys.Tests, keys.Lines)
	} else {
		f.Body = p.items(keys.Lines)
		f.Columns = p.columns
	}
	if p.isTrial {
		return p
	}
	if source.Block.Err() == nil {
		p.requireOrders()
		p.deriveDomains()
		p.deriveTables()
		solve.Derive(f)
		p.declareArrangements()
	}
	// Reading all of a faulty declaration again could record faults that only follow from the first.
	if source.Block.Err() == nil {
		f.Source.Canonical = canonical(f)
	}
	return p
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
		constant := p.expr(value, value.Word(), format.TypeNumber)
		p.format.Constants = append(p.format.Constants, format.NamedConstant{Name: pair.Name, Value: constant})
		p.define(pair.Key, pair.Name, symbol{value: constant})
	}
}
