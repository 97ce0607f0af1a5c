package cli

import (
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/importing"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

func importCommand() command {
	return command{
		name:      "import",
		summary:   "make a problem of an ICPC or Polygon package",
		arguments: "PACKAGE",
		details:   "PACKAGE is a folder or a zip. What a spec cannot say is listed. Nothing is overwritten.",
		examples:  []string{"gavel import sum.zip", "gavel import packages/a --id sum --output contest"},
		flags: []cli.Flag{
			valueFlag("id", "the new problem's `ID` (default: the package's name)"),
			valueFlag("output", "the workspace `DIR`, which may be new (default: this one)", "o"),
			valueFlag("format", "refuse any other `FORMAT`: icpc or polygon"),
		},
		run: importPackage,
	}
}

func importPackage(c *call) (int, error) {
	var format string
	err := parseFlag(c.flags, "format", &format, oneOf[string](importing.Formats()))
	if err != nil {
		return 0, err
	}
	root, err := importRoot(c.flags)
	if err != nil {
		return 0, err
	}
	p, err := c.loadProblem()
	if err != nil {
		return 0, err
	}
	options := importing.Options{Argument: c.line.arguments[0], Format: format, Root: root, ID: c.flags.String("id")}
	plan, err := importing.NewPlan(p, options)
	if err != nil {
		return 0, err
	}
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	p = prepared.Problem
	c.warn(p.Warnings...)
	c.showStage("importing")
	c.hold.begin()
	result, err := plan.Run(c.ctx, prepared)
	if err != nil {
		return 0, err
	}
	next := []string{terminal.CommandLine("gavel", "verify", result.ID)}
	here, _ := spec.FindWorkspace(".") // Outside any workspace, it is empty.
	if here != root {
		next = append([]string{terminal.CommandLine("cd", diag.Path(root))}, next...)
	}
	return exitOK, c.report(json.Import(result, p), func() { terminal.Import(c.out, result, next...) })
}

// importRoot is the workspace that the problem goes to.
func importRoot(flags flagValues) (string, error) {
	if flags.IsSet("output") {
		return filepath.Abs(flags.String("output"))
	}
	root, err := spec.FindWorkspace(".")
	if err != nil {
		return "", diag.Errorf(diag.Pos{}, "not inside a workspace").WithHint("name one, or a folder for a new one, with --output DIR")
	}
	return root, nil
}
