package ctd

import (
	"bytes"
	"fmt"
	"io"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// input is the text that is being checked, and the position in it.
type input struct {
	*control
	data     []byte // all of it, because a pattern may look any distance ahead
	at       int
	lastRead int                // where the latest value starts; a false ASSERT is reported there
	patterns map[string]pattern // a cache of the patterns that the script computes
}

func (in *input) load(r io.Reader) {
	var all bytes.Buffer
	for {
		in.Poll()
		n, err := all.ReadFrom(io.LimitReader(r, int64(units.MiB)))
		if err != nil {
			interrupt.Stop(fmt.Errorf("reading the input: %w", err))
		}
		if units.Size(all.Len()) > maxInput {
			interrupt.Stop(fmt.Errorf("a checktestdata script cannot check an input of more than %s", maxInput))
		}
		if n < int64(units.MiB) {
			in.data = all.Bytes()
			return
		}
	}
}

func (in *input) atEnd() bool { return in.at == len(in.data) }

// lastText returns the text of the latest value.
func (in *input) lastText() string { return string(in.data[in.lastRead:in.at]) }

// peek returns the next byte, or 0 at the end of the input.
func (in *input) peek() byte {
	if in.atEnd() {
		return 0
	}
	return in.data[in.at]
}

func (in *input) accept(c byte) bool {
	if in.peek() != c {
		return false
	}
	in.at++
	return true
}

func (in *input) readByte(c byte) {
	if !in.accept(c) {
		in.expected(in.at, describeStart([]byte{c}))
	}
}

func readEOF(m *machine) {
	if !m.in.atEnd() {
		m.in.expected(m.in.at, describeStart(nil))
	}
}

func (in *input) readText(s string) {
	rest := in.data[in.at:]
	if string(rest[:min(len(rest), len(s))]) != s {
		in.expected(in.at, `"`+syntax.Clip(s)+`"`)
	}
	in.lastRead = in.at
	in.at += len(s)
}

// readPattern reads the longest match of a pattern. If p is nil, it is compiled from source.
func (in *input) readPattern(p pattern, source string) {
	if p == nil {
		p = in.compile(source)
	}
	ends := p(in, []span{{in.at, in.at}})
	if len(ends) == 0 {
		in.expected(in.at, `a match of "`+syntax.Clip(source)+`"`)
	}
	in.lastRead = in.at
	in.at = ends[len(ends)-1].last
}

func (in *input) compile(source string) pattern {
	const cacheSize = 100
	if p, ok := in.patterns[source]; ok {
		return p
	}
	parsed, err := syntax.ParsePattern(source)
	if err != nil {
		in.fault("%v", err)
	}
	if in.patterns == nil || len(in.patterns) == cacheSize {
		in.patterns = map[string]pattern{}
	}
	p := compilePattern(parsed)
	in.patterns[source] = p
	return p
}

func (in *input) readDigits() []byte {
	start, end := in.at, in.at
	for end < len(in.data) && in.data[end]-'0' <= 9 {
		end++
	}
	in.at = end
	return in.data[start:end]
}

// readWholePart reads the digits before the point, or those of the exponent, of the number that starts at lastRead.
func (in *input) readWholePart(what string) []byte {
	digits := in.readDigits()
	switch {
	case len(digits) == 0:
		in.expected(in.lastRead, what)
	case len(digits) > 1 && digits[0] == '0':
		in.expected(in.lastRead, what+" without leading zeros")
	}
	return digits
}

// numberText returns the number that was just read, and rejects one that is too long to convert in reasonable time.
func (in *input) numberText(most int) string {
	if in.at-in.lastRead > most {
		in.expected(in.lastRead, fmt.Sprintf("a number of at most %d digits", most))
	}
	in.Steps(in.at - in.lastRead)
	return in.lastText()
}

// reject ends the check because the input is wrong at an offset.
func (in *input) reject(at int, format string, args ...any) {
	pos := text.PositionAfter("", in.data[:at])
	interrupt.Stop(diag.Errorf(pos, "%s (%s)", fmt.Sprintf(format, args...), in.scriptPos()))
}

func (in *input) expected(at int, wanted string) {
	in.reject(at, "expected %s, found %s", wanted, describeStart(in.data[at:]))
}

// describeStart names what rest starts with, for a message.
func describeStart(rest []byte) string {
	if len(rest) == 0 {
		return "the end of the input"
	}
	blanks := map[byte]string{' ': "a space", '\t': "a tab", '\n': "the end of the line", '\r': `a carriage return (\r)`}
	if name, ok := blanks[rest[0]]; ok {
		return name
	}
	end := bytes.IndexAny(rest, " \t\r\n")
	if end >= 0 {
		rest = rest[:end]
	}
	return `"` + syntax.Clip(string(rest)) + `"`
}
