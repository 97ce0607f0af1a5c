package cli

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/scaffold"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func newCommand() command {
	return command{
		name:      "new",
		summary:   "add a working problem to the workspace, ready to edit",
		arguments: "ID",
		examples:  []string{"gavel new maze", "gavel new maze --language go", "gavel new lab3 --kind function --language c"},
		flags:     append(scaffoldFlags(), valueFlag("kind", "start from a `KIND` of exercise: "+strings.Join(scaffold.Kinds(), ", "))),
		run:       newProblem,
	}
}

func newProblem(c *call) (int, error) {
	root, err := spec.FindWorkspace(".")
	if err != nil {
		return 0, err
	}
	language, err := scaffoldLanguage(c.flags)
	if err != nil {
		return 0, err
	}
	kind := scaffold.StdinKind
	if err := parseFlag(c.flags, "kind", &kind, oneOf[scaffold.Kind](scaffold.Kinds())); err != nil {
		return 0, err
	}
	id := c.line.arguments[0]
	created, err := scaffold.New(root, id, kind, language)
	if err != nil {
		return 0, err
	}
	return exitOK, reportCreated(c, created, runExamples(id, ".", created))
}
