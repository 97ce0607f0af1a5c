package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/native"
	"github.com/gavel-judge/gavel/judge/internal/pack/polygon"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/scaffold"
)

func importCommand() command {
	return command{
		name: "import", summary: "make a problem of an ICPC or Polygon package", arguments: "PACKAGE",
		details:  "PACKAGE is a folder or a zip. What a spec cannot say is listed. Nothing is overwritten.",
		examples: []string{"gavel import sum.zip", "gavel import packages/a --id sum --output contest"},
		flags: []cli.Flag{
			valueFlag("id", "the new problem's `ID` (default: the package's name)"),
			valueFlag("output", "the workspace `DIR`, which may be new (default: this one)", "o"),
			valueFlag("format", "refuse any other `FORMAT`: icpc or polygon"),
		},
		run: importPackage,
	}
}

func importPackage(c *call) (int, error) {
	var wanted string
	if err := parseFlag(c, "format", &wanted, oneOf[string]([]string{"icpc", polygon.Name})); err != nil {
		return 0, err
	}
	root, err := c.importRoot()
	if err != nil {
		return 0, err
	}
	judge, err := c.open()
	if err != nil {
		return 0, err
	}
	p := judge.Problem
	if err := checkImportable(p, c.line.arguments[0], wanted, root); err != nil {
		return 0, err
	}
	id := cmp.Or(c.flags.String("id"), native.IDFrom(p.ID))
	if err := scaffold.CheckNew(root, id, "choose another id with --id"); err != nil {
		return 0, err
	}
	c.warn(p.Warnings)
	c.status.Set("importing")
	result, err := native.Import(c.ctx, judge, root, id)
	if err != nil {
		return 0, err
	}
	schemas, _ := scaffold.AddSchemas(root) // they only serve editors
	result.Created = append(result.Created, schemas...)
	next := []string{terminal.CommandLine("gavel", "verify", id)}
	if here, _ := problem.FindWorkspace("."); here != root {
		next = append([]string{terminal.CommandLine("cd", diag.Path(root))}, next...)
	}
	return exitOK, c.report(func() json.Document { return json.Import(result, p) }, func() { terminal.Import(c.out, result, next...) })
}

func (c *call) importRoot() (string, error) {
	if dir := c.flags.String("output"); dir != "" {
		return filepath.Abs(dir)
	}
	root, err := problem.FindWorkspace(".")
	if err != nil {
		return "", diag.Errorf(diag.Pos{}, "not inside a workspace").WithHint("name one, or a folder for a new one, with --output DIR")
	}
	return root, nil
}

func checkImportable(p *problem.Problem, arg, wanted, root string) error {
	switch rel, err := filepath.Rel(p.Path, root); {
	case p.Package == "":
		return diag.Errorf(diag.Pos{}, "%q is not a package", arg).
			WithHint("an ICPC package has problem.yaml or data/secret at its top, and a Polygon package problem.xml")
	case !strings.HasPrefix(strings.ToLower(p.Package), wanted):
		return diag.Errorf(diag.Pos{}, "--format: the format of %q is %s, not %s", arg, p.Package, wanted)
	case err == nil && filepath.IsLocal(rel):
		return diag.Errorf(diag.Pos{File: root}, "the workspace would be inside the package").WithHint("name another with --output DIR")
	}
	_, err := p.Select(nil)
	return err
}
