package cli

import (
	"github.com/gavel-judge/gavel/judge/internal/scaffold"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func newCommand() command {
	return command{
		name:      "new",
		summary:   "add a working problem to the workspace, ready to edit",
		arguments: "ID",
		examples:  []string{"gavel new maze", "gavel new maze --language go"},
		flags:     scaffoldFlags(),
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
	id := c.line.arguments[0]
	created, err := scaffold.New(root, id, language)
	if err != nil {
		return 0, err
	}
	return exitOK, reportCreated(c, created, runExamples(id, ".", created))
}
