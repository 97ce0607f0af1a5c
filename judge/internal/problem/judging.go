package problem

import "github.com/gavel-judge/gavel/judge/internal/compare"

// Judging says how a program is run on a case and how its output is checked. With the program,
// its limits and the case, that is all that a case's verdict depends on.
type Judging struct {
	Checker Checker
	// Interactor, if set, talks with the program over its standard streams.
	Interactor *Helper
	// ChecksResult means that the file which the interactor writes goes to the Checker.
	ChecksResult bool
	// Passes is the most times that a program runs on one case. Zero means one.
	Passes int
	// InteractsOnce means that the passes after the first read their input with no interactor.
	InteractsOnce bool
	// Files take the place of the program's standard streams.
	Files Files
	// ExitCode holds for the cases that have none of their own.
	ExitCode ExitCode
	// DataFilesInWorkDir puts those of a program's own files that are not code in its working folder.
	DataFilesInWorkDir bool
	// HelperLimits bound the helpers. A limit that is zero follows from the problem's Limits.
	HelperLimits Limits
	// SanitizeHelpers has the helpers built with sanitizers. It is no part of a cache key,
	// because it shows in the digests of the built programs.
	SanitizeHelpers bool `key:"-"`
}

// NeedsAnswers is false if the dialogue or the passes decide the verdict. The reference is then
// never asked for an answer, though a case may have a stored one.
func (j Judging) NeedsAnswers() bool {
	if j.Interactor != nil {
		return j.ChecksResult
	}
	return j.Passes <= 1
}

// RunsAlone reports whether a program runs once on a case, with no interactor.
func (j Judging) RunsAlone() bool { return j.Interactor == nil && j.Passes <= 1 }

// Files names the files that a program uses in place of its standard streams. Either may be "".
type Files struct{ Input, Output string }

// Checker says how an output is checked: by programs if there are any, and else by a comparer.
type Checker struct {
	Program *Helper
	// More are programs that must accept too, after Program.
	More    []Helper
	Options compare.Options
}

// Programs lists Program and More. It is empty if a comparer checks the output.
func (c Checker) Programs() []Helper {
	if c.Program == nil {
		return nil
	}
	return append([]Helper{*c.Program}, c.More...)
}

// ComparerFor returns the options by which a case's output is compared with its answer.
func (c Checker) ComparerFor(one Case) compare.Options {
	if one.Comparer != nil {
		return *one.Comparer
	}
	return c.Options
}

// String describes the checker in a few words.
func (c Checker) String() string {
	if c.Program != nil {
		return c.Program.Source.Name()
	}
	return c.Options.String()
}
