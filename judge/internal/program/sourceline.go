package program

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// SourceLine is one line of a program's own source.
type SourceLine struct {
	// File is the name that the user knows the file by.
	File   string
	Number int
	// Text has no indent and is clipped. It is not yet safe to show.
	Text string
	// Submitted means that the line is in the submission itself, and not in a file that the problem includes.
	Submitted bool `json:",omitempty"`
}

// Place is the file and the number, as in "sol.cpp:12".
func (l SourceLine) Place() string { return l.File + ":" + strconv.Itoa(l.Number) }

// SourceLine finds a line that a compiler or a runtime has named. It reports false if the program has no such line.
func (p *Program) SourceLine(name string, number int) (SourceLine, bool) {
	// The JVM names a file without its folder.
	isNamed := func(f File) bool { return f.Name == name || p.Language.isJVM() && path.Base(f.Name) == name }
	i := slices.IndexFunc(p.staged, isNamed)
	if i < 0 {
		return SourceLine{}, false
	}
	file := p.staged[i]
	line, exists := quotedLine(file.Data, number)
	if !exists {
		return SourceLine{}, false
	}
	return SourceLine{File: p.ownName(file), Number: number, Text: line, Submitted: !file.Included}, true
}

// quotedLine returns a line of a source, clipped and without its indent. It reports false if there is no such line.
func quotedLine(source []byte, number int) (string, bool) {
	current := 0
	for line := range bytes.Lines(source) {
		current++
		if current == number {
			return text.Truncate(strings.ToValidUTF8(string(bytes.TrimSpace(line)), "?"), longestQuote), true
		}
	}
	return "", false
}

// ownName is the name that a file had before it was given the one that the compiler needs.
func (p *Program) ownName(staged File) string {
	if hasFile(p.Bundle.Files, staged.Name) {
		return staged.Name
	}
	for _, file := range p.Bundle.Files {
		if bytes.Equal(file.Data, staged.Data) {
			return file.Name
		}
	}
	return staged.Name
}

// withOwnNames replaces the staged names of files in a compiler's log with the names that the user knows.
func (p *Program) withOwnNames(log string) string {
	for _, file := range p.staged {
		if !strings.Contains(log, file.Name+":") {
			continue
		}
		place := regexp.MustCompile(`(?m)(^| )(?:\./)*` + regexp.QuoteMeta(strings.ToValidUTF8(file.Name, "?")) + `:`)
		log = place.ReplaceAllString(log, "${1}"+strings.ReplaceAll(p.ownName(file), "$", "$$")+":")
	}
	return log
}
