package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// elementType is what the elements of a set look like. Its first use decides that.
type elementType struct {
	parts     []partType
	unordered bool
}

// partType is a number with some decimal places, or a text.
type partType struct {
	isText bool
	places int
}

func (t elementType) String() string {
	if t.unordered {
		return "edges"
	}
	names := lists.Map(t.parts, func(part partType) string {
		switch {
		case part.isText:
			return "text"
		case part.places > 0:
			return fmt.Sprintf("number with %d decimal places", part.places)
		}
		return "whole number"
	})
	return "(" + strings.Join(names, ", ") + ")"
}

// membership reads the set in "x in S".
func (p *exprParser) membership(element *format.Expr) *format.Expr {
	needPartsAsNumbers(element)
	set := p.primary()
	switch {
	case set.Type == format.TypeList:
		return p.fail(fmt.Sprintf(`make one with "- state: {S: set(%s)}"`, set.Source), "%s is a list, where a set is needed", set.Source)
	case set.Type == format.TypeNumber && p.fault == nil:
		return p.fail("a range is tested as in 1 <= x <= 9", `"in" takes a set`)
	}
	return condition(p.lookUp(format.OpIn, set, element))
}

// lookUp returns an operation that looks for an element in a set.
func (p *exprParser) lookUp(op format.Op, set, element *format.Expr) *format.Expr {
	set = p.requireType(set, format.TypeSet)
	if p.fault != nil {
		return format.Integer(0)
	}
	args := []*format.Expr{p.elementOf(set, element)}
	return &format.Expr{Op: op, Set: set.Set, Var: set.Var, Args: args, Type: format.TypeNumber}
}

// overSet returns the size of a set, or its least or greatest element.
func (p *exprParser) overSet(op format.Op, set *format.Expr) *format.Expr {
	e := &format.Expr{Op: op, Set: set.Set, Var: set.Var, Type: format.TypeNumber}
	if op != format.OpSetSize {
		if known := p.state.elementTypes[set.Set].parts; len(known) == 1 {
			e.Places = known[0].places
		}
		p.elementOf(set, e)
	}
	return e
}

// elementOf checks that a value is like the other elements of a set, and returns it.
func (p *exprParser) elementOf(set, element *format.Expr) *format.Expr {
	found := elementType{unordered: element.Op == format.OpEdge}
	for _, part := range element.Parts() {
		isText := part.Type == format.TypeText
		if isText {
			p.requireText(part)
		} else {
			p.requireType(part, format.TypeNumber)
		}
		found.parts = append(found.parts, partType{isText: isText, places: part.Places})
	}
	wanted, decided := p.state.elementTypes[set.Set]
	switch {
	case !decided:
		p.state.elementTypes[set.Set] = found
	case wanted.unordered != found.unordered || !slices.Equal(wanted.parts, found.parts):
		return p.fail("its first use decides that; min and max alone take it to hold whole numbers", "%s holds %s elsewhere, and %s here", set.Source, wanted, found)
	}
	return element
}

// member reads "x in S" on a line, where S is a set: a whole number without bounds, and the condition that S
// holds it. It returns nil if the values are not the name of a set.
func (p *parser) member(n yamlnode.Node, name, values string) format.Atom {
	set := p.scope[strings.TrimSpace(values)].value
	if set == nil || set.Type != format.TypeSet {
		return nil
	}
	lo, hi := p.bounds(n, "-10^100..10^100")
	v := p.newVar(n, name, format.RoleValue, lo, hi)
	reader := p.reader()
	test := condition(reader.lookUp(format.OpIn, set, format.Reference(v)))
	if reader.fault != nil {
		hint := fmt.Sprintf(`declare %s as the elements are, and add "assert: %[1]s in %s"`, name, set.Source)
		p.reject(n, hint, "%s does not hold whole numbers", set.Source)
	}
	test.Source = name + " in " + set.Source
	p.state.implied = append(p.state.implied, &format.Assert{Pos: n.Pos(), Condition: test})
	return &format.Number{Var: v}
}

// needPartsAsNumbers makes numbers of any integer words in an element, so that they equal the numbers of the same set.
func needPartsAsNumbers(element *format.Expr) {
	for _, part := range element.Parts() {
		needAsNumber(part.Var)
	}
}
