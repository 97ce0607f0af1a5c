// Package export defines what the writers of package formats have in common. A Writer turns an Input, which is a problem
// with its cases generated and its programs read, into a Package, which is files in memory. Package.Save then stores
// those as a folder or a zip. Writers run no programs: the workflow in the package exporting does that for them.
//
// Each family of formats has a Writer in a package below this one, such as icpcwriter. To add a format, write
// its Writer there and list it in exporting/formats.go.
package export

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Writer makes the packages of one format.
type Writer interface {
	// Trials lists the solutions that must be run before Write, because the format needs their results.
	Trials(in *Input) []Trial
	// Write makes the package. It does not change the input.
	Write(in *Input) (*Package, error)
}

// Input is a problem with everything that only the engine can find out about it.
type Input struct {
	Problem *problem.Problem
	// Name is the name that the package will have, without ".zip".
	Name string
	// Cases are the problem's cases in judging order, each with its input and its answer.
	Cases []problem.Case
	// Interactor and Checker are nil if the problem runs no such program.
	Interactor, Checker *Program
	Validators          []*Program
	// Solutions are the known solutions and the reference.
	Solutions []*Solution
}

// Program is an interactor, a checker or a validator, with its source.
type Program struct {
	problem.Helper
	Role      problem.Role
	Bundle    *program.Bundle // nil for a validator that gavel runs itself
	MainClass string          // set only for a program that runs on the JVM
}

// Solution is a known solution with its source.
type Solution struct {
	problem.Solution
	Bundle    *program.Bundle // nil if the solution is not source code, or cannot be read
	ReadError error
	Outcome   *Outcome // nil unless the Writer asked for a Trial
}

// Trial is a request to run a solution on the cases.
type Trial struct {
	Solution *Solution
	FailFast bool // no result is needed after the first failure
}

// Outcome is the result of a Trial.
type Outcome struct {
	// NotRun says why the solution could not be run. If it is set, the other fields are not.
	NotRun    string
	Verdict   problem.Verdict
	FullScore bool
	Passed    map[string]bool // by the name of the case
}

// Package is an exported problem that has not been saved yet.
type Package struct {
	Files     []File
	Cases     int      // how many different cases are among the files
	Solutions int      // how many solutions are among the files
	Needs     []string // the tools that a judge must have to run the package's validators, sorted
	Losses    []Loss
}

// File is one file of a Package.
type File struct {
	Name       string // its path in the package, with slashes
	Content    store.Blob
	Executable bool
	// SameAs, if set, names an earlier file with the same content. In a folder this file becomes a link to that one.
	// A zip repeats the content, because some judges do not follow the links in a zip.
	SameAs string
}

func (f File) mode() fs.FileMode {
	if f.Executable {
		return 0o755
	}
	return 0o644
}

// Loss is something about the problem that the package cannot express.
type Loss struct {
	Part    string // the topic, such as "scoring" or "limits"
	Message string
}

// Add adds a file.
func (p *Package) Add(name string, content store.Blob) {
	p.Files = append(p.Files, File{Name: name, Content: content})
}

// AddText adds a file that holds text.
func (p *Package) AddText(name, text string) { p.Add(name, store.Bytes([]byte(text))) }

// AddScript adds an executable file that holds text.
func (p *Package) AddScript(name, text string) {
	p.Files = append(p.Files, File{Name: name, Content: store.Bytes([]byte(text)), Executable: true})
}

// Need records tools that a judge must have.
func (p *Package) Need(tools ...string) {
	p.Needs = append(p.Needs, tools...)
	slices.Sort(p.Needs)
	p.Needs = slices.Compact(p.Needs)
}

// Lose records a loss, unless the same one is already recorded.
func (p *Package) Lose(part, format string, args ...any) {
	loss := Loss{Part: part, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(p.Losses, loss) {
		p.Losses = append(p.Losses, loss)
	}
}

// Refuse returns the error for a file that makes the export impossible.
func Refuse(path, hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{File: path}, "cannot be exported: "+format, args...).WithHint(hint)
}
