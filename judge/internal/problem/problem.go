// Package problem is the model of a problem: plain data that says how programs are judged.
//
// A [Problem] holds its [Case] values, the rules by which a program is run and checked
// ([Judging]), the rules for its inputs ([InputRules]), and a tree of [Group] values that turns
// results into a score. The packages spec and pack fill it in. Nobody changes it afterwards:
// [Problem.With] returns a changed copy.
//
// No rule of the model asks which format a problem was read from. When a format needs a rule that
// others do not have, that rule is a field with a name of its own.
package problem

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Problem is all that is needed to judge a program. Its paths are absolute.
type Problem struct {
	ID   string
	Name string // Name is the ID, unless the author gave a title.
	Path string // Path is the spec or the folder that messages name.
	// Aliases are other names under which the problem is handed in.
	Aliases []string
	// Statement is the path of the statement, or "".
	Statement string

	Limits      Limits
	Timing      Timing
	Submissions SubmissionRules
	Judging
	InputRules
	// Interactive marks a problem whose program talks with a judge. It matters only if there is no Interactor.
	// Then only "gavel run" judges the problem, and no verdict depends on this field.
	Interactive bool
	// Memcheck means that a memory error fails a case in every group. The cases say themselves whether they are checked.
	Memcheck bool

	// Reference is the program whose outputs are the answers. It may be nil.
	Reference *program.Source
	Solutions []Solution

	// Cases are in the order in which they are judged.
	Cases []Case
	// Defaults are the settings of an input that is not among the Cases, such as a new one.
	Defaults Settings
	// RunDuplicatesOnce lets cases that differ only in their names share one run. It suits a
	// problem whose groups share cases by repeating them.
	RunDuplicatesOnce bool

	// RootGroup holds all the groups, and gives the score. If it is nil, the cases share 100 points.
	RootGroup *Group
	// StopsAtFailure means that the author's judge stops at the first failing case, so that
	// nothing is expected of a solution on the later ones.
	StopsAtFailure bool

	SelfTests SelfTests
	Storage   Storage
	Warnings  []diag.Finding

	// narrowing is set if the rules of one group have been made those of the problem.
	narrowing *narrowing
}

// New returns a problem with the default limits and no cases, for a loader to fill in.
func New(path, id string) *Problem {
	return &Problem{
		ID:     id,
		Name:   id,
		Path:   path,
		Limits: DefaultLimits(),
		Timing: Timing{Margins: DefaultMargins()},
	}
}

// CanGenerate reports whether the problem has a way to make new inputs.
func (p *Problem) CanGenerate() bool { return p.Format != nil || len(p.Generators) > 0 }

// CanAnswer reports whether a new input can be judged.
func (p *Problem) CanAnswer() bool { return p.Reference != nil || !p.NeedsAnswers() }
