package program

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Fit is a submission joined to a driver.
type Fit struct {
	// Bundle is the whole program. It is nil if the submission lacks what the driver uses, and Refusal then says what that is.
	Bundle  *Bundle
	Refusal string
	// Notes say what was done to the submission.
	Notes []FitNote
}

// FitNote is one thing that was done to a submission, or seen in it.
type FitNote struct {
	Text    string
	Unclear UnclearWhen
}

// UnclearWhen says when a FitNote makes a submission unclear, which asks the teacher to look at it.
type UnclearWhen int

// These are the values of UnclearWhen.
const (
	NeverUnclear UnclearWhen = iota
	UnclearIfFailed
	AlwaysUnclear
)

// fitting is the work of one call of Driver.Fit.
type fitting struct {
	driver *Driver
	// own are the submission's files, under the names that they came with. The first defines what the driver uses.
	own []File
	// places has the name that each of those gets in the program.
	places map[string]string
	// copies are files of the submission in a second place, and are named after that.
	copies []File
	// included and entry start as those of the driver.
	included []File
	entry    string
	notes    []FitNote
}

// Fit makes one program of a submission and the driver, which is where it starts. It leaves out the submission's tests,
// other programs and copies of the problem's files, and takes a main function out of the way. No line changes its number.
func (d *Driver) Fit(b *Bundle) Fit {
	files := slices.Concat(b.Files, b.leftOut)
	sources := Languages{b.Language}.sourceFiles(files)
	var options FindOptions
	if !b.entryIsGuessed && hasFile(files, b.Entry) {
		options.MayStart = func(s *SourceFile) bool { return s.Name == b.Entry }
	}
	found := d.Find(sources, options)
	if found.Start == nil {
		return Fit{Refusal: "it has no source that defines what the problem's driver uses"}
	}
	missing := d.missingFrom(found)
	if len(missing) > 0 {
		return d.refusedFit(found, missing)
	}
	f := fitting{driver: d, included: slices.Clone(d.files), entry: d.entry}
	f.own = lists.Map(found.Parts, func(s *SourceFile) File { return s.File })
	for _, file := range files {
		isData := !slices.ContainsFunc(sources, func(s *SourceFile) bool { return s.Name == file.Name })
		if isData && !hasFile(d.files, file.Name) {
			f.own = append(f.own, file)
		}
	}
	f.placeFiles()
	if d.dialect.adapt != nil {
		d.dialect.adapt(&f)
	}
	joined := *b
	joined.Files = append(f.placedFiles(), f.included...)
	joined.Entry = f.entry
	joined.leftOut = nil
	joined.ownNames = f.ownNames()
	return Fit{Bundle: &joined, Notes: f.notes}
}

// missingFrom lists what the driver uses and the sources certainly lack.
func (d *Driver) missingFrom(found Found) []string {
	if d.dialect.missing == nil || d.needs.mayBeMissing {
		return nil
	}
	return d.dialect.missing(d, found)
}

// refusedFit returns the Fit of sources that lack some names. It also tells what they define instead.
func (d *Driver) refusedFit(found Found, missing []string) Fit {
	const mostNamed = 6
	fit := Fit{Refusal: fmt.Sprintf("it does not define %s, which the problem's driver uses", text.ListSome(missing, mostNamed))}
	missingWords := identifiers(strings.Join(missing, " "))
	isOther := func(name string) bool {
		return !strings.EqualFold(name, "main") && !slices.Contains(missingWords, name)
	}
	defines := d.dialect.defines
	if d.dialect.functions != nil {
		defines = d.dialect.functions
	}
	others := lists.Unique(lists.Filter(defines(found.Start.Data), isOther))
	isMisspelt := func(name string) bool {
		isSame := func(wanted string) bool {
			return strings.EqualFold(strings.ReplaceAll(name, "_", ""), strings.ReplaceAll(wanted, "_", ""))
		}
		return slices.ContainsFunc(missingWords, isSame)
	}
	if i := slices.IndexFunc(others, isMisspelt); i >= 0 {
		fit.Refusal += "; it has " + others[i] + ", but the spelling must be the same"
	}
	if len(others) > 0 {
		note := fmt.Sprintf("%s defines only %s", found.Start.Name, text.ListSome(others, mostNamed))
		fit.Notes = []FitNote{{Text: note, Unclear: AlwaysUnclear}}
	}
	return fit
}

