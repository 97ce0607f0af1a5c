package spec

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// helperKeys is the definition of one kind of helper: generatorKeys, validatorKeys, interactorKeys or checkerProgramKeys.
type helperKeys interface {
	helper(dir string) problem.Helper
}

// readHelpers reads one helper or a list of them.
func readHelpers[K helperKeys](n yamlnode.Node, dir string) []problem.Helper {
	var helpers []problem.Helper
	for _, item := range n.OneOrList() {
		helpers = append(helpers, readHelper[K](item, dir))
	}
	return helpers
}

// readHelper reads the path of a helper, or a mapping that says more.
func readHelper[K helperKeys](n yamlnode.Node, dir string) problem.Helper {
	if !n.IsMapping() {
		return generatorKeys{Program: n}.helper(dir)
	}
	return yamlnode.Decode[K](n).helper(dir)
}

func (k generatorKeys) helper(dir string) problem.Helper {
	return problem.Helper{Source: k.source(k.Program, dir), Args: readArgs(k.Args), Protocol: problem.Testlib}
}

func (k validatorKeys) helper(dir string) problem.Helper {
	helper := k.generatorKeys.helper(dir)
	if k.Protocol.Present() && strings.EqualFold(k.Protocol.Word(), string(problem.CMS)) {
		k.Protocol.Reject(`use "testlib" or "icpc"; a manager of CMS's communication tasks must be rewritten as an interactor`,
			`only a checker can have "protocol: cms"`)
		return helper
	}
	helper.Protocol = readChoice(k.Protocol, "protocol", protocols())
	return helper
}

func (k interactorKeys) helper(dir string) problem.Helper {
	return k.withScale(k.validatorKeys.helper(dir))
}

func (k checkerProgramKeys) helper(dir string) problem.Helper {
	helper := k.generatorKeys.helper(dir)
	helper.Protocol = readChoice(k.Protocol, "protocol", checkerProtocols())
	helper.ProtocolAssumed = !k.Protocol.Present()
	return k.withScale(helper)
}

func (k scoreKey) withScale(helper problem.Helper) problem.Helper {
	if k.Score.Present() {
		helper.Scale = readChoice(k.Score, "kind of score", scales())
		helper.Awards = problem.AwardsPoints
	}
	return helper
}

// readReference reads the path of the reference, or a mapping that says more.
func readReference(n yamlnode.Node, dir string) *program.Source {
	keys := referenceKeys{Path: n}
	if n.IsMapping() {
		keys = yamlnode.Decode[referenceKeys](n)
	}
	return keys.source(keys.Path, dir)
}

// source returns the program at a path, to be built as the keys say.
func (k sourceKeys) source(path yamlnode.Node, dir string) *program.Source {
	return &program.Source{Path: readPath(path, dir), Language: k.Language.Word(), Entry: k.Entry.Word()}
}
