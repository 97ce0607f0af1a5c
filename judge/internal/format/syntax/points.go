package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/geometry"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// points reads the value of "points:".
func (p *parser) points(n yamlnode.Node, keys pointsKeys) format.Item {
	collinear := !keys.Collinear.Present() || keys.Collinear.Bool()
	if !collinear && keys.Distinct.Present() && !keys.Distinct.Bool() {
		p.reject(keys.Distinct, "", `two equal points are on a line with any third, so "collinear: false" makes the points distinct`)
	}
	rules := geometry.Rules{Distinct: keys.Distinct.Bool() || !collinear, Collinear: collinear}
	return p.pointRepeat(n, keys.nameOr("points"), keys.Count, keys.coordinateKeys, rules)
}

// polygon reads the value of "polygon:".
func (p *parser) polygon(n yamlnode.Node, keys polygonKeys) format.Item {
	name := keys.nameOr("polygon")
	rules := geometry.Rules{Polygon: true, Distinct: true, Convex: keys.Convex.Bool(), Direction: p.polygonDirection(keys.Direction)}
	shape := p.requiredShape(name, yamlnode.Node{})
	if shape.Present() {
		rules.Convex = true
		if geometry.Shape(shape.Word()) != geometry.ShapeConvex {
			p.reject(shape, "the other shapes can be pinned in a generated case", `the only shape that can be required of a polygon is "convex"`)
		}
	}
	rules.Collinear = !rules.Convex
	if keys.Collinear.Present() {
		rules.Collinear = keys.Collinear.Bool()
	}
	return p.pointRepeat(n, name, keys.Vertices, keys.coordinateKeys, rules)
}

func (r *nodeReader) polygonDirection(n yamlnode.Node) geometry.Direction {
	if !n.Present() {
		return geometry.EitherDirection
	}
	for _, direction := range []geometry.Direction{geometry.Counterclockwise, geometry.Clockwise, geometry.EitherDirection} {
		if n.Word() == direction.String() {
			return direction
		}
	}
	r.reject(n, "", "the direction is counterclockwise, clockwise or either")
	return geometry.EitherDirection
}

// pointRepeat reads a polygon or a set of points, as a Repeat with a line for each point. It returns nil after some faults.
func (p *parser) pointRepeat(n yamlnode.Node, name string, count yamlnode.Node, keys coordinateKeys, rules geometry.Rules) format.Item {
	ranges, ok := p.coordinateRanges(n, keys)
	if !ok {
		return nil
	}
	r, body := p.newRepeat(n, repeatKeys{})
	r.Count = p.size(count)
	r.Points = &format.Points{Rules: rules}
	options := lists.Map(rules.Shapes(), func(shape geometry.Shape) string { return string(shape) })
	r.Points.Shape = p.declareShape(n, format.ShapePin(name), options)
	body.bodyAndRules(func() []format.Item {
		line := p.pointLine(r, ranges, keys)
		return append([]format.Item{line}, p.stateRules(keys.stateKeys)...)
	})
	if !p.failed {
		p.limitPointCount(count, r)
	}
	return r
}

// coordinateRanges returns the values of the keys that bound x and y.
func (p *parser) coordinateRanges(n yamlnode.Node, keys coordinateKeys) (ranges [2]yamlnode.Node, ok bool) {
	switch {
	case keys.Coordinates.Present():
		p.forbid(`beside "coordinates"`, keys.X, keys.Y)
		return [2]yamlnode.Node{keys.Coordinates, keys.Coordinates}, true
	case keys.X.Present() && keys.Y.Present():
		return [2]yamlnode.Node{keys.X, keys.Y}, true
	}
	p.reject(n, `as in "coordinates: -10^9..10^9"`, `the key "coordinates" is needed, or else both "x" and "y"`)
	return ranges, false
}

// pointLine makes the line of one point: its coordinates, and the fields of "with".
func (p *parser) pointLine(r *format.Repeat, ranges [2]yamlnode.Node, keys coordinateKeys) *format.Line {
	names := [2]string{"x", "y"}
	own := keys.Names.OneOrList()
	if len(own) == len(names) {
		names = [2]string{own[0].Word(), own[1].Word()}
	} else if keys.Names.Present() {
		p.reject(keys.Names, `as in "names: [px, py]"`, "a point has two coordinates to name")
	}
	x := p.coordinate(r, ranges[0], names[0], keys.Decimals)
	y := p.coordinate(r, ranges[1], names[1], keys.Decimals)
	r.Points.X = x.Variable()
	r.Points.Y = y.Variable()
	line := &format.Line{Fields: []format.Field{x, y}}
	for i, atom := range []format.Atom{x, y} {
		if len(own) == len(names) {
			p.declare(own[i], names[i], atom)
		} else {
			p.declareCoordinate(ranges[i], atom)
		}
	}
	if keys.With.Present() {
		line.Fields = append(line.Fields, p.line(keys.With).Fields...)
	}
	return line
}

