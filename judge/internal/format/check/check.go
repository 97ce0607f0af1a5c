// Package check tells whether an input fits a format: byte for byte, unless its spacing is loose.
//
// A checker walks the format's items while its scanner walks the input, and stops at the first
// difference. On the way it can note the bounds that the input reaches (Coverage), where each test
// starts (Split), or every value (Tree). The input is streamed, and only what a rule needs is kept.
//
// To add a rule, enforce it in the file of the thing that it constrains, as package format
// lists them. What the rule must remember between elements or repetitions is a field of
// arrayReader or repeatReader. An array rule that looks at each element must also turn off the fast
// path, in arrayReader.onlyBounded. Pass every bounded quantity to checker.accept, which records coverage.
// A loop that may run as long as the input counts its steps on the Poller.
package check

import (
	"context"
	"io"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Input returns a *diag.Error at the first place where the input departs from
// the format, or else an error from r or from ctx. The bounds that a valid input reaches
// are added to cover, which may be nil.
func Input(ctx context.Context, f *format.Format, name string, r io.Reader, cover *Coverage) error {
	c := newChecker(ctx, f, nil)
	c.name = name
	c.r = r
	err := c.file(nil)
	if c.readErr != nil {
		return c.readErr
	}
	if err != nil {
		return err
	}
	cover.Merge(&c.Coverage)
	return nil
}

// Bytes is Input for an input that is in memory and has no name.
func Bytes(ctx context.Context, f *format.Format, input []byte) error {
	return newChecker(ctx, f, input).file(nil)
}

// Valid reports whether an input fits the format. Its only error is that of ctx.
func Valid(ctx context.Context, f *format.Format, input []byte) (bool, error) {
	if err := Bytes(ctx, f, input); err != nil {
		return false, ctx.Err()
	}
	return true, nil
}

// Tree checks an input as Bytes does, and returns its values as a tree.
func Tree(ctx context.Context, f *format.Format, input []byte) (*format.Node, error) {
	root := &format.Node{}
	if err := newChecker(ctx, f, input).file(root); err != nil {
		return nil, err
	}
	return root, nil
}

// checker reads one input. Where its methods take a node, they fill it in unless it is nil.
type checker struct {
	scanner
	format.Env
	Coverage
	place        arrayPlace
	places       []diag.Pos // by slot, where the latest value starts, if a condition may point at it
	kindLine     int        // the line on which the latest kind of a choice starts
	emptyRepeats int        // the repetitions so far that read nothing
	charCounts   []int64    // reused by each charReader, since a file may hold a million strings

	// These are called, if they are set, after each test and each accepted value.
	onTest   func(line int, from, to int64)
	onNumber func(v *format.Var, value, lo, hi bigint.Int)
}

func newChecker(ctx context.Context, f *format.Format, input []byte) *checker {
	env := format.NewEnv(interrupt.NewPoller(ctx), f)
	return &checker{scanner: scanner{buf: input, line: 1, loose: f.Loose}, Env: env, Coverage: *NewCoverage(f)}
}

func (c *checker) file(into *format.Node) (err error) {
	defer interrupt.Catch(&err)
	if c.loose {
		c.skipToText()
	}
	if err := c.block(c.format.Body, into); err != nil {
		return err
	}
	if c.peek() != endOfFile {
		return c.expected("the end of the file")
	}
	return nil
}

func (c *checker) block(items []format.Item, into *format.Node) error {
	for _, item := range items {
		c.Poller.Step()
		child := into.Add()
		var err error
		switch item := item.(type) {
		case *format.Line:
			err = c.readLine(item, child)
		case *format.Grid:
			err = c.grid(item, child)
		case *format.Adjacency:
			err = c.adjacency(item, child)
		case *format.Repeat:
			err = c.repeat(item, child)
		case *format.Choice:
			err = c.choice(item, child)
		case *format.Assert:
			err = c.assert(item)
		case *format.Update:
			err = c.update(item)
		case *format.Tally:
			err = c.tally(item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
