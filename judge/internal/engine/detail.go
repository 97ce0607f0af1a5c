package engine

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Explainer says why cases failed. The package explain provides it. The engine calls it while an
// output is still at hand, and no verdict depends on what it finds.
type Explainer interface {
	// Attempt describes a failed attempt, on the machine that ran it.
	Attempt(ctx context.Context, failed *Attempt) (*Detail, error)
	// Unfailed describes an attempt that passed or that has no answer, on the machine that ran it.
	Unfailed(ctx context.Context, attempt *Attempt) (*Detail, error)
	// NearMiss names the slip that makes an attempt's output wrong, with the keys of a checker that forgive it.
	// The result is zero if no keys do.
	NearMiss(attempt *Attempt) (compare.NearMiss, error)
	// Fault describes a judge error, or returns nil.
	Fault(fault *Fault) *Detail
	// NarrowToTest returns the detail with only the failing test as its input, if the case has
	// several tests and that one can be found. It is called wherever the case was run.
	NarrowToTest(ctx context.Context, s *Submission, c problem.Case, detail *Detail) (*Detail, error)
}

// Detail is what a reader needs to understand one failure. It is small however large the case
// is. Workers send it as JSON, so the names of its fields are part of their protocol.
type Detail struct {
	InputTitle string
	Input      compare.Window
	// Arguments are quoted as one would type them. They are clipped, and safe to show.
	Arguments string `json:",omitempty"`
	// GivenFiles are the first few of the case's files, and MoreGivenFiles counts the rest.
	GivenFiles     []GivenFile `json:",omitempty"`
	MoreGivenFiles int         `json:",omitempty"`
	// WrongFiles are the first of the output files that were not accepted, and MoreWrongFiles counts the rest.
	WrongFiles     []FileDetail `json:",omitempty"`
	MoreWrongFiles int          `json:",omitempty"`

	// Test counts from 1 among the Tests of the input. It is 0 unless the failure is known to be in that test.
	Test, Tests int
	// Diff is set if the output was compared with the answer and found wrong.
	Diff *compare.Diff
	// Author is who printed the output, if that was not the submission.
	Author string
	Hints  []string
	// Crash is set if the submission crashed, and its runtime said how.
	Crash *Crash

	// Rejected means that a checker program refused the Output. The Answer is the problem's.
	Rejected       bool
	Output, Answer compare.Window

	// Interactive means that Dialogue is the end of what was said. EarlierLines came before it.
	Interactive  bool
	Dialogue     []DialogueLine
	EarlierLines int
}

// HasOutputs reports whether the detail shows anything that the program printed or wrote.
func (d *Detail) HasOutputs() bool {
	return d.Diff != nil || d.Rejected || d.Interactive || len(d.WrongFiles) > 0
}

// GivenFile is the start of a file that the program found in its working folder.
type GivenFile struct {
	Name  string
	Start compare.Window
}

// FileDetail shows what is wrong with one output file.
type FileDetail struct {
	// Message names the file, and is not yet safe to show.
	Name, Message string
	// Diff is set if the file was compared with its answer. Otherwise it is Missing, or a checker program refused the Output.
	Diff           *compare.Diff
	Missing        bool
	Output, Answer compare.Window
}

// DialogueLine is one line of what a program and an interactor said.
type DialogueLine struct {
	By Speaker
	// Text is clipped, and not yet safe to show.
	Text string
	// Unfinished means that no newline came after it.
	Unfinished bool
}

// Speaker is who said a line of a dialogue.
type Speaker string

// The speakers. NextPass stands for no one, and marks where the program starts again.
// A person who plays the interactor's side speaks as ByInteractor.
const (
	ByProgram    Speaker = "program"
	ByInteractor Speaker = "interactor"
	NextPass     Speaker = "pass"
)
