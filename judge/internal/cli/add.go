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
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

func addCommand() command {
	return command{
		name:      "add",
		summary:   "vet a new case and save it",
		arguments: "PROBLEM FILE",
		details: `The case is saved if it is valid and new and every accepted solution passes it.
Each known-bad solution is tried on it too. It joins every group whose bounds it
meets. FILE may be "-" for standard input.`,
		examples: []string{
			"gavel add sum tricky.in",
			"gavel gen sum --set n=max | gavel add sum - --name largest",
			"gavel add sum tricky.in --dry-run",
		},
		flags: []cli.Flag{
			switchFlag("dry-run", "vet the case without saving it"),
			valueFlag("name", "the case's `NAME` (default: the file's)"),
			valueFlag("to", "the case `SET` to add it to (default: added)"),
			valueFlag("group", "hold it to the bounds of the group `NAME`, which it joins"),
			valueFlag("answer", "the `FILE` with its answer (default: the reference's output)"),
			switchFlag("force", "save it although an accepted solution fails it"),
		},
		run: add,
	}
}

func add(c *call) (int, error) {
	p, loadErr := c.loadProblem()
	addition, nameErr := nameCandidate(c)
	err := errors.Join(loadErr, nameErr)
	if err == nil && !c.flags.Bool("dry-run") {
		err = spec.CheckCanSave(p, addition.Set)
	}
	if err != nil {
		return 0, err
	}
	prepared, err := c.prepare(c.ctx, p, engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	candidate, err := readCandidate(c, p)
	if err != nil {
		return 0, err
	}
	vetting, err := validate.NewCase(c.ctx, prepared, candidate)
	if err != nil {
		return 0, err
	}

	forced := c.flags.Bool("force") && vetting.Valid && vetting.DuplicateOf == ""
	accepted := vetting.OK() || forced
	var saved *spec.Saved
	if accepted && !c.flags.Bool("dry-run") {
		c.hold.begin()
		candidate.Answer = &vetting.Answer
		saved, err = saveCase(c.ctx, prepared, addition, candidate)
		if err != nil {
			return 0, err
		}
	}
	if saved != nil && saved.Existed {
		// Another gavel has saved this input since the problem was loaded.
		vetting.DuplicateOf = saved.Name
		saved = nil
		accepted = false
	}
	if saved != nil {
		vetting.Findings = append(vetting.Findings, spec.GroupNotes(p, []spec.Saved{*saved})...)
	}
	err = c.report(json.Vetting(vetting, saved), func() { terminal.Vetting(c.out, vetting, saved) })
	return exitCodeIf(accepted), err
}

// readCandidate reads the new case from FILE and --answer.
func readCandidate(c *call, p *problem.Problem) (problem.Case, error) {
	candidate, err := readCaseArgument(c.ctx, p, c.line.arguments[1])
	if err != nil || !c.flags.IsSet("answer") {
		return candidate, err
	}
	answer, err := readCaseArgument(c.ctx, p, c.flags.String("answer"))
	candidate.Answer = &answer.Input
	return candidate, err
}

// nameCandidate returns the name and the set that the new case is to have.
func nameCandidate(c *call) (spec.NewCase, error) {
	addition := spec.NewCase{Set: problem.AddedSet}
	path := c.line.arguments[1]
	if path != "-" {
		stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		addition.Name, _ = spec.CheckName(stem) // If the file's name will not do, the case gets a number.
	}
	err := errors.Join(
		parseFlag(c.flags, "name", &addition.Name, spec.CheckName),
		parseFlag(c.flags, "to", &addition.Set, spec.CheckName))
	return addition, err
}

// saveCase writes a candidate to the problem's workspace, in the groups that it joins.
// If its answer is nil, the reference is to give it.
func saveCase(ctx context.Context, prepared *engine.Prepared, addition spec.NewCase, candidate problem.Case) (*spec.Saved, error) {
	var err error
	candidate.Name, err = addition.NameIn(prepared.Problem)
	if err != nil {
		return nil, err
	}
	// A search that was interrupted still saves what it has found.
	groups, err := prepared.Inputs().GroupsOfCase(context.WithoutCancel(ctx), candidate)
	if err != nil {
		return nil, err
	}
	addition.Groups = problem.GroupNames(groups)
	addition.Input, err = candidate.Input.ReadAll()
	if err != nil {
		return nil, err
	}
	if candidate.Answer != nil {
		content, err := candidate.Answer.ReadAll()
		if err != nil {
			return nil, err
		}
		addition.Answer = append([]byte{}, content...) // An empty answer must not be nil, which means none.
	}
	addition.Generate = prepared.Inputs().GenerateCase
	saved, err := spec.Save(ctx, prepared.Problem, addition)
	if err != nil {
		return nil, err
	}
	return &saved, nil
}
