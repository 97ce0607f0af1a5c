package syntax

import "github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"

// coordinateKeys are the keys that "points:" and "polygon:" share.
type coordinateKeys struct {
	nameKey
	Coordinates node `json:"coordinates,omitempty" value:"expression" jsonschema:"The range of both coordinates."`
	X           node `json:"x,omitempty" value:"expression" jsonschema:"With y, in place of coordinates: the range of the first coordinate."`
	Y           node `json:"y,omitempty" value:"expression" jsonschema:"With x, in place of coordinates: the range of the second coordinate."`
	Decimals    node `json:"decimals,omitempty" value:"decimals"`
	Names       node `json:"names,omitempty" value:"expressions" jsonschema:"Two names for the coordinates, in place of x and y."`
	With        node `json:"with,omitempty" value:"line" jsonschema:"Further values on the line of each point."`
	stateKeys
}

func (coordinateKeys) Describe() *schema.Schema {
	s := schema.HasOne("coordinates", "x")
	s.DependencySchemas = map[string]*schema.Schema{"coordinates": schema.HasNone("y"), "x": {Required: []string{"y"}}}
	return s
}

// pointsKeys is the value of "points:".
type pointsKeys struct {
	Count node `json:"count" value:"expression" jsonschema:"The number of points."`
	coordinateKeys
	Distinct  node `json:"distinct,omitempty" value:"bool" jsonschema:"No two points are equal."`
	Collinear node `json:"collinear,omitempty" value:"bool" jsonschema:"If false, the points are distinct and no three are on a line."`
}

// polygonKeys is the value of "polygon:".
type polygonKeys struct {
	Vertices node `json:"vertices" value:"expression" jsonschema:"The number of vertices."`
	coordinateKeys
	Convex    node `json:"convex,omitempty" value:"bool" jsonschema:"The polygon is convex: strictly, unless collinear is true."`
	Direction node `json:"direction,omitempty" value:"word" jsonschema:"counterclockwise, clockwise or, by default, either."`
	Collinear node `json:"collinear,omitempty" value:"bool" jsonschema:"Three consecutive vertices may be on a line. The default is true, unless the polygon is convex."`
}
