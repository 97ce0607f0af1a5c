package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

func addCommand() command {
	return command{
		name: "add", summary: "vet a new case and save it", arguments: "PROBLEM FILE",
		details: `The case is saved if it is valid and new and every accepted solution passes it.
Each known-bad solution is tried on it too. FILE may be "-" for standard input.`,
		examples: []string{"gavel add sum tricky.in", "gavel gen sum --set n=max | gavel add sum - --name largest", "gavel add sum tricky.in --dry-run"},
		flags: []cli.Flag{
			switchFlag("dry-run", "vet the case without saving it"),
			valueFlag("name", "the case's `NAME` (default: the file's)"),
			valueFlag("to", "the case `SET` to add it to (default: added)"),
			valueFlag("answer", "the `FILE` with its answer (default: the reference's output)"),
			switchFlag("force", "save it although an accepted solution fails it"),
		},
		run: add,
	}
}

func add(c *call) (int, error) {
	p, err := c.problem()
	if err != nil {
		return 0, err
	}
	if !c.flags.Bool("dry-run") {
		if err := spec.CheckWritable(p); err != nil {
			return 0, err
		}
	}
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	path := c.line.arguments[1]
	addition := spec.NewCase{Set: "added"}
	if path != "-" {
		addition.Name, _ = spec.CheckName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))) // else it gets a number
	}
	candidate, err := c.fileCase(p, path)
	if err == nil && c.flags.IsSet("answer") {
		var answer problem.Case
		answer, err = c.fileCase(p, c.flags.String("answer"))
		candidate.Answer = &answer.Input
	}
	if err = errors.Join(err, parseFlag(c, "name", &addition.Name, spec.CheckName), parseFlag(c, "to", &addition.Set, spec.CheckName)); err != nil {
		return 0, err
	}
	vetting, err := validate.NewCase(c.ctx, prepared, candidate)
	if err != nil {
		return 0, err
	}
	fit := vetting.OK() || c.flags.Bool("force") && vetting.Valid && vetting.DuplicateOf == ""
	var saved *spec.Saved
	if fit && !c.flags.Bool("dry-run") {
		if saved, err = saveCase(c.ctx, p, addition, candidate.Input, vetting.Answer); err != nil {
			return 0, err
		}
	}
	return exitCodeIf(fit), c.report(func() json.Document { return json.Vetting(vetting, saved) }, func() { terminal.Vetting(c.out, vetting, saved) })
}

func saveCase(ctx context.Context, p *problem.Problem, addition spec.NewCase, input, answer store.Blob) (*spec.Saved, error) {
	var err error
	if addition.Input, err = input.ReadAll(); err != nil {
		return nil, err
	}
	content, err := answer.ReadAll()
	if err != nil {
		return nil, err
	}
	addition.Answer = append([]byte{}, content...) // an empty answer is still one
	saved, err := spec.Save(ctx, p, addition)
	return &saved, err
}
