package spec

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func helperKeys(more ...string) yamlnode.Keys {
	return yamlnode.Keys{
		Known:    append([]string{"program", "args", "language", "entry"}, more...),
		Required: []string{"program"},
		Mistaken: map[string]string{"path": `did you mean "program"?`},
	}
}

func validatorKeys() yamlnode.Keys { return helperKeys("protocol") }
func judgingKeys() yamlnode.Keys   { return helperKeys("protocol", "score") }
func generatorKeys() yamlnode.Keys { return helperKeys() }

func readHelpers(n yamlnode.Node, dir string, keys yamlnode.Keys) []problem.Helper {
	var helpers []problem.Helper
	for _, item := range n.OneOrList() {
		helpers = append(helpers, readHelper(item, dir, keys))
	}
	return helpers
}

// readHelper reads a path, or a mapping that says more.
func readHelper(n yamlnode.Node, dir string, keys yamlnode.Keys) problem.Helper {
	if !n.IsMapping() {
		return problem.Helper{Source: &program.Source{Path: readPath(n, dir)}, Protocol: problem.Testlib}
	}
	fields := n.Mapping(keys)
	helper := problem.Helper{Source: sourceOf(fields, "program", dir), Protocol: problem.Testlib}
	if n, ok := fields["args"]; ok {
		helper.Args = readArgs(n)
	}
	if n, ok := fields["protocol"]; ok {
		helper.Protocol = readChoice(n, "protocol", problem.Testlib, problem.ICPC)
	}
	if n, ok := fields["score"]; ok {
		helper.Scale = readChoice(n, "kind of score", problem.Fraction, problem.Percent, problem.Points)
		helper.Awards = problem.AwardsPoints
	}
	return helper
}

// readArgs reads words with spaces between them, or a list when one holds a space.
func readArgs(n yamlnode.Node) []string {
	if n.IsList() {
		return n.Strings()
	}
	return strings.Fields(n.Text())
}
