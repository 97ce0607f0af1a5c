// Package native writes a problem in gavel's own layout: a spec, cases and solutions in a workspace. It runs no programs:
// the workflows in the packages importing and exporting do that, and pass the results in an Input. Write writes all of
// a problem, and WriteForStudents only what students may see.
//
// Both take the steps of writeDraft. Each step saves files in a stage, which is a temporary workspace, and returns its part of the
// spec. The stage is then loaded to check it, and moved into the real workspace.
package native

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/scaffold"
)

// Input is a problem with everything that only the engine can find out about it.
type Input struct {
	Problem *problem.Problem
	// Cases are the problem's cases in order. Each has either an input, or a Recipe whose generator prints the input.
	Cases []problem.Case
	// Read reads one of the problem's programs as a build would. The bundle is nil if that is not possible.
	Read      func(program.Source) (*program.Bundle, error)
	Languages program.Languages
	// Awards has, by case, the most points that the checker awarded to an accepted solution. It is read only if
	// NeedsAwards is true. Nil then means that no accepted solution could be run.
	Awards map[string]float64
}

// Result says what was written, and what could not be.
type Result struct {
	ID                          string
	Created                     []string // files and folders
	Cases, Generated, Solutions int
	Losses                      []Loss
	// Copies has the path that each file of a program or of the statement was read from, by its name in the workspace.
	Copies map[string]string
}

// Loss is something in the package that the new problem lacks.
type Loss struct {
	Message string
	Judging bool // it may change a verdict or a score
}

// Write writes the problem into the workspace at the absolute path root, which it creates if need be.
// The problem appears whole or not at all, and replaces nothing.
func Write(ctx context.Context, in *Input, root, id string) (*Result, error) {
	stage, err := newStage(ctx, root, id)
	if err != nil {
		return nil, err
	}
	defer stage.close()
	return writeDraft(ctx, newDraft(in, stage), root)
}

// writeDraft fills the stage, and moves the problem into the workspace at root.
func writeDraft(ctx context.Context, d *draft, root string) (*Result, error) {
	in, stage := d.Input, d.stage
	programs := newProgramWriter(d)
	args := findValidatorArgs(in.Problem)

	spec := writeSettings(d, programs, args)
	cases := writeCases(d, programs, spec)
	writeInvalidInputs(d, args, cases.budget)
	groups := flattenGroups(d, cases, args)
	spec.Groups = groups.list
	solutions := writeSolutions(d, programs, groups, spec)
	if stage.forStudents {
		writeStudentStatement(d)
	} else {
		writeStatement(d)
	}
	stage.saveYAML(stage.specFile(), "problem", spec)
	if err := errors.Join(stage.err, ctx.Err()); err != nil {
		return nil, err
	}

	loaded, err := stage.loadBack(cases.renamed, solutions)
	if err != nil {
		// The cause is not wrapped, because it would then be shown as a mistake of the user's.
		return nil, fmt.Errorf("the new problem does not load back, so nothing was written: %s", err.Error())
	}
	if loaded.Submissions.LanguagesFollowDrivers && in.Problem.Submissions.Languages == nil {
		d.loseJudging(`that any language may be used: a spec with drivers takes only their languages, unless "languages" lists more`)
	}
	// The schemas come first, because an import that is killed once its spec has appeared is not run again.
	var schemas []string
	if !stage.forStudents {
		schemas, _ = scaffold.AddSchemas(root) // Only editors use them, so the import stands without them.
	}
	created, err := stage.publish(ctx)
	if err != nil {
		return nil, err
	}
	return &Result{
		ID: stage.id, Created: append(created, schemas...), Losses: d.losses, Copies: d.copies,
		Cases: len(in.Cases), Generated: cases.generated, Solutions: solutions,
	}, nil
}

// draft is a problem that is being written, with the input that it is made from.
type draft struct {
	*Input
	stage  *stage
	losses []Loss
	copies map[string]string // as in Result
}

func newDraft(in *Input, s *stage) *draft {
	return &draft{Input: in, stage: s, copies: map[string]string{}}
}

// lose records a loss that changes no verdict and no score.
func (d *draft) lose(format string, args ...any) {
	d.addLoss(Loss{Message: fmt.Sprintf(format, args...)})
}

// loseJudging records a loss that may change a verdict or a score.
func (d *draft) loseJudging(format string, args ...any) {
	d.addLoss(Loss{Message: fmt.Sprintf(format, args...), Judging: true})
}

func (d *draft) addLoss(loss Loss) {
	if !slices.Contains(d.losses, loss) {
		d.losses = append(d.losses, loss)
	}
}

// isJudgedByProgram reports whether a problem has a checker program or an interactor. Only those award partial scores.
func isJudgedByProgram(p *problem.Problem) bool {
	return p.Checker.Program != nil || p.Interactor != nil
}
