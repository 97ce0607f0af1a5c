package check

import (
	"io"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// maxEmptyRepeats bounds the repetitions that read nothing, since no end of file would stop them.
const maxEmptyRepeats = 1 << 22

// checker reads an input strictly. Where its methods take a node, they fill it in unless it is nil.
type checker struct {
	scanner
	format.Env
	format  *format.Format
	reached reachedBounds
	started bool          // the line has a field already
	inArray *format.Array // the one being read
	element int64         // the place in it, from 0
	width   int64         // the length of its rows
	empties int

	// What some callers collect on the way.
	onTest   func(line int, from, to int64)
	onNumber func(v *format.Var, value, lo, hi bigint.Int)
}

// Input returns a *diag.Error at the first place where the input departs from
// the format, or else an error from r. The bounds that a valid input reaches
// are added to cover, which may be nil.
func Input(f *format.Format, name string, r io.Reader, cover *Coverage) error {
	c := newChecker(f, nil)
	c.name, c.r = name, r
	err := c.file(nil)
	if c.readErr != nil {
		return c.readErr
	}
	if err == nil && cover != nil {
		cover.reached.merge(c.reached)
	}
	return err
}

func newChecker(f *format.Format, input []byte) *checker {
	return &checker{scanner: scanner{buf: input, line: 1}, Env: format.NewEnv(f), format: f, reached: newReachedBounds(f)}
}

func (c *checker) file(into *format.Node) error {
	if err := c.block(c.format.Body, into); err != nil {
		return err
	}
	if c.peek() != endOfFile {
		return c.expected("the end of the file")
	}
	return nil
}

func (c *checker) block(items []format.Item, into *format.Node) (err error) {
	for _, item := range items {
		switch item := item.(type) {
		case *format.Line:
			err = c.readLine(item, into.Add())
		case *format.Grid:
			err = c.grid(item, into.Add())
		case *format.Repeat:
			err = c.repeat(item, into.Add())
		case *format.Choice:
			err = c.choice(item, into.Add())
		case *format.Assert:
			into.Add()
			err = c.assert(item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) lineStartPos(line int) diag.Pos {
	return diag.Pos{File: c.name, Line: max(line, 1), Column: 1}
}

func (c *checker) assert(a *format.Assert) error {
	holds := c.Holds(a.Condition)
	if fault := c.TakeFault(); fault != "" {
		return diag.Errorf(c.lineStartPos(c.line-1), "%s has no value: %s", a.Condition.Source, fault)
	}
	if holds {
		return nil
	}
	var values []string
	visitOperands(a.Condition, func(e *format.Expr) {
		value := e.Var.Name + " = " + e.Var.Show(c.Values[e.Var.Slot])
		if e.Op == format.OpSum {
			value = "sum(" + e.Var.Name + ") = " + e.Var.Show(c.Eval(e))
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	})
	message := a.Condition.Source + " does not hold"
	if len(values) > 0 {
		message += ": " + strings.Join(values, ", ")
	}
	return diag.Errorf(c.lineStartPos(c.line-1), "%s", message)
}

// visitOperands visits the variables and sums in e.
func visitOperands(e *format.Expr, visit func(*format.Expr)) {
	if e.Op == format.OpVar || e.Op == format.OpSum {
		visit(e)
	}
	for _, arg := range e.Args {
		visitOperands(arg, visit)
	}
}

func (c *checker) choice(choice *format.Choice, into *format.Node) error {
	kind, err := c.option(choice.Kind, "a line that starts with")
	if err != nil {
		return err
	}
	into.SetValue(bigint.Of(kind))
	return c.block(choice.Kinds[kind], into.Add())
}

// Bytes is Input for an input that is in memory and has no name.
func Bytes(f *format.Format, input []byte) error { return newChecker(f, input).file(nil) }

// Valid reports whether an input fits the format.
func Valid(f *format.Format, input []byte) bool { return Bytes(f, input) == nil }

// Tree checks an input as Bytes does, and returns its values as a tree.
func Tree(f *format.Format, input []byte) (*format.Node, error) {
	root := &format.Node{}
	if err := newChecker(f, input).file(root); err != nil {
		return nil, err
	}
	return root, nil
}
