package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// comparerKeys is a checker that is built in.
type comparerKeys struct {
	Mode          node `json:"mode,omitempty" value:"mode" default:"tokens" jsonschema:"Which differences in layout are forgiven."`
	Tolerance     node `json:"tolerance,omitempty" value:"tolerance" jsonschema:"Numbers pass within this absolute or relative error."`
	Absolute      node `json:"absolute_tolerance,omitempty" value:"tolerance" jsonschema:"Numbers pass within this absolute error."`
	Relative      node `json:"relative_tolerance,omitempty" value:"tolerance" jsonschema:"Numbers pass within this share of the answer."`
	ExactIntegers node `json:"exact_integers,omitempty" value:"bool" default:"false" jsonschema:"Integers in the answer get no tolerance."`
	IgnoreCase    node `json:"ignore_case,omitempty" value:"bool" default:"false" jsonschema:"ASCII letters are equal in either case."`
}

// Describe states for editors the rules that compare.Options.Validate checks for the loader.
func (comparerKeys) Describe() *schema.Schema {
	hasTolerance := schema.HasAny("tolerance", "absolute_tolerance", "relative_tolerance")
	modeIs := func(mode *schema.Schema) *schema.Schema {
		return &schema.Schema{Properties: map[string]*schema.Schema{"mode": mode}}
	}
	isTrue := func(key string) *schema.Schema {
		return &schema.Schema{Required: []string{key}, Properties: map[string]*schema.Schema{key: schema.Enum(true)}}
	}
	return &schema.Schema{
		Description: "A built-in comparer with options.",
		AllOf: []*schema.Schema{
			{If: hasTolerance, Then: modeIs(schema.Enum(compare.Tokens, compare.Lines))},
			{If: isTrue("ignore_case"), Then: modeIs(&schema.Schema{Not: schema.Enum(compare.Exact)})},
			{If: isTrue("exact_integers"), Then: hasTolerance},
		},
	}
}

func (comparerKeys) Hints() map[string]string {
	return map[string]string{
		"absolute": `did you mean "absolute_tolerance"?`,
		"relative": `did you mean "relative_tolerance"?`,
		"epsilon":  `did you mean "tolerance"?`,
		"eps":      `did you mean "tolerance"?`,
		"path":     `did you mean "program"?`,
		"type":     `did you mean "mode"?`,
	}
}