// MayBeNeeded reports whether a source that is left out is neither a program nor spare, so that leaving it out may have been wrong.
func (s *SourceFile) MayBeNeeded() bool {
	return !s.isProgram() && !isSpareName(s.Name) && !s.Language.isShell()
}

// Replaced returns the notes on those of the sources that are changed copies of the problem's files, and are no part of what was found.
func (d *Driver) Replaced(sources []*SourceFile, found Found) []FitNote {
	var notes []FitNote
	for _, s := range sources {
		theirs := d.fileLike(s.Name)
		if theirs == nil || theirs.Name == d.start.Name || slices.Contains(found.Parts, s) {
			continue
		}
		if !slices.EqualFunc(bytes.Fields(s.Data), bytes.Fields(theirs.Data), bytes.Equal) {
			notes = append(notes, FitNote{Text: s.Name + " differs from the problem's own, which was used", Unclear: UnclearIfFailed})
		}
	}
	return notes
}

func (f *fitting) note(unclear UnclearWhen, format string, args ...any) {
	f.notes = append(f.notes, FitNote{Text: fmt.Sprintf(format, args...), Unclear: unclear})
}

// eachSource calls change with each of the submission's sources, and applies the edits that it returns.
func (f *fitting) eachSource(change func(File) []sourceEdit) {
	for i, file := range f.own {
		if f.driver.language.isSource(file.Name) || f.driver.language.isHeader(file.Name) {
			f.own[i].Data = edited(file.Data, change(file))
		}
	}
}

// placeFiles puts the submission's first file where the driver looks for it, and the others where they are relative to that.
func (f *fitting) placeFiles() {
	f.places = map[string]string{}
	first := f.own[0].Name
	wanted := f.driver.needs.file
	oldFolder, _ := path.Split(first)
	newFolder, _ := path.Split(wanted)
	for _, file := range f.own {
		place := file.Name
		if below, isBelow := strings.CutPrefix(file.Name, oldFolder); isBelow {
			place = newFolder + below
		}
		if hasFile(f.included, place) {
			place = path.Join(path.Dir(place), "submitted_"+path.Base(place))
		}
		f.places[file.Name] = place
	}
	isTaken := slices.ContainsFunc(f.own, func(file File) bool { return path.Base(file.Name) == path.Base(wanted) })
	if wanted != "" && !isTaken {
		f.places[first] = wanted
		if len(f.own) > 1 {
			f.note(NeverUnclear, "%s was built as %s", first, wanted)
		}
	}
}

// addCopy puts a file of the submission in a second place.
func (f *fitting) addCopy(file File, place string) {
	file.Name = place
	f.copies = append(f.copies, file)
}

// placedFiles returns the submission's files under their new names. Of two with the same name, the earlier stays.
func (f *fitting) placedFiles() []File {
	moved := lists.Map(f.own, func(file File) File {
		file.Name = f.places[file.Name]
		return file
	})
	var placed []File
	for _, file := range slices.Concat(moved, f.copies) {
		if !hasFile(placed, file.Name) && !hasFile(f.included, file.Name) {
			placed = append(placed, file)
		}
	}
	return placed
}

func (f *fitting) ownNames() OwnNames {
	names := OwnNames{}
	for _, file := range f.own {
		if place := f.places[file.Name]; place != file.Name && names[place] == "" && !hasFile(f.included, place) {
			names[place] = file.Name
		}
	}
	return names
}
