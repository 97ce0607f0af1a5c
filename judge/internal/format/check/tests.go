package check

import (
	"bytes"
	"cmp"
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Test is one of the tests in a file, without the count before them or the closing line.
type Test struct {
	Text []byte
	Line int // where it starts in the file
}

// Scalar is an integer that a test holds once, with the bounds that it has there.
type Scalar struct {
	Name            string
	Test            int // from 0
	Value, Min, Max int64
}

// Split returns the tests of a valid input, as slices of it. Under loose spacing they are copies, which
// have just the lines of the format, each with its newline, so that they mean the same in any order.
func Split(ctx context.Context, f *format.Format, input []byte) ([]Test, error) {
	var tests []Test
	if f.Tests == nil {
		tests = []Test{{Text: input, Line: 1}}
	}
	c := newChecker(ctx, f, input)
	c.onTest = func(line int, from, to int64) { tests = append(tests, Test{Text: input[from:to:to], Line: line}) }
	if f.Loose && f.Tests != nil {
		c.copyTests(input, &tests)
	}
	if err := c.file(nil); err != nil {
		return nil, err
	}
	return tests, nil
}

// copyTests makes the checker gather the lines that it reads into tests.
func (c *checker) copyTests(input []byte, tests *[]Test) {
	var test Test
	var current []byte
	rest, currentLine := input, 0
	isCount := c.format.Tests.Count != nil
	c.onLine = func(line int) {
		for ; currentLine < line; currentLine++ {
			current, rest, _ = bytes.Cut(rest, []byte("\n"))
		}
		if isCount {
			isCount = false
			return
		}
		if line > 0 {
			test.Text = append(test.Text, current...)
			test.Line = cmp.Or(test.Line, line)
		}
		test.Text = append(test.Text, '\n')
	}
	c.onTest = func(line int, _, _ int64) {
		test.Line = cmp.Or(test.Line, line)
		*tests = append(*tests, test)
		test = Test{}
	}
}

// Join makes a file of some tests. If that file is not valid, ok is false. Its only error is that of ctx.
func Join(ctx context.Context, f *format.Format, tests []Test) (input []byte, ok bool, err error) {
	if f.Tests == nil && len(tests) != 1 {
		return nil, false, nil
	}
	for _, test := range tests {
		input = append(input, test.Text...)
	}
	input = f.FrameTests(input, len(tests))
	ok, err = Valid(ctx, f, input)
	if !ok {
		return nil, false, err
	}
	return input, true, nil
}

// Scalars lists, test by test, the integers of a valid input that are in no
// array, repeat or choice and that fit an int64. Bounds that do not are cut to fit.
func Scalars(ctx context.Context, f *format.Format, input []byte) ([]Scalar, error) {
	isScalar := make([]bool, len(f.Vars))
	for _, v := range f.Columns {
		isScalar[v.Slot] = v.Role == format.RoleValue && v.Places == 0
	}
	var scalars []Scalar
	test := 0
	c := newChecker(ctx, f, input)
	c.onTest = func(int, int64, int64) { test++ }
	c.onNumber = func(v *format.Var, value, lo, hi bigint.Int) {
		if isScalar[v.Slot] && value.IsInt64() {
			scalars = append(scalars, Scalar{Name: v.Name, Test: test, Value: value.Int64(), Min: lo.Saturated(), Max: hi.Saturated()})
		}
	}
	if err := c.file(nil); err != nil {
		return nil, err
	}
	return scalars, nil
}
