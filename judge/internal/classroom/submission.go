package classroom

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

const (
	// unclearMark starts each note that asks the teacher to look.
	unclearMark = "unclear: "
	// judgeErrorMark starts the note of a row that the student is not to blame for.
	judgeErrorMark = "our fault, not the student's: "
)

// entryFor returns the student's program for a problem, and its Entry with the notes for the teacher.
// If there is no program, the bundle is nil and the Entry has its verdict already.
func (w *studentWork) entryFor(id string, ids []string) (Entry, *program.Bundle) {
	found := w.findProgram(id, ids)
	unsupported := slices.DeleteFunc(slices.Clone(w.unsupported), func(name string) bool {
		return len(ids) > 1 && namedAfter(name, id) == program.NoMatch
	})
	isLikelier := func(name string) bool { return found.LosesTo(namedAfter(name, id)) }
	if found.Start == nil || slices.ContainsFunc(unsupported, isLikelier) {
		return w.entryWithoutProgram(id, ids, unsupported), nil
	}
	entry := Entry{
		Problem:  id,
		File:     w.uploads[found.Start].name,
		Language: found.Start.Language.ID,
		Verdict:  problem.Skipped,
		Notes:    w.programNotes(found, unsupported),
	}
	asksForLook := func(note string) bool { return strings.Contains(note, unclearMark) }
	entry.Unclear = w.incomplete || slices.ContainsFunc(slices.Concat(w.notes, entry.Notes), asksForLook)
	for _, s := range found.Parts {
		entry.Sources = append(entry.Sources, Source{Name: w.uploads[s].name, Data: s.Reading.Text})
	}
	bundle := found.Bundle()
	if len(bundle.Files) == 1 {
		// A lone file gets the same name for everyone, so that equal sources are judged once.
		bundle.Name = "solution" + path.Ext(bundle.Name)
		bundle.Files[0].Name = bundle.Name
	}
	return entry, bundle
}

// programNotes tells the teacher what else the program might have been, what it is built with, and what was repaired.
func (w *studentWork) programNotes(found program.Found, unsupported []string) []string {
	var notes []string
	others := append(w.uploadedNames(found.Alternatives), unsupported...)
	if len(others) > 0 {
		judged := w.uploads[found.Start].name
		notes = append(notes, fmt.Sprintf("%sjudged %s, but there is also %s", unclearMark, judged, listFew(others)))
	}
	if len(found.Parts) > 1 {
		notes = append(notes, "built with "+listFew(w.uploadedNames(found.Parts[1:])))
	}
	for _, s := range found.Parts {
		upload := w.uploads[s]
		if len(upload.repairs) > 0 {
			notes = append(notes, path.Base(upload.name)+": "+strings.Join(upload.repairs, ", "))
		}
	}
	if pkg := found.Start.JavaPackage(); pkg != "" {
		notes = append(notes, "run from the package "+pkg)
	}
	return notes
}

// entryWithoutProgram tells a student who sent no program from one whose program gavel cannot get at.
func (w *studentWork) entryWithoutProgram(id string, ids, unsupported []string) Entry {
	forNoProblem := slices.DeleteFunc(program.Starts(w.sources), func(s *program.SourceFile) bool {
		return slices.ContainsFunc(ids, func(id string) bool { return namedAfter(s.Name, id) != program.NoMatch })
	})
	entry := Entry{Problem: id, Verdict: problem.Skipped}
	var note string
	switch {
	case len(unsupported) > 0:
		entry.Verdict = problem.JudgeError
		entry.File = unsupported[0]
		note = judgeErrorMark + "no language is set up for " + unsupported[0]
	case w.incomplete:
		entry.Verdict = problem.JudgeError
		note = judgeErrorMark + "the program may be in what could not be read"
	case len(forNoProblem) > 0:
		entry.Unclear = true
		note = unclearMark + "no file is named after the problem, but there is " + listFew(w.uploadedNames(forNoProblem))
	case len(w.sources) > 0 && len(ids) > 1:
		note = "nothing was submitted"
	default:
		entry.Unclear = true // Something was handed in, and the program may be in it.
		note = "no source file"
	}
	entry.Notes = []string{note}
	return entry
}

// listFew lists the first few of any number of names.
func listFew(names []string) string {
	const most = 4
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
