// Package ctd runs checktestdata scripts, with which ICPC packages describe a valid input.
//
// Parse turns a script into a tree of closures. Script.Check runs those on a new machine, which holds the state of one
// check: the input with the position in it, and the variables. The parser and the machine end at an error through
// interrupt.Stop, so that the operators need no error result.
package ctd

import (
	"context"
	"io"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	maxSource  = units.MiB
	maxInput   = units.GiB
	maxNesting = 200
	maxCells   = 1 << 25 // the most values that all arrays together may hold
)

// Script is a parsed script. It may check many inputs at once.
type Script struct {
	name      string
	body      []command
	variables []string // their names, by slot
	constants int      // how many constant expressions there are
}

// Parse reads the script called name. An error is a *diag.Error with the position in the script.
func Parse(name string, source []byte) (script *Script, err error) {
	if units.Size(len(source)) > maxSource {
		return nil, diag.Errorf(diag.Pos{File: name}, "the script is larger than %s", maxSource)
	}
	defer interrupt.Catch(&err)
	p := newParser(name, string(text.Clean(source)))
	body := p.block()
	if p.token.kind != tokenEnd {
		p.fail(p.token, "%s has no block to end", p.token.text)
	}
	body = append(body, command{run: readEOF})
	return &Script{name: name, body: body, variables: p.variables, constants: p.constants}, nil
}

// Check returns nil for a valid input. For an invalid one it returns a *diag.Error with a line and a column but no file.
// Any other error is a mistake in the script, a failure to read, or the error of ctx.
func (s *Script) Check(ctx context.Context, r io.Reader) (err error) {
	defer interrupt.Catch(&err)
	m := newMachine(ctx, s)
	m.in.load(r)
	m.run(s.body)
	return nil
}

// clip makes text short enough for a message, and safe to print.
func clip(s string) string {
	const width = 60
	return text.Truncate(text.Visible(s[:min(len(s), (width+1)*utf8.UTFMax)]), width)
}
