package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// buildKeys is the value of "build:".
type buildKeys struct {
	Flags node `json:"flags,omitempty" value:"argsByName" jsonschema:"The flags for submissions, by the id of their language, in place of the language's own."`
	Make  node `json:"make,omitempty" value:"make"`
}

// makeKeys is the value of "make:".
type makeKeys struct {
	Target  node `json:"target,omitempty" value:"word" jsonschema:"What to make. The default is the Makefile's first target."`
	Program node `json:"program" value:"word" jsonschema:"The file that make leaves, which is run."`
}

// readBuild reads "build:" into the rules.
func readBuild(n yamlnode.Node, rules *problem.SubmissionRules) {
	keys := yamlnode.Decode[buildKeys](n)
	if keys.Flags.Present() {
		rules.Flags = map[string][]string{}
	}
	for _, pair := range keys.Flags.Pairs() {
		rules.Flags[pair.Name] = readArgs(pair.Value)
	}
	rules.Mentions = append(rules.Mentions, mentions(keys.Flags)...)
	if keys.Make.Present() {
		given := yamlnode.Decode[makeKeys](keys.Make)
		rules.Make = &program.Make{Target: given.Target.Word(), Program: given.Program.Word()}
	}
}
