package exporting

import (
	"bytes"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// casePart is one text of a case.
type casePart struct {
	// name is as messages have it: "the input".
	name    string
	content store.Blob
}

// partsOf lists the texts of a case that are known without running anything.
func partsOf(c problem.Case) []casePart {
	parts := []casePart{{"the input", c.Input}}
	if c.Answer != nil {
		parts = append(parts, casePart{"the answer", *c.Answer})
	}
	for _, file := range c.Files {
		parts = append(parts, casePart{"the file " + file.Name, file.Content})
	}
	for _, file := range c.OutputFiles {
		if file.Answer != nil {
			parts = append(parts, casePart{"the output file " + file.Name, *file.Answer})
		}
	}
	return parts
}

// readCaseParts returns the texts of the visible cases, but for those that are too large to be code or YAML.
func readCaseParts(all []studentProblem) []copiedFile {
	const largest = int64(8 * units.MiB)
	var files []copiedFile
	for _, p := range all {
		for _, c := range p.Cases {
			for _, part := range partsOf(c) {
				if part.content.Size() > largest {
					continue
				}
				data, _ := part.content.Cleaned().ReadAll() // It has just been read, to be saved.
				subject := part.name + " of the case " + c.Name
				files = append(files, copiedFile{name: subject, origin: c.Pos.File, squeezed: squeeze(data), casePart: subject})
			}
		}
	}
	return files
}

// findHiddenCases looks for the stored texts of a problem's hidden cases, and for the YAML that describes them.
func (s *secretSearch) findHiddenCases(ctx context.Context, p studentProblem) error {
	hidden := lists.Filter(p.Problem.Cases, func(c problem.Case) bool { return !c.IsVisible() })
	s.findSharedFiles(p.Cases, hidden)
	s.findDescriptions(p.Problem, hidden)
	if len(s.files) == 0 {
		return nil
	}

	longest := slices.Max(lists.Map(s.files, func(file copiedFile) int { return len(file.squeezed) }))

	// A text that a visible case has too is no secret.
	shown := map[string]bool{}
	for _, c := range p.Cases {
		for _, part := range partsOf(c) {
			shown[string(squeezeIfItFits(part.content, longest))] = true
		}
	}
	for _, c := range hidden {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, part := range partsOf(c) {
			squeezed := squeezeIfItFits(part.content, longest)
			if len(squeezed) > 0 && !shown[string(squeezed)] {
				s.findCasePart(squeezed, part.name+" of the hidden case "+c.Name)
			}
		}
	}
	return nil
}

// squeezeIfItFits returns a text without its white space, or nil if it is too long to be within the longest copied file.
func squeezeIfItFits(content store.Blob, longest int) []byte {
	const whiteSpaceFactor, leastRead = 4, 4096
	if content.Size() > int64(whiteSpaceFactor*longest+leastRead) {
		return nil
	}
	data, _ := content.Cleaned().ReadAll() // What cannot be read cannot have been copied either.
	return squeeze(data)
}

// findCasePart refuses a file that is a copy of a hidden text. One that only quotes it gets a warning, because a
// statement or a driver may have to name a message that is also the answer to a hidden case.
func (s *secretSearch) findCasePart(squeezed []byte, description string) {
	for _, file := range s.files {
		if bytes.Equal(file.squeezed, squeezed) {
			s.refuse(file, "is %s", description)
		} else if len(squeezed) >= shortestQuote && !s.quotesCase[file.name] && bytes.Contains(file.squeezed, squeezed) {
			s.quotesCase[file.name] = true
			s.warn(file, "quotes %s", description)
		}
	}
}

// findDescriptions refuses a file that is the spec or a case set with hidden cases, since those have names and seeds.
func (s *secretSearch) findDescriptions(p *problem.Problem, hidden []problem.Case) {
	paths := []string{p.Path}
	for _, c := range hidden {
		if c.Pos.Line > 0 {
			paths = append(paths, c.Pos.File)
		}
	}
	for _, path := range lists.Unique(paths) {
		data, _ := store.TextFile(path).ReadAll() // The path of a package is a folder, which is like no file.
		squeezed := squeeze(data)
		for _, file := range slices.Concat(s.files, s.caseParts) {
			if len(squeezed) > 0 && bytes.Equal(file.squeezed, squeezed) {
				s.refuse(file, "is the same as %s, which is for staff", diag.Path(path))
			}
		}
	}
}

// findSharedFiles warns if a visible case is given a file that is also some text of a hidden one.
func (s *secretSearch) findSharedFiles(visible, hidden []problem.Case) {
	for _, c := range visible {
		for _, file := range c.Files {
			hasFile := func(other problem.Case) bool {
				return slices.ContainsFunc(partsOf(other), func(part casePart) bool { return isSameText(part.content, file.Content) })
			}
			sharing := lists.Map(lists.Filter(hidden, hasFile), func(other problem.Case) string { return other.Name })
			if len(sharing) == 0 {
				continue
			}
			const message = "students get the file %s with the case %s, and hidden cases have it too: %s"
			s.warnings = append(s.warnings, diag.Warningf(c.Pos, message, file.Name, c.Name, text.ListSome(sharing, mostNamed)))
			return // One warning makes the point.
		}
	}
}

// isSameText reports whether two texts are the same, and not empty.
func isSameText(a, b store.Blob) bool {
	return a.Size() > 0 && a.Size() == b.Size() && problem.SameContent(&a, &b)
}
