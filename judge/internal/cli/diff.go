package cli

import (
	"io"
	"os"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func diffCommand() command {
	return command{
		name: "diff", summary: "compare two files as a checker would", arguments: "EXPECTED ACTUAL",
		details:  `Either file may be "-" for standard input.`,
		examples: []string{"gavel diff 1.ans 1.out", "./solve < 1.in | gavel diff 1.ans - --tolerance 1e-6"},
		flags:    checkerFlags(),
		run:      diff,
	}
}

func diff(c *call) (int, error) {
	checker, err := c.checker(problem.Checker{})
	if err != nil {
		return 0, err
	}
	if checker.Program != nil {
		return 0, diag.Errorf(diag.Pos{}, "--checker: a checker program needs the input too").
			WithHint("judge a file as an output with: gavel run PROBLEM --case NAME -- cat FILE")
	}
	if c.line.arguments[0] == "-" && c.line.arguments[1] == "-" {
		return 0, diag.Errorf(diag.Pos{}, "only one of the files can be standard input")
	}
	expected, err := c.readArgument(c.line.arguments[0])
	if err != nil {
		return 0, err
	}
	actual, err := c.readArgument(c.line.arguments[1])
	if err != nil {
		return 0, err
	}
	expected = expected.Cleaned()
	mismatch, err := compare.Compare(expected, actual, checker.Options)
	var difference *compare.Diff
	if mismatch != nil {
		difference, err = compare.Explain(expected, actual, checker.Options, mismatch)
	}
	if err != nil {
		return 0, err
	}
	return exitCodeIf(mismatch == nil), c.report(
		func() json.Document { return json.Comparison(difference) },
		func() { terminal.Comparison(c.out, difference, checker.Options) })
}

// readArgument makes a file argument readable many times, even if it is a pipe or "-".
func (c *call) readArgument(path string) (store.Blob, error) {
	if path != "-" {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return store.Blob{}, diag.FileError(path, err)
		case info.IsDir():
			return store.Blob{}, diag.Errorf(diag.Pos{File: path}, "a folder, where a file is wanted")
		case info.Mode().IsRegular():
			return store.File(path), nil
		}
	}
	var spool store.Spool
	copied := make(chan error, 1)
	go func() { copied <- spoolStream(&spool, path) }()
	select {
	case err := <-copied:
		return spool.Blob(), err
	case <-c.ctx.Done():
		return store.Blob{}, c.ctx.Err()
	}
}

func spoolStream(spool *store.Spool, path string) error {
	const most = 4 * units.GiB
	stream := os.Stdin
	if path != "-" {
		var err error
		if stream, err = os.Open(path); err != nil {
			return diag.FileError(path, err)
		}
		defer stream.Close()
	}
	n, err := io.Copy(spool, io.LimitReader(stream, int64(most)+1))
	if n > int64(most) {
		return diag.Errorf(diag.Pos{File: path}, "more than %s comes through this pipe", most)
	}
	return err
}
