package infer

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// maxBytes is how much of the cases is read. The smallest come first, and those that do not fit are only checked.
const maxBytes = 200 << 20

// input is a case that has been read.
type input struct {
	Name string
	layout.Input
}

// readInputs reads the cases that can be learned from, and returns them with the smallest first.
func readInputs(ctx context.Context, cases []Case) ([]input, error) {
	cases = slices.Clone(cases)
	slices.SortStableFunc(cases, func(a, b Case) int { return cmp.Compare(a.Input.Size(), b.Input.Size()) })
	var inputs []input
	var total int64
	for _, c := range cases {
		total += c.Input.Size()
		if total > maxBytes {
			break
		}
		read, err := readInput(ctx, c)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, read)
	}
	if len(inputs) == 0 {
		return nil, &NoFormatError{Reason: fmt.Sprintf("every case is larger than %d MiB", maxBytes>>20)}
	}
	return inputs, nil
}

func readInput(ctx context.Context, c Case) (input, error) {
	// The buffer has its full size from the start, since growing it would hold a large case twice.
	text := bytes.NewBuffer(make([]byte, 0, c.Input.Size()+bytes.MinRead))
	if _, err := c.Input.WithContext(ctx).WriteTo(text); err != nil {
		return input{}, err
	}
	if err := requireASCII(c.Name, text.Bytes()); err != nil {
		return input{}, err
	}
	read := input{Name: c.Name, Input: layout.Input{Text: text.Bytes()}}
	if c.Answer == nil {
		return read, nil
	}
	var err error
	read.AnswerLines, err = countLines(c.Answer.WithContext(ctx))
	return read, err
}

// requireASCII returns a *NoFormatError for a text that has characters which no format can declare.
func requireASCII(name string, text []byte) error {
	isControl := func(char byte) bool {
		return char < ' ' && !strings.ContainsRune(layout.Blanks+"\n", rune(char)) || char == 0x7f
	}
	offset := slices.IndexFunc(text, func(char byte) bool { return isControl(char) || char >= utf8.RuneSelf })
	switch {
	case offset < 0:
		return nil
	case !utf8.Valid(text) || slices.ContainsFunc(text, isControl):
		return &NoFormatError{Reason: fmt.Sprintf("the input of the case %s is binary data, or text that is not UTF-8", name), IsBinary: true}
	}
	char, _ := utf8.DecodeRune(text[offset:])
	line := 1 + bytes.Count(text[:offset], []byte{'\n'})
	place := fmt.Sprintf("line %d of the case %s", line, name)
	if unicode.IsSpace(char) {
		reason := fmt.Sprintf("%s has %q, which looks like a space but is none; replace it with one", place, char)
		return &NoFormatError{Reason: reason, IsMendable: true}
	}
	return &NoFormatError{Reason: fmt.Sprintf("%s has %q, and a format holds only printable ASCII", place, char)}
}

// countLines counts the lines of an answer that are not empty.
func countLines(answer store.Blob) (int, error) {
	var counter lineCounter
	_, err := answer.WriteTo(&counter)
	return counter.lines, err
}

// lineCounter counts the lines that are written to it and are not blank.
type lineCounter struct {
	lines  int
	inLine bool
}

func (c *lineCounter) Write(text []byte) (int, error) {
	for _, char := range text {
		switch {
		case char == '\n':
			c.inLine = false
		case char > ' ' && !c.inLine:
			c.inLine = true
			c.lines++
		}
	}
	return len(text), nil
}

// isCutOff reports whether an input is the start of a longer one, as online judges show large tests.
func (in input) isCutOff() bool {
	const shortestCut = 200
	text, endsWithDots := bytes.CutSuffix(bytes.TrimSpace(in.Text), []byte("..."))
	return endsWithDots && len(text) >= shortestCut && !bytes.Contains(text, []byte(".."))
}

func (in input) isBlank() bool { return len(bytes.TrimSpace(in.Text)) == 0 }
