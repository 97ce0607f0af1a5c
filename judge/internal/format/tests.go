package format

import (
	"math"
	"strconv"
)

// TestCount returns the variable that bounds the number of tests. f.Tests must not be nil.
func (f *Format) TestCount() *Var {
	if f.Tests.Count != nil {
		return f.Tests.Count.Var
	}
	return f.Tests.Times
}

// MaxTests returns how many tests a file can hold, if no sum stops it sooner.
func (f *Format) MaxTests() int {
	if f.Tests == nil {
		return 1
	}
	return int(min(f.TestCount().Span.Hi.Saturated(), math.MaxInt32))
}

// FrameTests adds the count or the closing line to the text of some tests.
func (f *Format) FrameTests(tests []byte, count int) []byte {
	switch {
	case f.Tests == nil:
		return tests
	case f.Tests.Count == nil:
		return f.Tests.AppendClosingLine(tests)
	}
	return append([]byte(strconv.Itoa(count)+"\n"), tests...)
}
