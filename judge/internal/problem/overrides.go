package problem

import (
	"cmp"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Overrides are changes that a user or a workflow makes to a problem for one command. A field
// that is zero changes nothing.
type Overrides struct {
	Time      time.Duration
	Memory    units.Size
	Reference *program.Source
	// Checker checks every case, even those that have a comparer or arguments of their own.
	Checker *Checker
	// Group makes one group's rules for inputs those of the whole problem.
	Group *Group
	// Defaults become the settings of new inputs.
	Defaults *Settings
	// InferredFormat and Originals are for a problem that declares no format. See [InputRules].
	InferredFormat *format.Format
	Originals      [][]byte
	// MoreGenerators are added to the problem's.
	MoreGenerators []Helper
	// MorePrivate are paths that no judged program may see.
	MorePrivate     []string
	SanitizeHelpers bool
}

// With returns a copy of the problem that has the overrides. The problem itself stays as it is.
func (p *Problem) With(o Overrides) *Problem {
	changed := *p
	if o.Time > 0 {
		changed.Limits.Time = o.Time
		changed.Timing.Infer = false
	}
	changed.Limits.Memory = cmp.Or(o.Memory, p.Limits.Memory)
	changed.Reference = cmp.Or(o.Reference, p.Reference)
	changed.Generators = slices.Concat(p.Generators, o.MoreGenerators)
	changed.Storage.Paths = slices.Concat(p.Storage.Paths, o.MorePrivate)
	changed.SanitizeHelpers = p.SanitizeHelpers || o.SanitizeHelpers
	changed.Originals = slices.Concat(p.Originals, o.Originals)
	if o.InferredFormat != nil {
		changed.adoptFormat(o.InferredFormat)
	}
	if o.Group != nil {
		changed.narrowTo(o.Group)
	}
	if o.Defaults != nil {
		changed.Defaults = *o.Defaults
	}
	if o.Checker != nil {
		changed.replaceChecker(*o.Checker)
	}
	return &changed
}

// narrowing records the group that a problem has been narrowed to, and what that has replaced.
type narrowing struct {
	group      *Group
	format     *format.Format
	validators []Helper
	defaults   Settings
}

// NarrowedTo returns the group of [Overrides.Group], or nil.
func (p *Problem) NarrowedTo() *Group {
	if p.narrowing == nil {
		return nil
	}
	return p.narrowing.group
}

// Whole returns the problem with its own rules for inputs, in place of those of the group that it was narrowed to.
func (p *Problem) Whole() *Problem {
	if p.narrowing == nil {
		return p
	}
	whole := *p
	whole.Format = p.narrowing.format
	whole.Validators = p.narrowing.validators
	whole.Defaults = p.narrowing.defaults
	whole.narrowing = nil
	return &whole
}

// adoptFormat is a step of With. An inferred format is that of every group.
func (p *Problem) adoptFormat(inferred *format.Format) {
	p.Format = inferred
	p.FormatIsInferred = true
	if p.narrowing != nil {
		p.narrowing = new(*p.narrowing)
		p.narrowing.format = inferred
	}
}

// narrowTo is a step of With. It copies each slice that it changes, because the original shares them.
func (p *Problem) narrowTo(g *Group) {
	*p = *p.Whole()
	p.narrowing = &narrowing{group: g, format: p.Format, validators: p.Validators, defaults: p.Defaults}
	p.Format = p.FormatIn(g)
	p.Validators = slices.Clone(p.Validators)
	for i, validator := range p.Validators {
		p.Validators[i].Args = slices.Concat(validator.Args, g.ValidatorArgs)
	}
	p.Defaults = p.SettingsIn(g)
}

// replaceChecker is a step of With, like narrowTo.
func (p *Problem) replaceChecker(checker Checker) {
	p.Checker = checker
	dropOwnChecker := func(s *Settings) {
		s.Comparer = nil
		if p.NeedsAnswers() { // Otherwise the arguments are for the program that leads the dialogue or the passes.
			s.CheckerArgs = nil
		}
	}
	dropOwnChecker(&p.Defaults)
	p.Cases = slices.Clone(p.Cases)
	for i := range p.Cases {
		dropOwnChecker(&p.Cases[i].Settings)
	}
}
