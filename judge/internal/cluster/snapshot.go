package cluster

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// snapshotOf describes a prepared problem for the workers. It also returns the inputs and the
// answers that the snapshot names by their digests.
func snapshotOf(prepared *engine.Prepared) (*problemSnapshot, map[store.Digest]store.Blob, error) {
	p := prepared.Problem
	s := &problemSnapshot{
		Limits:        p.Limits,
		HelperLimits:  p.HelperLimits,
		Multipliers:   p.Timing.Multipliers,
		ChecksResult:  p.ChecksResult,
		InteractsOnce: p.InteractsOnce,
		Passes:        p.Passes,
		Files:         p.Files,
		ExitCode:      p.ExitCode,
	}
	if p.DataFilesInWorkDir {
		s.DataFiles = "package"
	}
	for _, checker := range p.Checker.Programs() {
		helper, err := snapshotOfHelper(prepared.Builder, problem.CheckerRole, checker)
		if err != nil {
			return nil, nil, err
		}
		s.Checkers = append(s.Checkers, helper)
	}
	if p.Interactor != nil {
		helper, err := snapshotOfHelper(prepared.Builder, problem.InteractorRole, *p.Interactor)
		if err != nil {
			return nil, nil, err
		}
		s.Interactor = &helper
	}
	content := map[store.Digest]store.Blob{}
	for _, c := range prepared.Cases {
		one, err := snapshotOfCase(c, p.Checker)
		if err != nil {
			return nil, nil, err
		}
		s.Cases = append(s.Cases, one)
		content[one.Input] = c.Input
		if c.Answer != nil {
			content[one.Answer] = *c.Answer
		}
	}
	return s, content, nil
}

func snapshotOfHelper(builder *engine.Builder, role problem.Role, helper problem.Helper) (helperSnapshot, error) {
	bundle, err := builder.ReadHelper(*helper.Source)
	if err != nil {
		return helperSnapshot{}, err
	}
	if bundle == nil {
		return helperSnapshot{}, diag.Errorf(diag.Pos{File: helper.Source.Path}, "the %s is an executable, and workers need its source", role)
	}
	return helperSnapshot{
		Source:          bundle.Pack(),
		Protocol:        helper.Protocol,
		ProtocolAssumed: helper.ProtocolAssumed,
		Scale:           helper.Scale,
		Args:            helper.Args,
	}, nil
}

// snapshotOfCase describes a prepared case, in which the reference has supplied all that it can.
func snapshotOfCase(c problem.Case, checker problem.Checker) (s caseSnapshot, err error) {
	s = caseSnapshot{
		Args:        c.Args,
		CheckerArgs: c.CheckerArgs,
		Comparer:    checker.ComparerFor(c),
		ExitCode:    c.ExitCode,
		Memcheck:    c.Memcheck,
	}
	s.Input, err = c.Input.Digest()
	if err != nil {
		return s, err
	}
	if c.Answer != nil {
		s.Answer, err = c.Answer.Digest()
		if err != nil {
			return s, err
		}
	}
	for _, file := range c.Files {
		data, err := file.Content.ReadAll()
		if err != nil {
			return s, err
		}
		s.Files = append(s.Files, program.File{Name: file.Name, Data: data})
	}
	for _, file := range c.OutputFiles {
		data, err := file.Answer.ReadAll()
		if err != nil {
			return s, err
		}
		s.OutputFiles = append(s.OutputFiles, program.File{Name: file.Name, Data: data})
	}
	return s, nil
}

func (s caseSnapshot) hasAnswer() bool { return s.Answer != store.Digest{} }

// helpers lists the checkers and then the interactor.
func (s *problemSnapshot) helpers() []helperSnapshot {
	if s.Interactor == nil {
		return s.Checkers
	}
	return append(slices.Clip(s.Checkers), *s.Interactor)
}

// check refuses a snapshot that lacks a source, or that names a file outside the working folder.
func (s *problemSnapshot) check() error {
	for _, helper := range s.helpers() {
		if helper.Source == nil || len(helper.Source.Files) == 0 {
			return errors.New("a checker was sent without its source")
		}
	}
	files := []program.File{{Name: cmp.Or(s.Files.Input, "-")}, {Name: cmp.Or(s.Files.Output, "-")}}
	for _, c := range s.Cases {
		files = append(files, c.Files...)
		files = append(files, c.OutputFiles...)
	}
	return program.CheckNames(files)
}

// problem is the reverse of snapshotOf, without the cases.
func (s *problemSnapshot) problem() *problem.Problem {
	p := &problem.Problem{
		Limits: s.Limits,
		Timing: problem.Timing{Multipliers: s.Multipliers},
		Judging: problem.Judging{
			ChecksResult:       s.ChecksResult,
			Passes:             s.Passes,
			InteractsOnce:      s.InteractsOnce,
			Files:              s.Files,
			ExitCode:           s.ExitCode,
			DataFilesInWorkDir: s.DataFiles != "",
			HelperLimits:       s.HelperLimits,
		},
	}
	for i, checker := range s.Checkers {
		if i == 0 {
			p.Checker.Program = new(checker.helper())
		} else {
			p.Checker.More = append(p.Checker.More, checker.helper())
		}
	}
	if s.Interactor != nil {
		p.Interactor = new(s.Interactor.helper())
	}
	return p
}

func (s helperSnapshot) helper() problem.Helper {
	return problem.Helper{
		Source:          &program.Source{Packed: s.Source},
		Protocol:        s.Protocol,
		ProtocolAssumed: s.ProtocolAssumed,
		Scale:           s.Scale,
		Args:            s.Args,
	}
}

// problemCase is the reverse of snapshotOfCase, given the content that the digests name.
func (s caseSnapshot) problemCase(input store.Blob, answer *store.Blob) problem.Case {
	settings := problem.Settings{
		Args:        s.Args,
		CheckerArgs: s.CheckerArgs,
		Comparer:    &s.Comparer,
		ExitCode:    s.ExitCode,
		Memcheck:    s.Memcheck,
	}
	for _, file := range s.Files {
		settings.Files = append(settings.Files, problem.File{Name: file.Name, Content: store.Bytes(file.Data)})
	}
	for _, file := range s.OutputFiles {
		settings.OutputFiles = append(settings.OutputFiles, problem.OutputFile{Name: file.Name, Answer: new(store.Bytes(file.Data))})
	}
	return problem.Case{Input: input, Answer: answer, Settings: settings}
}