// coordinate reads the range of x or of y.
func (p *parser) coordinate(r *format.Repeat, n yamlnode.Node, name string, decimals yamlnode.Node) format.Atom {
	atom := p.atom(n, name, n.Word(), decimals)
	v := atom.Variable()
	limit := bigint.Of[int64](geometry.MaxCoordinate)
	switch {
	case p.failed:
	case v.Role != format.RoleValue || v.Domain != nil:
		p.reject(n, `as in "-10^9..10^9"`, "coordinates are one range of numbers")
	case !r.SharesBounds(v):
		p.reject(n, "", "the range of a coordinate is the same for every point")
	case !v.Span.Known || limit.Less(v.Span.Lo.Abs()) || limit.Less(v.Span.Hi.Abs()):
		p.reject(n, "a decimal counts as if it had no point", "the bounds of a coordinate must be known to lie within -10^18..10^18")
	}
	return atom
}

// declareCoordinate brings x or y into scope, in place of that of earlier points. If the format has a value of
// that name of its own, before or after, the name is left to it.
func (p *parser) declareCoordinate(n yamlnode.Node, atom format.Atom) {
	name := atom.Variable().Name
	old, taken := p.scope[name]
	if taken && old.value.Type != format.TypeList || declaresName(p.format.Source.Block, name, false) {
		p.hints[name] = fmt.Sprintf(`the format has another %s; name the coordinates, as in "names: [px, py]"`, name)
		p.declare(n, "", atom)
		return
	}
	delete(p.scope, name)
	p.declare(n, name, atom)
}

// declaresName reports whether a part of a declaration gives a value some name. inLine says that the part is
// within the value of a key that lists the fields of a line.
func declaresName(n yamlnode.Node, name string, inLine bool) bool {
	switch {
	case n.IsList():
		return slices.ContainsFunc(n.List(), func(entry yamlnode.Node) bool { return declaresName(entry, name, inLine) })
	case n.IsMapping():
		return slices.ContainsFunc(n.Pairs(), func(pair yamlnode.Pair) bool {
			inLine := pair.Name == "line" || pair.Name == "with"
			return n.Key() == "state" && pair.Name == name || declaresName(pair.Value, name, inLine)
		})
	case !n.IsScalar() || n.IsNull():
		return false
	case slices.Contains([]string{"name", "names", "index"}, n.Key()):
		return n.Text() == name
	}
	names, _, declares := strings.Cut(n.Text(), " in ")
	return inLine && declares && slices.Contains(strings.Fields(strings.ReplaceAll(names, ",", " ")), name)
}

// limitPointCount checks that the rules allow so many points, and tells the generator how many they do.
func (p *parser) limitPointCount(n yamlnode.Node, r *format.Repeat) {
	points := r.Points
	counts := r.Count.Span()
	if points.IsQuadratic() && counts.Known && counts.Hi.Saturated() > geometry.MaxNonCollinear {
		const hint = `leave out "collinear: false", and name a validator in the spec`
		p.reject(n, hint, "that no three are on a line can be checked for at most %d points", geometry.MaxNonCollinear)
	}
	if points.Polygon {
		p.requireAtMost(n, format.Integer(3), r.Count, "a polygon has at least 3 vertices")
		implyBounds(r.Count, format.Integer(3), nil)
	}
	width := func(v *format.Var) int64 { return max(v.Span.Hi.Int64()-v.Span.Lo.Int64(), 0) }
	most := points.UpperBound(geometry.Size{Width: width(points.X), Height: width(points.Y)})
	if most == math.MaxInt64 {
		return
	}
	const tooFew = "the ranges of the coordinates have room for at most %d such points"
	p.requireAtMost(n, r.Count, format.Integer(most), tooFew, most)
	if points.Polygon {
		p.requireAtMost(n, format.Integer(3), format.Integer(most), "the ranges of the coordinates have no room for a polygon")
	}
	implyBounds(r.Count, nil, format.Integer(most))
	implyBounds(r.Count, nil, format.Binary(format.OpMul, valueCount(points.X), valueCount(points.Y)))
}
