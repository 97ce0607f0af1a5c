package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// fieldKeys is an entry of a line, if that is a mapping.
type fieldKeys struct {
	nameKey
	Values   node `json:"values,omitempty" value:"expression" jsonschema:"A range, a union such as -1|1..9, or words such as L|R."`
	Words    node `json:"words,omitempty" value:"expressions" jsonschema:"Words, even if they look like numbers or ranges."`
	Decimals node `json:"decimals,omitempty" value:"decimals"`
	Length   node `json:"length,omitempty" value:"length"`
	Chars    node `json:"chars,omitempty" value:"chars"`
	Count    node `json:"count,omitempty" value:"charCounts"`
	Array    node `json:"array,omitempty" value:"array" jsonschema:"An array within the line."`
	Text     node `json:"text,omitempty" value:"text" jsonschema:"Fixed text, even if it looks like a value."`
	Line     node `json:"line,omitempty" value:"line" jsonschema:"Numbers and words that are written together, as in 12:30."`
	Join     node `json:"join,omitempty" value:"text" jsonschema:"The text between the values of line. The default is a space."`
	Digits   node `json:"digits,omitempty" value:"expression" jsonschema:"Numbers are padded with zeros to this many digits."`
	Before   node `json:"before,omitempty" value:"text" jsonschema:"Fixed text just before the value, as in $5."`
	After    node `json:"after,omitempty" value:"text" jsonschema:"Fixed text just after the value, as in 50%."`
	stringRuleKeys
}

func (fieldKeys) Describe() *schema.Schema {
	s := schema.HasOne("values", "words", "array", "text", "line")
	s.OneOf = append(s.OneOf, schema.HasAny("chars", "pattern", "balanced"))
	text := stringKeys{}.Describe()
	text.Not = schema.HasAny("decimals", "join", "digits", "before", "after")
	s.DependencySchemas = map[string]*schema.Schema{
		"values":   schema.HasNone("length", "count", "join"),
		"words":    schema.HasNone("length", "count", "join", "decimals", "digits"),
		"chars":    text,
		"pattern":  text,
		"balanced": text,
		"shape":    text,
		"array":    {MaxProperties: new(1)},
		"text":     {MaxProperties: new(1)},
		"line":     schema.HasNone("name", "length", "count", "decimals"),
	}
	return s
}
