package problem

import (
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Case is one input, with all else that a program is given or held to on it.
type Case struct {
	Name string
	// Input is empty, if there is a Recipe, until the engine has generated it.
	Input store.Blob
	// HasNoInput means that the case gives only arguments or files. Its Input is empty, and no format applies to that.
	HasNoInput bool
	// Answer is nil if the reference is to give it.
	Answer *store.Blob
	Settings

	// Recipe, if set, makes the Input.
	Recipe *Recipe
	// Origin is what once made an Input that is stored, if that is known.
	Origin *Recipe
	// Groups are those that the case is in, each before any group around it.
	Groups []*Group
	// NamesGroups means that the case says itself which groups it is in, so that no group's Globs select it.
	NamesGroups bool
	// Public marks a sample whose name does not say that it is one.
	Public bool
	// Visible, if set, says whether students may see the case, whatever its name is.
	Visible *bool
	// Linked means that the input is a link to another, and so a duplicate on purpose.
	Linked bool

	// Pos is where the case is written. InputPos is where the text of its input starts, if that
	// is inside a case set.
	Pos, InputPos diag.Pos
}

// Settings say how the programs are called on a case, and what a submission must leave besides its output.
type Settings struct {
	// Args are the submission's arguments. The validators get them after their own.
	Args []string
	// Files are in the working folder when the submission or a validator starts.
	Files []File
	// OutputFiles must be in the working folder when the submission ends. The checker judges each as it does the output.
	OutputFiles []OutputFile
	// FindsOutputFiles means that the OutputFiles are yet to be found: they are those that the reference creates or
	// changes. Without a reference there are none.
	FindsOutputFiles bool
	// ExitCode, if it has a Rule, takes the place of the problem's.
	ExitCode ExitCode
	// CheckerArgs follow the checker's own arguments, or those of an interactor that judges alone.
	CheckerArgs []string
	// Comparer, if set, takes the place of the Options of the problem's Checker.
	Comparer *compare.Options
	// Memcheck has the program checked for memory errors, undefined behaviour and leaks.
	Memcheck bool
	// ValidatorArgs follow a validator's own arguments. The key is its name, or EveryValidator.
	ValidatorArgs map[string][]string
}

// HasArgsOrFiles reports whether there are arguments, files or output files.
func (s Settings) HasArgsOrFiles() bool { return len(s.Args)+len(s.Files)+len(s.OutputFiles) > 0 }

// EveryValidator is the key of the arguments that all validators get.
const EveryValidator = ""

// ArgsOf returns all the arguments that a validator gets on a case.
func (s Settings) ArgsOf(validator Helper) []string {
	named, ok := s.ValidatorArgs[validator.Source.Name()]
	if !ok {
		named = s.ValidatorArgs[validator.Name()]
	}
	return slices.Concat(validator.Args, s.ValidatorArgs[EveryValidator], named, s.Args)
}

// CaseFor makes a case of a new input. It has no name and no answer.
func (p *Problem) CaseFor(input store.Blob) Case {
	return Case{Input: input, Settings: p.Defaults.ForAnotherInput()}
}

// Content returns the case without the parts that no verdict depends on. Two cases with equal
// content get the same verdict, so this is what a result is cached by. It clears fields rather
// than copying them, so that a new field counts unless someone decides otherwise.
func (c Case) Content() Case {
	c.Name = ""
	c.ValidatorArgs = nil
	c.Recipe, c.Origin = nil, nil
	c.Groups, c.NamesGroups = nil, false
	c.Public, c.Linked = false, false
	c.Visible = nil
	c.HasNoInput = false
	c.Pos, c.InputPos = diag.Pos{}, diag.Pos{}
	return c
}

// WithContext returns the case with files whose reads fail once ctx has ended.
func (c Case) WithContext(ctx context.Context) Case {
	c.Input = c.Input.WithContext(ctx)
	if c.Answer != nil {
		c.Answer = new(c.Answer.WithContext(ctx))
	}
	c.Files = slices.Clone(c.Files)
	for i, file := range c.Files {
		c.Files[i].Content = file.Content.WithContext(ctx)
	}
	c.OutputFiles = slices.Clone(c.OutputFiles)
	for i, file := range c.OutputFiles {
		if file.Answer != nil {
			c.OutputFiles[i].Answer = new(file.Answer.WithContext(ctx))
		}
	}
	return c
}

// IsVisible reports whether students may see a case. They may see a sample, unless the case says otherwise.
func (c Case) IsVisible() bool {
	if c.Visible != nil {
		return *c.Visible
	}
	return c.IsSample()
}

// IsSample reports whether a case is Public, or some element of its name is that of a sample.
func (c Case) IsSample() bool {
	return c.Public || slices.ContainsFunc(strings.Split(c.Name, "/"), IsSampleName)
}

// IsSampleName reports whether the name of a case, a case set or a folder starts with "sample".
func IsSampleName(name string) bool {
	const sample = "sample"
	return len(name) >= len(sample) && strings.EqualFold(name[:len(sample)], sample)
}
