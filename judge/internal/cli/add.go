package cli

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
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
		name:      "add",
		summary:   "vet a new case and save it",
		arguments: "PROBLEM [FILE]",
		details: `The case is saved if it is valid and new and every accepted solution passes it.
Each known-bad solution is tried on it too. It joins every group whose bounds it
meets. Without FILE, or with "-", the input comes from standard input. On a
terminal, gavel asks for the input and then for the answer.`,
		examples: []string{
			"gavel add sum",
			"gavel add a.cpp",
			"gavel add sum tricky.in",
			"gavel add ./tests tricky.in --reference brute.py",
			"echo 1 2 | gavel add ./tests --answer-text 3",
			"gavel gen sum --set n=max | gavel add sum - --name largest",
			"gavel add sum tricky.in --dry-run",
		},
		flags: []cli.Flag{
			switchFlag("dry-run", "vet the case without saving it"),
			valueFlag("name", "the case's `NAME` (default: the file's)"),
			valueFlag("to", "the case `SET` to add it to (default: added)"),
			valueFlag("group", "hold it to the bounds of the group `NAME`, which it joins"),
			valueFlag("answer", "the `FILE` with its answer, or - (default: the reference's output)"),
			valueFlag("answer-text", "its answer, as `TEXT`"),
			valueFlag("reference", "take its answer from this `PROGRAM`"),
			switchFlag("no-answer", "save it without an answer, if the problem has no reference"),
			switchFlag("force", "save it although an accepted solution fails it"),
		},
		run: add,
	}
}

func add(c *call) (int, error) {
	p, loadErr := loadProblemToAddTo(c)
	addition, nameErr := nameCandidate(c)
	err := errors.Join(loadErr, nameErr, checkAnswerFlags(c))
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
		candidate.Answer, candidate.Settings = vetting.Answer, vetting.Settings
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

// loadProblemToAddTo is loadProblem, except that a reference which --reference replaces must still pass the new case.
// Otherwise it could dispute the stored answer, and so make a judge error of later runs.
func loadProblemToAddTo(c *call) (*problem.Problem, error) {
	p, err := c.load(c.line.arguments[0])
	if err != nil {
		return nil, err
	}
	overrides, err := c.flags.overrides(p)
	if err != nil {
		return nil, err
	}
	changed := p.With(overrides)
	if overrides.Reference != nil {
		changed.Solutions = p.KnownSolutions()
	}
	return changed, nil
}

// candidatePath is the FILE argument, which is "-" by default.
func candidatePath(c *call) string {
	if len(c.line.arguments) < 2 {
		return "-"
	}
	return c.line.arguments[1]
}

// checkAnswerFlags refuses flags that leave it unclear what the answer is.
func checkAnswerFlags(c *call) error {
	err := c.flags.refuseTogether([][2]string{
		{"answer", "answer-text"}, {"no-answer", "answer"}, {"no-answer", "answer-text"}, {"no-answer", "reference"},
	})
	if err == nil && candidatePath(c) == "-" && c.flags.String("answer") == "-" && !isTyped() {
		return diag.Errorf(diag.Pos{}, "the input and the answer cannot both be piped").WithHint("give the answer with --answer-text TEXT")
	}
	return err
}

// readCandidate reads the new case. Its answer is nil if none was given.
func readCandidate(c *call, p *problem.Problem) (problem.Case, error) {
	candidate, err := c.readCase(c.ctx, p, candidatePath(c), inputPrompt)
	if err != nil {
		return candidate, err
	}
	typed := candidatePath(c) == "-" && isTyped()
	if typed && candidate.Input.Size() == 0 {
		return candidate, diag.Errorf(diag.Pos{}, "no input was typed").WithHint("for a case with an empty input, give the FILE /dev/null")
	}
	candidate.Answer, err = readAnswer(c, p, typed)
	return candidate, err
}

// readAnswer returns the answer that the user gives for the new case, or nil if the reference is to give it or there is none.
func readAnswer(c *call, p *problem.Problem, inputWasTyped bool) (*store.Blob, error) {
	switch {
	case c.flags.IsSet("answer"):
		answer, err := c.readCase(c.ctx, p, c.flags.String("answer"), answerPrompt)
		return &answer.Input, err
	case c.flags.IsSet("answer-text"):
		return new(textAsStored(p, []byte(c.flags.String("answer-text")))), nil
	case c.flags.Bool("no-answer") && p.Reference != nil:
		return nil, diag.Errorf(diag.Pos{}, "--no-answer: the problem has a reference, which answers every case").
			WithHint("leave out --no-answer")
	case c.flags.Bool("no-answer") || c.flags.IsSet("reference") || !p.NeedsAnswers():
		return nil, nil
	case inputWasTyped:
		return askForAnswer(c, p)
	case p.CanAnswer():
		return nil, nil
	}
	return nil, diag.Errorf(diag.Pos{File: p.Path}, "the problem has no reference to answer the case").
		WithHint("give the answer with --answer FILE, --answer-text TEXT or --reference PROGRAM, or add --no-answer")
}

// askForAnswer has the user type the answer. It returns nil if that is blank.
func askForAnswer(c *call, p *problem.Problem) (*store.Blob, error) {
	ifBlank := "Leave it empty to save the case without one."
	if p.CanAnswer() {
		ifBlank = "Leave it empty to take the reference's."
	}
	typed, err := c.readTyped(c.ctx, answerPrompt, ifBlank)
	if err != nil || len(bytes.TrimSpace(typed)) == 0 {
		return nil, err
	}
	return new(textAsStored(p, typed)), nil
}

// nameCandidate returns the name and the set that the new case is to have.
func nameCandidate(c *call) (spec.NewCase, error) {
	addition := spec.NewCase{Set: problem.AddedSet}
	path := candidatePath(c)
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
	addition.Settings = candidate.Settings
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
