package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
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
	judge, err := c.open()
	if err != nil {
		return 0, err
	}
	p, path := judge.Problem, c.line.arguments[1]
	addition := problem.NewCase{Set: "added"}
	if path != "-" {
		addition.Name, _ = problem.CheckName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))) // else it gets a number
	}
	candidate, err := c.fileCase(p, path)
	if err == nil && c.flags.IsSet("answer") {
		var answer problem.Case
		answer, err = c.fileCase(p, c.flags.String("answer"))
		candidate.Answer = &answer.Input
	}
	if err = errors.Join(err, parseFlag(c, "name", &addition.Name, problem.CheckName), parseFlag(c, "to", &addition.Set, problem.CheckName)); err != nil {
		return 0, err
	}
	vetting, err := validate.Vet(c.ctx, judge, candidate, c.counting("trying the solutions"))
	if err != nil {
		return 0, err
	}
	fit := vetting.OK() || c.flags.Bool("force") && vetting.Valid && vetting.DuplicateOf == ""
	var saved *problem.Saved
	if fit && !c.flags.Bool("dry-run") {
		if saved, err = saveCase(p, addition, candidate.Input, vetting.Answer); err != nil {
			return 0, err
		}
	}
	return exitCodeIf(fit), c.report(func() json.Document { return json.Vetting(vetting, saved) }, func() { terminal.Vetting(c.out, vetting, saved) })
}

func saveCase(p *problem.Problem, addition problem.NewCase, input, answer store.Blob) (*problem.Saved, error) {
	var err error
	if addition.Input, err = input.ReadAll(); err != nil {
		return nil, err
	}
	content, err := answer.ReadAll()
	if err != nil {
		return nil, err
	}
	addition.Answer = append([]byte{}, content...) // an empty answer is still one
	saved, err := p.Save(addition)
	return &saved, err
}
