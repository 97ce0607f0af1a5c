package syntax

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// stringKeys is a string, on a line of its own or as the element of an array.
type stringKeys struct {
	nameKey
	Length node `json:"length,omitempty" value:"length"`
	Chars  node `json:"chars,omitempty" value:"chars"`
	Count  node `json:"count,omitempty" value:"charCounts"`
	stringRuleKeys
}

func (stringKeys) Describe() *schema.Schema {
	s := schema.HasAny("chars", "pattern", "balanced")
	s.AllOf = []*schema.Schema{schema.HasAny("length", "pattern")}
	s.DependencySchemas = map[string]*schema.Schema{"balanced": schema.HasNone("pattern", "shape")}
	return s
}

// stringRuleKeys are the rules on the order of a string's characters.
type stringRuleKeys struct {
	Pattern  node `json:"pattern,omitempty" value:"text" jsonschema:"A regular expression that the whole string matches."`
	Balanced node `json:"balanced,omitempty" value:"word" jsonschema:"Pairs of brackets that must be balanced, as in ()[]."`
	Shape    node `json:"shape,omitempty" value:"word" jsonschema:"What the string must be: palindrome, one-letter, ascending, descending or distinct."`
}

// firstPresent returns the first of some values that is present. If none is, it returns the first of all.
func firstPresent(values ...yamlnode.Node) yamlnode.Node {
	return cmp.Or(append(present(values), values[0])...)
}
