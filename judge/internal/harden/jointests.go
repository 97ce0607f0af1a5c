package harden

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
)

// joinTests returns the file that holds the tests of some valid files. It returns nil if that would be invalid, as when
// they go over a limit on a sum, or if ctx has ended.
func joinTests(ctx context.Context, f *format.Format, files [][]byte) []byte {
	if len(files) == 1 {
		return files[0]
	}
	var tests []check.Test
	for _, file := range files {
		split, _ := check.Split(ctx, f, file)
		tests = append(tests, split...)
	}
	joined, _, _ := check.Join(ctx, f, tests)
	return joined
}

// splitTests returns a file for each test of an input, as far as the format allows files of one test.
// It returns none if the input does not fit the format, which may be nil.
func splitTests(ctx context.Context, f *format.Format, input []byte, most int) [][]byte {
	if f == nil {
		return [][]byte{input}
	}
	tests, _ := check.Split(ctx, f, input)
	var files [][]byte
	for _, test := range tests[:min(len(tests), most)] {
		file, ok, _ := check.Join(ctx, f, []check.Test{test})
		if !ok {
			return [][]byte{input}
		}
		files = append(files, file)
	}
	return files
}
