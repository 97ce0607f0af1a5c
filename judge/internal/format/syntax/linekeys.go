package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// fieldKeys is an entry of a line, if that is a mapping.
type fieldKeys struct {
	nameKey
	Values   node `json:"values,omitempty" value:"expression" jsonschema:"A range, or words such as L|R."`
	Decimals node `json:"decimals,omitempty" value:"decimals"`
	Length   node `json:"length,omitempty" value:"length"`
	Chars    node `json:"chars,omitempty" value:"chars"`
	Count    node `json:"count,omitempty" value:"charCounts"`
	Array    node `json:"array,omitempty" value:"array" jsonschema:"An array within the line."`
}

func (fieldKeys) Describe() *schema.Schema {
	s := schema.HasOne("values", "chars", "array")
	s.DependencySchemas = map[string]*schema.Schema{
		"values": schema.HasNone("length", "count"),
		"chars":  {Required: []string{"length"}, Not: schema.HasAny("decimals")},
		"array":  {MaxProperties: new(1)},
	}
	return s
}
