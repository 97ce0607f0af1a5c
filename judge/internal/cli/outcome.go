package cli

import (
	"context"
	"errors"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
)

// outcome is the end of a command that has a result to show, even if something then went wrong.
type outcome struct {
	document json.Document
	show     func()
	// exitCode is that of the result. An error or an interruption takes its place.
	exitCode int
	// err is what cut the work short, or kept its files from being written.
	err error
	// unsaved are the inputs that were found and would be lost with the command.
	unsaved []unsavedInput
}

// finish reports an outcome. An error is shown after the result, and in JSON as one more field of it.
func (c *call) finish(o outcome) (int, error) {
	interrupted := c.ctx.Err() != nil
	if interrupted {
		o.exitCode = exitInterrupted
	}
	if o.err == nil && len(o.unsaved) == 0 {
		return o.exitCode, c.report(o.document, o.show)
	}
	if interrupted && errors.Is(o.err, context.Canceled) {
		o.err = errors.New("interrupted")
	}
	if !interrupted && o.err != nil {
		o.exitCode = exitCodeOfError(o.err)
	}
	kept, keepErr := keepInputs(o.unsaved)
	documents := []json.Document{o.document, unsavedDocument(o.unsaved, kept)}
	err := errors.Join(o.err, keepErr)
	if err != nil {
		documents = append(documents, json.Error(err))
	}
	return o.exitCode, c.report(json.Merged(documents...), func() {
		o.show()
		if err != nil {
			c.printError(err)
		}
		showKeptInputs(c, o.unsaved, kept)
	})
}

// exitCodeOfError returns exitUsage for an error that the user can mend, and exitJudgeError for any other.
func exitCodeOfError(err error) int {
	_, isBadInput := errors.AsType[*diag.Error](err)
	if isBadInput {
		return exitUsage
	}
	return exitJudgeError
}
