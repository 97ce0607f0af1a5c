package cli

import (
	"bytes"
	"context"
	"os"

	"golang.org/x/term"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file reads inputs and answers that the user types or pastes.

const (
	inputPrompt  = "Type or paste the input, then press Ctrl-D on an empty line."
	answerPrompt = "Type or paste the answer, then press Ctrl-D on an empty line."
)

// longestTypedLine is the length at which a Linux terminal cuts a line, without a word.
const longestTypedLine = 4095

// isTyped reports whether standard input is a terminal.
func isTyped() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// readCase is readCaseArgument, except that it shows a prompt if the user is to type the text.
func (c *call) readCase(ctx context.Context, p *problem.Problem, path, prompt string) (problem.Case, error) {
	if path != "-" || !isTyped() {
		return readCaseArgument(ctx, p, path)
	}
	typed, err := c.readTyped(ctx, prompt)
	return givenCase(p, path, textAsStored(p, typed)), err
}

// readTyped shows the lines of a prompt, and reads from the terminal up to Ctrl-D.
func (c *call) readTyped(ctx context.Context, prompt ...string) ([]byte, error) {
	c.status.Set("")
	for _, line := range prompt {
		c.prompts.Suggestion(line)
	}
	content, err := readFileArgument(ctx, "-")
	if err != nil {
		return nil, err
	}
	typed, err := content.ReadAll()
	if err != nil {
		return nil, err
	}
	c.prompts.Line("") // The cursor may still be behind the last character.
	number := 0
	for line := range bytes.Lines(typed) {
		number++
		if len(bytes.TrimSuffix(line, []byte("\n"))) == longestTypedLine {
			return nil, diag.Errorf(diag.Pos{}, "the terminal has cut line %d off after %s bytes", number, text.Number(longestTypedLine)).
				WithHint("put the text in a file, or pipe it")
		}
	}
	return typed, nil
}

// textAsStored makes of a text what a case set would: unless the problem is raw, it is cleaned and gets a final newline.
func textAsStored(p *problem.Problem, content []byte) store.Blob {
	if p.Raw || len(content) == 0 {
		return store.Bytes(content)
	}
	content = text.Clean(content)
	if !bytes.HasSuffix(content, []byte("\n")) {
		content = append(content, '\n')
	}
	return store.Bytes(content)
}
