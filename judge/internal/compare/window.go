package compare

import (
	"bytes"
	"math"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	// maxLineBytes is how much of a line a Window keeps.
	maxLineBytes = 480
	// maxWindowLines is the most lines in a Window.
	maxWindowLines = 1000
)

// Window is a few consecutive lines of a text.
type Window struct {
	Lines []Line `json:"lines"`
	// Before and After count the lines that are hidden.
	Before int `json:"before"`
	After  int `json:"after"`
}

func (w *Window) total() int { return w.Before + len(w.Lines) + w.After }

// flag notes that a line differs, if it is in the window.
func (w *Window) flag(number int) {
	i := number - w.Before - 1
	if i >= 0 && i < len(w.Lines) {
		w.Lines[i].Differs = true
	}
}

// Line is a line of a Window.
type Line struct {
	Number int `json:"number"`
	// Text is made visible, with an ellipsis wherever it was clipped.
	Text string `json:"text"`
	// Differs means that the comparer rejects something on this line.
	Differs bool `json:"differs,omitempty"`
	// Marked means that the first difference is Text[Start:End]. The span is
	// empty where the token, the line or the text ends too soon.
	Marked bool `json:"marked,omitempty"`
	Start  int  `json:"start,omitempty"`
	End    int  `json:"end,omitempty"`
	// EOF means that the difference is the end of the text. Such a line may
	// be the one after the last.
	EOF bool `json:"eof,omitempty"`
}

// Excerpt returns up to lines lines of s, from firstLine on (counted from 1).
func Excerpt(s Source, firstLine, lines int) (Window, error) {
	return readWindow(s, firstLine, lines, focus{options: Options{Mode: Exact, Raw: true}})
}

// focus is what a window points at, if anything.
type focus struct {
	Place
	common  int64
	options Options
}

func readWindow(src Source, first, count int, f focus) (Window, error) {
	w := Window{Lines: []Line{}}
	err := withStream(src, func(s *stream) {
		w.Before = s.skipLines(first - 1)
		for len(w.Lines) < min(count, maxWindowLines) {
			number := w.Before + len(w.Lines) + 1
			if number != f.Line && s.peek() == eof {
				break
			}
			if number == f.Line {
				w.Lines = append(w.Lines, f.markedLine(s))
			} else {
				b, more := f.lineHead(s)
				w.Lines = append(w.Lines, Line{Number: number, Text: text.Visible(string(b)) + more})
			}
			s.skipLines(1)
		}
		w.After = s.skipLines(math.MaxInt)
	})
	return w, err
}

// lineHead returns the rest of the current line, or its start and an ellipsis.
func (f focus) lineHead(s *stream) (b []byte, more string) {
	b, _, ended := bytes.Cut(s.head(maxLineBytes+utf8.UTFMax), []byte{'\n'})
	if len(b) > maxLineBytes {
		return b[:runeBefore(b, maxLineBytes)], text.Ellipsis
	}
	if ended && !f.options.keepsReturns() {
		b = bytes.TrimRight(b, "\r")
	}
	return b, ""
}

// markedLine reads the current line around the difference. In a long token it
// marks just the character that differs.
func (f focus) markedLine(s *stream) Line {
	var lead string
	from := f.Offset + f.common - maxLineBytes/2
	if from > s.offset() {
		s.skipTo(from)
		s.advance(runeAfter(s.head(utf8.UTFMax), 0))
		lead = text.Ellipsis
	}
	b, more := f.lineHead(s)
	index := func(offset int64) int { return int(min(max(offset-s.offset(), 0), int64(len(b)))) }
	start := index(f.Offset)
	end := start + itemEnd(b[start:], f.options)
	switch {
	case f.EOF:
		end = start
	case end == start:
		end = min(start+1, len(b))
	case f.common > maxQuote-quoteLead:
		start = runeBefore(b, index(f.Offset+f.common))
		_, size := utf8.DecodeRune(b[start:max(start, end)])
		end = start + size
	}
	before := lead + text.Visible(string(b[:start]))
	marked := text.Visible(string(b[start:end]))
	after := text.Visible(string(b[end:])) + more
	return Line{
		Number:  f.Line,
		Text:    before + marked + after,
		Differs: true,
		Marked:  true,
		Start:   len(before),
		End:     len(before) + len(marked),
		EOF:     f.EOF,
	}
}
