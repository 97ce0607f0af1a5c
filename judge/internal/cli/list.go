package cli

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func listCommand() command {
	return command{
		name:     "list",
		summary:  "list the problems of the workspace",
		examples: []string{"gavel list"},
		run:      list,
	}
}

// workspaceProblems lists the ids of the problems in the workspace around the working folder.
func workspaceProblems() ([]string, error) {
	root, err := spec.FindWorkspace(".")
	if err != nil {
		return nil, err
	}
	return spec.List(root)
}

func list(c *call) (int, error) {
	ids, err := workspaceProblems()
	if err != nil {
		return 0, err
	}
	code := exitOK
	var findings, warnings []diag.Finding
	problems := make([]render.Listed, len(ids))
	for i, id := range ids {
		p, err := spec.Load(id, ".")
		problems[i] = render.Listed{ID: id, Problem: p, Err: err}
		if err != nil {
			code = exitUsage
			findings = append(findings, diag.Findings(err)...)
		} else {
			warnings = append(warnings, p.Warnings...)
		}
	}
	return code, c.report(json.List(problems), func() {
		if len(problems) == 0 {
			c.out.Line(`the workspace has no problems yet; "gavel new ID" makes one`)
			return
		}
		terminal.List(c.out, problems)
		terminal.Findings(c.err, findings)
		c.warn(warnings...)
	})
}
