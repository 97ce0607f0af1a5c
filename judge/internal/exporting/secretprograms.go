package exporting

import (
	"bytes"
	"path"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// secretProgram is the reference, a solution or a generator.
type secretProgram struct {
	// role is as messages name it: "reference".
	role string
	// sources are its own code. Its other files, such as headers, may well be shared with a checker or a driver.
	sources, others []program.File
	// mayBeStarter is set for a solution that fails, which may be the code that a statement gives students to start from.
	mayBeStarter bool
}

// secretPrograms reads the programs of a problem that students must not get. One that cannot be read is passed over.
func secretPrograms(p studentProblem) []secretProgram {
	var secrets []secretProgram
	for _, s := range p.Problem.KnownSolutions() {
		secret := readSecretProgram(p, s.Source)
		secret.role = "solution"
		if p.Problem.Reference != nil && s.Source.Path == p.Problem.Reference.Path {
			secret.role = string(problem.ReferenceRole)
		}
		secret.mayBeStarter = !s.Accepted()
		secrets = append(secrets, secret)
	}
	generators := slices.Clone(p.Problem.Generators)
	for _, c := range p.Problem.Cases {
		if c.Recipe != nil && c.Recipe.Generator != nil {
			generators = append(generators, *c.Recipe.Generator)
		}
	}
	for _, same := range lists.GroupBy(generators, func(h problem.Helper) string { return h.Source.Path }) {
		secret := readSecretProgram(p, *same[0].Source)
		secret.role = string(problem.GeneratorRole)
		secrets = append(secrets, secret)
	}
	return secrets
}

func readSecretProgram(p studentProblem, source program.Source) secretProgram {
	bundle, _ := p.Builder.Read(source) // What is not source code is read as plain files.
	if bundle == nil {
		files, _ := program.ReadFiles([]string{source.Path})
		return secretProgram{sources: files}
	}
	isOther := func(f program.File) bool { return !bundle.IsSource(f) && path.Base(f.Name) != "testlib.h" }
	return secretProgram{sources: lists.Filter(bundle.Files, bundle.IsSource), others: lists.Filter(bundle.Files, isOther)}
}

// findProgram looks for a program's files, whole or in large part, in the copied files.
func (s *secretSearch) findProgram(secret secretProgram) {
	for _, source := range secret.sources {
		code := newCode(source)
		where := diag.Path(source.Origin)
		files := s.files
		if len(code.squeezed) >= shortestQuote {
			files = slices.Concat(s.files, s.caseParts)
		}
		for _, file := range files {
			// A program of several files may have its own copy of the driver, so that it builds by itself.
			isDriver := len(secret.sources) > 1 && isIncludedAs(file, source)
			isStarter := secret.mayBeStarter && file.isStatement
			switch {
			case code.isWholeIn(file) && (isDriver || isStarter):
				s.warn(file, "has all of %s, from the %s", where, secret.role)
			case code.isWholeIn(file):
				s.refuse(file, "has all the code of the %s %s", secret.role, where)
			case code.isMostlyIn(file):
				s.warn(file, "has much of the code of the %s %s", secret.role, where)
			}
		}
	}
	for _, other := range secret.others {
		code := newCode(other)
		for _, file := range s.files {
			if code.isWholeIn(file) && !isIncludedAs(file, other) {
				s.warn(file, "has all of %s, which the %s uses", diag.Path(other.Origin), secret.role)
			}
		}
	}
}

// isIncludedAs reports whether a file is one that takes the place of a program's own when that is judged.
func isIncludedAs(file copiedFile, own program.File) bool {
	return file.isIncluded && path.Base(file.name) == path.Base(own.Name)
}

// code is one file of a program, prepared for the search.
type code struct {
	target   string
	squeezed []byte
	// lines are those that are long enough to tell it from other code, squeezed too.
	lines [][]byte
}

// boilerplate matches the start of a squeezed line that many programs have.
var boilerplate = text.LazyRegexp(`^(#include|import|from|using|package|publicstaticvoidmain|intmain|if__name__|for\(int)`)

func newCode(file program.File) code {
	const shortestLine = 12
	data := text.Clean(file.Data)
	c := code{target: store.WithoutLinks(file.Origin), squeezed: squeeze(data)}
	for line := range bytes.Lines(data) {
		if line = squeeze(line); len(line) >= shortestLine && !boilerplate().Match(line) {
			c.lines = append(c.lines, line)
		}
	}
	return c
}

// isWholeIn reports whether a file is the code or quotes all of it.
func (c code) isWholeIn(file copiedFile) bool {
	switch {
	case len(c.squeezed) == 0:
		return false
	case file.target != "" && c.target == file.target || bytes.Equal(c.squeezed, file.squeezed):
		return true
	}
	return len(c.squeezed) >= shortestQuote && bytes.Contains(file.squeezed, c.squeezed)
}

// isMostlyIn reports whether a file has two thirds of the code's lines, and at least three.
func (c code) isMostlyIn(file copiedFile) bool {
	const fewest, mostTried = 3, 300
	lines := c.lines[:min(len(c.lines), mostTried)]
	found := lists.Count(lines, func(line []byte) bool { return bytes.Contains(file.squeezed, line) })
	return found >= fewest && 3*found >= 2*len(lines)
}
