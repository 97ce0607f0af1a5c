// Package mutants lists the mutants of a program and builds them, many in one build.
//
// [List] asks package mutate for the mutants of each source. A [Builder] sorts those that can be switched on at run
// time into batches (plan.go). A batch is compiled once, as a mutate.Schema, and each of its mutants is that program
// with an environment variable (batch.go). If the compiler refuses the schema, its log tells which mutants to leave
// out (blame.go). Every other mutant is built alone.
package mutants

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Mutant is one small change to a program.
type Mutant struct {
	Kind string
	Pos  diag.Pos
	// Before and After are the first line that changes.
	Before, After string

	// file is an index into the bundle's files.
	file int
	edit mutate.Mutant
}

// Supports reports whether mutants can be made of a bundle, which may be nil.
func Supports(bundle *program.Bundle) bool {
	return bundle != nil && mutate.Supports(bundle.Language.ID)
}

// List returns the mutants of all of a bundle's sources, in source order. The only error is that of ctx.
func List(ctx context.Context, bundle *program.Bundle) ([]Mutant, error) {
	if !Supports(bundle) {
		return nil, nil
	}
	var list []Mutant
	for i, file := range bundle.Files {
		if !bundle.IsSource(file) {
			continue
		}
		edits, err := mutate.Mutants(ctx, bundle.Language.ID, file.Data)
		if err != nil {
			return nil, err
		}
		for _, edit := range edits {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			list = append(list, describe(file, i, edit))
		}
	}
	return list, nil
}

// describe returns the mutant that makes an edit in the file which has an index in its bundle.
func describe(file program.File, index int, edit mutate.Mutant) Mutant {
	firstLine := func(text string) string {
		line, _, _ := strings.Cut(text, "\n")
		return strings.TrimSpace(line)
	}
	lineStart := bytes.LastIndexByte(file.Data[:edit.Start], '\n') + 1
	before := string(file.Data[lineStart:edit.Start])
	after, _, _ := bytes.Cut(file.Data[edit.End:], []byte("\n"))
	return Mutant{
		Kind:   string(edit.Kind),
		Pos:    diag.Pos{File: cmp.Or(file.Origin, file.Name), Line: edit.Line, Column: edit.Column},
		Before: firstLine(before + string(file.Data[edit.Start:edit.End]) + string(after)),
		After:  firstLine(before + edit.With + string(after)),
		file:   index,
		edit:   edit,
	}
}
