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

// findHiddenCases looks for the stored texts of a problem's hidden cases, and for the YAML that describes them.
func (s *search) findHiddenCases(ctx context.Context, p studentProblem) error {
	hidden := lists.Filter(p.Problem.Cases, func(c problem.Case) bool { return !c.IsVisible() })
	s.findSharedFiles(p.Cases, hidden)
	if len(s.files) == 0 {
		return nil
	}
	s.findDescriptions(p.Problem, hidden)

	// A text that a visible case has too is no secret.
	shown := map[string]bool{}
	for _, c := range p.Cases {
		for _, part := range partsOf(c) {
			shown[string(s.squeezeIfItFits(part.content))] = true
		}
	}
	for _, c := range hidden {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, part := range partsOf(c) {
			if squeezed := s.squeezeIfItFits(part.content); len(squeezed) > 0 && !shown[string(squeezed)] {
				s.findCasePart(squeezed, part.name+" of the hidden case "+c.Name)
			}
		}
	}
	return nil
}

// squeezeIfItFits returns a text without its white space, or nil if it is too long to be within any copied file.
func (s *search) squeezeIfItFits(content store.Blob) []byte {
	const whiteSpaceFactor, leastRead = 4, 4096
	longest := 0
	for _, file := range s.files {
		longest = max(longest, len(file.squeezed))
	}
	if content.Size() > int64(whiteSpaceFactor*longest+leastRead) {
		return nil
	}
	data, _ := content.Cleaned().ReadAll() // What cannot be read cannot have been copied either.
	return squeeze(data)
}

// findCasePart refuses a file that is a copy of a hidden text. One that only quotes it gets a warning, because a
// statement or a driver may have to name a message that is also the answer to a hidden case.
func (s *search) findCasePart(squeezed []byte, description string) {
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
func (s *search) findDescriptions(p *problem.Problem, hidden []problem.Case) {
	paths := []string{p.Path}
	for _, c := range hidden {
		if c.Pos.Line > 0 {
			paths = append(paths, c.Pos.File)
		}
	}
	for _, path := range lists.Unique(paths) {
		squeezed := s.squeezeIfItFits(store.File(path))
		for _, file := range s.files {
			if len(squeezed) > 0 && bytes.Equal(file.squeezed, squeezed) {
				s.refuse(file, "is the same as %s, which is for staff", diag.Path(path))
			}
		}
	}
}

// findSharedFiles warns if a visible case is given a file that a hidden one is given too.
func (s *search) findSharedFiles(visible, hidden []problem.Case) {
	for _, c := range visible {
		for _, file := range c.Files {
			hasFile := func(other problem.Case) bool {
				return slices.ContainsFunc(other.Files, func(f problem.File) bool { return isSameFile(f, file) })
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

// isSameFile reports whether two files have the same content, which is not empty.
func isSameFile(a, b problem.File) bool {
	if a.Content.Size() == 0 || a.Content.Size() != b.Content.Size() {
		return false
	}
	same, err := a.Content.Equal(b.Content)
	return err == nil && same
}
