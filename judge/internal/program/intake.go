package program

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Intake is what a problem takes as a submission. Its zero value takes a whole program in any language.
type Intake struct {
	// Refused are the languages that the problem does not take.
	Refused Languages
	// RefusesOthers means that the problem takes no language that is not set up either.
	RefusesOthers bool
	// Drivers are those of the languages that have one.
	Drivers []*Driver
}

// DriverFor returns the driver of a language, or nil.
func (in Intake) DriverFor(language *Language) *Driver {
	i := slices.IndexFunc(in.Drivers, func(d *Driver) bool { return d.language == language })
	if i < 0 {
		return nil
	}
	return in.Drivers[i]
}

// Find picks the submission among several sources. It prefers, in this order: functions for a driver, a whole program in
// a language that is taken and has no driver, anything else in a language that is taken, and a program in one that is refused.
func (in Intake) Find(sources []*SourceFile, options FindOptions) Found {
	anyLanguage := Find(sources, options)
	if len(in.Refused)+len(in.Drivers) == 0 {
		return anyLanguage
	}
	forDrivers := in.findForDrivers(sources, options)
	fitting := lists.Filter(forDrivers, func(f Found) bool { return f.FitsDriver })
	whole := options.limitedTo(func(l *Language) bool { return !slices.Contains(in.Refused, l) && in.DriverFor(l) == nil })
	all := lists.Filter(slices.Concat(fitting, []Found{Find(sources, whole)}, forDrivers), func(f Found) bool { return f.Start != nil })
	if len(all) == 0 {
		return anyLanguage
	}
	best := all[0]
	if in.DriverFor(best.Language) != nil && !best.FitsDriver && isSpareName(best.Start.Name) {
		// A test with none of the functions is no submission, so the better reason for a refusal is the language of the rest.
		if refused := in.findRefused(sources, options); refused.Start != nil {
			return refused
		}
	}
	for _, other := range fitting {
		if !bytes.Equal(other.Start.Data, best.Start.Data) && !slices.Contains(best.Alternatives, other.Start) {
			best.Alternatives = append(best.Alternatives, other.Start)
		}
	}
	// What is taken may be only a tool beside the real program.
	if !best.FitsDriver && anyLanguage.Start != nil && anyLanguage.Language != best.Language && anyLanguage.score >= best.score {
		best.Alternatives = append(best.Alternatives, anyLanguage.Start)
	}
	return best
}

// findRefused finds a program in a language that is refused, other than a shell script.
func (in Intake) findRefused(sources []*SourceFile, options FindOptions) Found {
	return Find(sources, options.limitedTo(func(l *Language) bool { return slices.Contains(in.Refused, l) && !l.isShell() }))
}

// limitedTo returns the options for a program that must also start in a language that passes a test.
func (o FindOptions) limitedTo(test func(*Language) bool) FindOptions {
	limited := o
	limited.MayStart = func(s *SourceFile) bool { return test(s.Language) && (o.MayStart == nil || o.MayStart(s)) }
	return limited
}

// findForDrivers returns what each driver finds in its own language, the best named first.
func (in Intake) findForDrivers(sources []*SourceFile, options FindOptions) []Found {
	var all []Found
	for _, d := range in.Drivers {
		found := d.Find(sources, options)
		if found.Start != nil && found.Language == d.language && !slices.Contains(in.Refused, d.language) {
			all = append(all, found)
		}
	}
	hasSource := func(f Found) bool {
		return slices.ContainsFunc(f.Parts, func(s *SourceFile) bool { return s.Language != nil })
	}
	slices.SortStableFunc(all, func(a, b Found) int {
		return cmp.Or(trueFirst(!isSpareName(a.Start.Name), !isSpareName(b.Start.Name)), trueFirst(hasSource(a), hasSource(b)), b.score-a.score)
	})
	return all
}

// IsSameProgram reports whether a bundle that was read from a whole folder builds what was found in that folder.
func (b *Bundle) IsSameProgram(found Found) bool {
	if !slices.Equal(b.Language.Extensions, found.Language.Extensions) {
		return false
	}
	if !lists.All(found.Parts, func(s *SourceFile) bool { return hasFile(b.Files, s.Name) || hasFile(b.leftOut, s.Name) }) {
		return false
	}
	if b.Language.hasPlaceholder("main") {
		own, err := b.findMainFile()
		return err == nil && own.Start.Name == found.Start.Name
	}
	if b.Language.isJVM() && b.Entry != "" && len(found.Parts) > 1 && b.Entry != found.Bundle().Entry {
		return false
	}
	isExtra := func(f File) bool {
		isPart := slices.ContainsFunc(found.Parts, func(s *SourceFile) bool { return s.Name == f.Name })
		return b.IsSource(f) && !isPart && !strings.HasPrefix(f.Name, outsideFolder+"/") && !describesJavaPackages(f)
	}
	return hasFile(b.Files, found.Start.Name) && (b.isProject() || !slices.ContainsFunc(b.Files, isExtra))
}

// AskForDebugBuild makes the bundle get a debug build, as Source.Debug does.
func (b *Bundle) AskForDebugBuild() { b.wantsDebug = true }

// InUnknownLanguage returns a bundle for a file in a language that is not set up. It cannot be built, only refused.
func InUnknownLanguage(name string) *Bundle {
	extension := strings.ToLower(path.Ext(name))
	language := &Language{ID: strings.TrimPrefix(extension, "."), Name: extension + " files", Extensions: []string{extension}}
	return &Bundle{Name: path.Base(name), Language: language, Files: []File{{Name: path.Base(name)}}}
}
