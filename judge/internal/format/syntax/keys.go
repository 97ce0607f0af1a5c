package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// Each mapping of the language is a struct, here or beside the code that reads it. The parser reads into the
// structs, and input.schema.json is generated from them. The package schema explains the tags.

// node keeps the lines of the definitions short.
type node = yamlnode.Node

// hints is embedded in every mapping, because a likely wrong key means the same in all of them.
type hints struct{}

func (hints) Hints() map[string]string {
	return map[string]string{
		"columns": `did you mean "cols"?`, "alphabet": `did you mean "chars"?`, "unique": `did you mean "distinct"?`,
		"nodes": `did you mean "vertices"?`, "times": `did you mean "count"?`, "size": `did you mean "length"?`,
		"when": `did you mean "assert"?`, "if": `did you mean "assert"?`, "where": `did you mean "assert"?`,
		"state": `"state" is an entry of "lines:", before those that use it`, "at_least": `"at_least" belongs to one kind of a "choice"`,
	}
}

// inputKeys is the value of "input:".
type inputKeys struct {
	hints
	Constants node `json:"constants,omitempty" value:"constants" jsonschema:"Names for numbers."`
	Spacing   node `json:"spacing,omitempty" value:"spacing" jsonschema:"With loose, checking allows any blanks around values, and blank lines. The default is strict."`
	Tests     node `json:"tests,omitempty" value:"tests" jsonschema:"How a file holds several tests."`
	Lines     node `json:"lines" value:"lines" jsonschema:"The lines of one test."`
}

func (inputKeys) Describe() *schema.Schema {
	return &schema.Schema{Title: "gavel input format", Description: `The value of "input:" in a problem spec.`}
}

// itemKeys is one entry of "lines:". It has one of the keys before stateKeys, those of stateKeys, or both.
type itemKeys struct {
	hints
	Line    node `json:"line,omitempty" value:"line" jsonschema:"Values on one line, as in [n in 1..100, k in 1..n]."`
	Text    node `json:"text,omitempty" value:"text" jsonschema:"A fixed line."`
	String  node `json:"string,omitempty" value:"string" jsonschema:"A line that is one string."`
	Array   node `json:"array,omitempty" value:"array" jsonschema:"A line of like values."`
	Matrix  node `json:"matrix,omitempty" value:"matrix" jsonschema:"Rows of values."`
	Grid    node `json:"grid,omitempty" value:"grid" jsonschema:"Rows of characters."`
	Repeat  node `json:"repeat,omitempty" value:"repeat" jsonschema:"Lines, several times."`
	Choice  node `json:"choice,omitempty" value:"choice" jsonschema:"One of several kinds of line."`
	Tree    node `json:"tree,omitempty" value:"tree" jsonschema:"The edges of a tree, one a line."`
	Graph   node `json:"graph,omitempty" value:"graph" jsonschema:"The edges of a graph, one a line."`
	Points  node `json:"points,omitempty" value:"points" jsonschema:"Points in the plane, one a line."`
	Polygon node `json:"polygon,omitempty" value:"polygon" jsonschema:"The vertices of a polygon, one a line."`
	State   node `json:"state,omitempty" value:"state" jsonschema:"Counters and sets that later lines change, as in {size: 0, S: set}."`
	stateKeys
}

func (itemKeys) Describe() *schema.Schema {
	kinds := []string{"line", "text", "string", "array", "matrix", "grid", "repeat", "choice", "tree", "graph", "points", "polygon", "state"}
	onlyRules := schema.HasNone(kinds...)
	onlyRules.MinProperties = new(1)
	return schema.AnyOf(schema.HasOne(kinds...), onlyRules)
}

// kindKeys is one entry of "choice:". It has either "line" or "lines".
type kindKeys struct {
	hints
	Line    node `json:"line,omitempty" value:"line"`
	Lines   node `json:"lines,omitempty" value:"lines"`
	AtLeast node `json:"at_least,omitempty" value:"expression" jsonschema:"The fewest lines of this kind that the repeat has."`
	AtMost  node `json:"at_most,omitempty" value:"expression" jsonschema:"The most lines of this kind that the repeat has."`
	stateKeys
}

func (kindKeys) Describe() *schema.Schema { return schema.HasOne("line", "lines") }

// nameKey starts each mapping that declares a value.
type nameKey struct {
	hints
	Name node `json:"name,omitempty" value:"name" jsonschema:"A name for expressions, pins and messages."`
}

// tableKeys are the keys that give the size of a matrix or a grid.
type tableKeys struct {
	Rows node `json:"rows" value:"expression" jsonschema:"The number of rows."`
	Cols node `json:"cols" value:"expression" jsonschema:"The number of columns."`
}

