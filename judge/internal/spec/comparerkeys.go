package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// comparerKeys is a checker that is built in.
type comparerKeys struct {
	Mode           node `json:"mode,omitempty" value:"mode" default:"tokens" jsonschema:"Which differences in layout are forgiven."`
	Tolerance      node `json:"tolerance,omitempty" value:"tolerance" jsonschema:"Numbers pass within this absolute or relative error."`
	Absolute       node `json:"absolute_tolerance,omitempty" value:"tolerance" jsonschema:"Numbers pass within this absolute error."`
	Relative       node `json:"relative_tolerance,omitempty" value:"tolerance" jsonschema:"Numbers pass within this share of the answer."`
	ExactIntegers  node `json:"exact_integers,omitempty" value:"bool" default:"false" jsonschema:"Integers in the answer get no tolerance."`
	IgnoreCase     node `json:"ignore_case,omitempty" value:"bool" default:"false" jsonschema:"ASCII letters are equal in either case."`
	IgnoreNotation node `json:"ignore_notation,omitempty" value:"bool" default:"false" jsonschema:"Numbers are equal if their values are, as 2.50 and 2.5."`
	IgnoreSpacing  node `json:"ignore_spacing,omitempty" value:"bool" default:"false" jsonschema:"White space counts only between two numbers."`
	IgnorePrompts  node `json:"ignore_prompts,omitempty" value:"bool" default:"false" jsonschema:"Prompts do not count, nor do labels that the answer lacks."`
	IgnoreDebug    node `json:"ignore_debug,omitempty" value:"bool" default:"false" jsonschema:"Lines of the output that look like debug text do not count."`
	MustNotContain node `json:"must_not_contain,omitempty" value:"someWords" jsonschema:"Texts that an output may not have, unless the answer has them."`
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
	readsNumbers := modeIs(schema.Enum(compare.Tokens, compare.Lines, compare.Contains, compare.Numbers))
	return &schema.Schema{
		Description: "A built-in comparer with options.",
		AllOf: []*schema.Schema{
			{If: hasTolerance, Then: readsNumbers},
			{If: isTrue("ignore_notation"), Then: readsNumbers},
			{If: isTrue("ignore_spacing"), Then: modeIs(schema.Enum(compare.Tokens, compare.Lines, compare.UnorderedLines))},
			{If: isTrue("ignore_case"), Then: modeIs(&schema.Schema{Not: schema.Enum(compare.Exact)})},
			{If: isTrue("exact_integers"), Then: hasTolerance},
		},
	}
}

func (comparerKeys) Hints() map[string]string {
	return map[string]string{
		"absolute":          `did you mean "absolute_tolerance"?`,
		"relative":          `did you mean "relative_tolerance"?`,
		"epsilon":           `did you mean "tolerance"?`,
		"eps":               `did you mean "tolerance"?`,
		"path":              `did you mean "program"?`,
		"ignore_whitespace": `did you mean "ignore_spacing"?`,
		"prompts":           `did you mean "ignore_prompts"?`,
		"not_contains":      `did you mean "must_not_contain"?`,
		"reject":            `did you mean "must_not_contain"?`,
		"forbid":            `did you mean "must_not_contain"?`,
		"pattern":           `write "mode: regex", and give each case its pattern as its output`,
		"regex":             `write "mode: regex", and give each case its pattern as its output`,
		"contains":          `write "mode: contains", and give each case its text as its output`,
		"type":              `did you mean "mode"?`,
	}
}
