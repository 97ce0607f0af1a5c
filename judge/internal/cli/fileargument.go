package cli

import (
	"context"
	"io"
	"os"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// maxPipeSize is how much may come through a pipe that is given as a file.
const maxPipeSize = 4 * units.GiB

// readCaseArgument reads a file argument as the input of a case of p.
func readCaseArgument(ctx context.Context, p *problem.Problem, path string) (problem.Case, error) {
	input, err := readFileArgument(ctx, path)
	if !p.Raw {
		input = input.Cleaned()
	}
	return givenCase(p, path, input), err
}

// givenCase makes a case of an input that was read from a file argument.
func givenCase(p *problem.Problem, path string, input store.Blob) problem.Case {
	given := p.CaseFor(input)
	if path == "-" {
		path = "standard input"
	} else {
		given.Settings = settingsOfFile(p, path)
	}
	given.Name = path
	given.Pos = diag.Pos{File: path}
	return given
}

// readFileArgument makes a file argument readable many times, even if it is a pipe or "-".
func readFileArgument(ctx context.Context, path string) (store.Blob, error) {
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
	// A read from a pipe cannot be cancelled, so it is left behind if the command is interrupted.
	var spool store.Spool
	copied := make(chan error, 1)
	go func() { copied <- copyPipe(&spool, path) }()
	select {
	case err := <-copied:
		return spool.Blob(), err
	case <-ctx.Done():
		return store.Blob{}, ctx.Err()
	}
}

func copyPipe(spool *store.Spool, path string) error {
	pipe := os.Stdin
	if path != "-" {
		var err error
		pipe, err = os.Open(path)
		if err != nil {
			return diag.FileError(path, err)
		}
		defer pipe.Close()
	}
	n, err := io.Copy(spool, io.LimitReader(pipe, int64(maxPipeSize)+1))
	if n > int64(maxPipeSize) {
		return diag.Errorf(diag.Pos{File: path}, "more than %s comes through this pipe", maxPipeSize)
	}
	return err
}

// isStream reports whether a file argument can be read only once.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}
