package explain

import (
	"bytes"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// These are the hints for a program that crashes because it finds no more input.
const (
	pauseHint = "the output is right, but the program then reads past the end of its input; " +
		`leave out any "Press Enter to exit", and stop reading where the input ends`
	scannersHint = "the first Scanner on System.in reads ahead, and leaves no input for another; " +
		"make one Scanner, and use it for every read"
	endOfInputHint = "the program reads past the end of its input; check how many values it reads, and which of them share a line"
)

// InputHabit names a way of reading that works at a keyboard, and that has failed one of the explained results.
// It returns "" if there is none. The words are fixed, so that they tell nothing of a hidden case's data.
func InputHabit(results []engine.Result) string {
	for _, result := range results {
		switch {
		case result.Detail == nil:
		case slices.Contains(result.Detail.Hints, pauseHint):
			return `after the right output it waits for more input, as for "Press Enter to exit"`
		case slices.Contains(result.Detail.Hints, scannersHint):
			return "it makes more than one Scanner on System.in, which works only at a keyboard"
		}
	}
	return ""
}

// endOfInput matches what Python, Java's Scanner and Kotlin say when a program reads past the end of its input.
var endOfInput = text.LazyRegexp(`(?m)^EOFError(?:: EOF when reading a line)?$|` +
	`NoSuchElementException.*\n\s+at \S*java\.util\.Scanner\.|ReadAfterEOFException`)

// inputHint says why a program has crashed at the end of its standard input. It returns "" for any other failure.
func inputHint(ctx context.Context, failed *engine.Attempt) string {
	p := failed.Submission.Prepared.Problem
	readsCase := p.Interactor == nil && p.Files.Input == ""
	if failed.Verdict != problem.RuntimeError || !readsCase || !endOfInput().MatchString(failed.Facts.Stderr) {
		return ""
	}
	switch {
	case failed.HasRightOutputs(ctx) || isRightWithoutLastLine(ctx, failed):
		return pauseHint
	case makesSeveralScanners(javaCode(failed.Submission.Program.Bundle)):
		return scannersHint
	case failed.Case.Input.Size() == 0 && len(failed.Case.Args)+len(failed.Case.Files) > 0:
		return "the program reads standard input, but this case gives it only arguments or files"
	}
	return endOfInputHint
}

// isRightWithoutLastLine reports whether the output is right once its last line, which may be a prompt, is left out.
func isRightWithoutLastLine(ctx context.Context, failed *engine.Attempt) bool {
	const mostRead = 1 << 20
	if failed.Output.Size() > mostRead {
		return false
	}
	output, err := failed.Output.ReadAll()
	if err != nil {
		return false
	}
	lastLineStart := bytes.LastIndexByte(bytes.TrimRight(output, " \t\r\n"), '\n') + 1
	earlierLines := store.Bytes(output[:lastLineStart])
	shortened := engine.Attempt{Execution: &engine.Execution{Output: earlierLines}, Submission: failed.Submission, Case: failed.Case}
	return shortened.HasRightOutputs(ctx)
}
