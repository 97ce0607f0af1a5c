package problem

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Locate takes a finding at a line and column of the case's input, and returns it at the place
// where that input is written.
func (c Case) Locate(f diag.Finding) diag.Finding {
	if c.InputPos.Line == 0 && c.Recipe == nil {
		f.Pos.File = c.Pos.File
		return f
	}
	line, column := f.Pos.Line, max(f.Pos.Column, 1)
	indent, isBlock := c.blockIndent()
	f.Pos = c.Pos
	switch {
	case line == 0:
	case isBlock:
		f.Pos.Line = c.InputPos.Line + line
		f.Pos.Column = indent + column
	default:
		f.Message = fmt.Sprintf("line %d, column %d of the input: %s", line, column, f.Message)
	}
	f.Message = c.Name + ": " + f.Message
	return f
}

// blockIndent reports whether the input is written as a block whose lines are lines of the case
// set, and by how much they are indented there.
func (c Case) blockIndent() (indent int, isBlock bool) {
	if c.InputPos.Line == 0 {
		return 0, false
	}
	set, err := store.TextFile(c.InputPos.File).ReadAll()
	if err != nil {
		return 0, false
	}
	input, err := c.Input.ReadAll()
	if err != nil {
		return 0, false
	}
	lines := strings.Split(string(set), "\n")
	if c.InputPos.Line >= len(lines) || !strings.Contains(lines[c.InputPos.Line-1], "|") {
		return 0, false
	}
	firstLine, _, _ := strings.Cut(string(input), "\n")
	margin, found := strings.CutSuffix(lines[c.InputPos.Line], firstLine)
	return len(margin), found && firstLine != "" && strings.TrimSpace(margin) == ""
}
