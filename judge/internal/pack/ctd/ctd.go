// Package ctd runs checktestdata scripts, with which ICPC packages describe a valid input.
//
// Parse reads a script with package syntax, and compiles the tree into closures. Script.Check runs those on a new
// machine, which holds the state of one check: the input with the position in it, and the variables. The machine ends
// at an error through interrupt.Stop, so that the operators need no error result.
package ctd

import (
	"context"
	"io"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	maxInput = units.GiB
	maxCells = 1 << 25 // the most values that all arrays together may hold
)

// Script is a script that is ready to run. It may check many inputs at once.
type Script struct {
	tree      *syntax.Script
	body      []command
	variables []string // their names, by slot
	constants int      // how many constant expressions there are
}

// Parse reads the script called name. An error is a *diag.Error with the position in the script.
func Parse(name string, source []byte) (*Script, error) {
	tree, err := syntax.Parse(name, source)
	if err != nil {
		return nil, err
	}
	c := &compiler{slots: map[string]int{}}
	body := append(c.block(tree.Body), command{run: readEOF})
	return &Script{tree: tree, body: body, variables: c.variables, constants: c.constants}, nil
}

// Tree returns the script as it was parsed.
func (s *Script) Tree() *syntax.Script { return s.tree }

// Check returns nil for a valid input. For an invalid one it returns a *diag.Error with a line and a column but no file.
// Any other error is a mistake in the script, a failure to read, or the error of ctx.
func (s *Script) Check(ctx context.Context, r io.Reader) (err error) {
	defer interrupt.Catch(&err)
	m := newMachine(ctx, s)
	m.in.load(r)
	m.run(s.body)
	return nil
}