// loopKeys are the keys that "tests:" and "repeat:" share.
type loopKeys struct {
	hints
	Until node `json:"until,omitempty" value:"until" jsonschema:"The closing line, or eof."`
	Min   node `json:"min,omitempty" value:"expression" jsonschema:"With until: the fewest there can be. The default is 1."`
	Max   node `json:"max,omitempty" value:"expression" jsonschema:"With until: the most there can be."`
	Sum   node `json:"sum,omitempty" value:"sums" jsonschema:"Upper bounds on sums over all of them, as in {n: 200000}."`
}

func (loopKeys) Describe() *schema.Schema {
	s := schema.HasOne("count", "until")
	s.DependencySchemas = map[string]*schema.Schema{"count": schema.HasNone("min", "max")}
	return s
}

// testsKeys is the value of "tests:".
type testsKeys struct {
	Count node `json:"count,omitempty" value:"expression" jsonschema:"The range of the number of tests, which is on the first line."`
	loopKeys
}

// repeatKeys is the value of "repeat:".
type repeatKeys struct {
	Count node `json:"count,omitempty" value:"expression" jsonschema:"How many times."`
	loopKeys
	Index    node `json:"index,omitempty" value:"name" jsonschema:"A name for the number of the repetition, in place of i."`
	Line     node `json:"line,omitempty" value:"line"`
	Lines    node `json:"lines,omitempty" value:"lines"`
	Choice   node `json:"choice,omitempty" value:"choice"`
	Distinct node `json:"distinct,omitempty" value:"boolOrNames" jsonschema:"true, or the names that no two repetitions may all share."`
	Sorted   node `json:"sorted,omitempty" value:"sortColumn" jsonschema:"The name of a number, then perhaps \"descending\"."`
	stateKeys
}

func (k repeatKeys) Describe() *schema.Schema {
	s := k.loopKeys.Describe()
	s.AllOf = []*schema.Schema{schema.HasOne("line", "lines", "choice")}
	return s
}

// Document is the definition of the "input:" block, from which its JSON Schema is generated.
// It gives a meaning to each name that the tags above use as a value.
func Document() schema.Document {
	describedExpression := func(description string) *schema.Schema {
		return &schema.Schema{Description: description, Types: []string{schema.String, schema.Number}, MinLength: new(1)}
	}
	expression := describedExpression("")
	boolean := schema.OfType(schema.Boolean)
	name := &schema.Schema{Type: schema.String, Pattern: "^[A-Za-z_][A-Za-z0-9_]*$"}
	constants := schema.Pairs(expression)
	constants.PropertyNames = name

	return schema.Document{
		Root: inputKeys{},
		Mappings: map[string]any{
			"tests":             testsKeys{},
			"item":              itemKeys{},
			"kind":              kindKeys{},
			"field":             fieldKeys{},
			"string":            stringKeys{},
			"grid":              gridKeys{},
			"route":             routeKeys{},
			"reachableVertices": reachableVertexKeys{},
			"array":             arrayKeys{},
			"matrix":            matrixKeys{},
			"repeat":            repeatKeys{},
			"tree":              treeKeys{},
			"graph":             graphKeys{},
			"points":            pointsKeys{},
			"polygon":           polygonKeys{},
		},
		Values: map[string]*schema.Schema{
			"bool":              boolean,
			"text":              schema.Text(),
			"name":              name,
			"word":              schema.OfType(schema.String),
			"expressions":       schema.OneOrList(expression),
			"boolOrExpressions": schema.AnyOf(boolean, schema.OneOrList(expression)),
			"boolOrNames":       schema.AnyOf(boolean, schema.OneOrList(name)),
			"until":             schema.OfType(schema.String, schema.Number),
			"sortColumn":        schema.OfType(schema.String),
			"order":             schema.Enum[any](true, false, "ascending", "descending"),
			"spacing":           schema.Enum("strict", "loose"),
			"firstVertex":       schema.Enum(0, 1),

			"expression": expression,
			"decimals":   describedExpression("The digits after the point: a number or a range."),
			"length":     describedExpression("The length: an expression or a range."),
			"chars":      describedExpression("The characters, with ranges such as a-z. Put the plainest first."),
			"constants":  constants,
			"state":      constants,
			"sums":       {Type: schema.Object, AdditionalProperties: expression},

			"line":    schema.OneOrList(schema.AnyOf(expression, boolean, schema.Ref("field"))),
			"lines":   schema.NonEmptyList(schema.Ref("item")),
			"choice":  schema.NonEmptyList(schema.Ref("kind")),
			"routes":  schema.OneOrList(schema.Ref("route")),
			"element": schema.AnyOf(expression, schema.Ref("string")),

			"charCounts": {
				Description:          "Bounds on how often characters occur, as in {S: 1, X: 0..k}.",
				Type:                 schema.Object,
				PropertyNames:        &schema.Schema{MaxLength: new(1)},
				AdditionalProperties: expression,
			},
		},
	}
}
