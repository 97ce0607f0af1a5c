package compare

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// NearMiss is a likely cause of a wrong answer. Kind is one of the Miss constants.
type NearMiss struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Leniency makes the checker accept the output. It is zero if no keys of a checker do that.
	Leniency Leniency `json:"-"`
}

// These are the kinds of NearMiss.
const (
	MissEncoding  = "encoding"
	MissEmpty     = "empty"
	MissCutShort  = "cut_short"
	MissCase      = "case"
	MissSpacing   = "spacing"
	MissNotation  = "notation"
	MissTolerance = "tolerance"
	MissPrompt    = "prompt"
	MissDebug     = "debug"
	MissSurplus   = "surplus"
)

// nearMissSearch tries one likely cause after another. It claims that only one thing is wrong when
// the comparer accepts the output with that thing forgiven, and never otherwise.
type nearMissSearch struct {
	expected, actual Source
	options          Options
	mismatch         *Mismatch
	found            []NearMiss
	err              error
}

// FindNearMisses is the part of Explain that names the likely cause.
func FindNearMisses(expected, actual Source, o Options, m *Mismatch) ([]NearMiss, error) {
	s := &nearMissSearch{expected: expected, actual: actual, options: o, mismatch: m, found: []NearMiss{}}
	for _, try := range []func(){s.encoding, s.empty, s.forgivable, s.cutShort, s.joinedNumbers, s.inexactIntegers, s.tooLong} {
		try()
		if len(s.found) > 0 {
			break
		}
	}
	return s.found, s.err
}

func (s *nearMissSearch) report(kind, format string, args ...any) {
	s.found = append(s.found, NearMiss{Kind: kind, Message: fmt.Sprintf(format, args...)})
}

// ok keeps an error for FindNearMisses to return, and reports whether there was none.
func (s *nearMissSearch) ok(err error) bool {
	s.err = errors.Join(s.err, err)
	return err == nil
}

func (s *nearMissSearch) passes(expected, actual Source, o Options) bool {
	refused, err := verdict(expected, actual, o)
	return s.ok(err) && refused == nil
}

func (s *nearMissSearch) encoding() {
	name, err := strayEncoding(s.expected, s.actual)
	if !s.ok(err) || name == "" {
		return
	}
	if s.passes(s.expected, filtered{s.actual, text.NewCleaner}, s.options) {
		name += ", and is otherwise right"
	}
	s.report(MissEncoding, "the output %s; print plain UTF-8 with no BOM", name)
}

func (s *nearMissSearch) empty() {
	if s.passes(memory(nil), s.actual, Options{}) && !s.passes(s.expected, memory(nil), Options{}) {
		s.report(MissEmpty, "the output is empty; print the answer to standard output, and flush it")
	}
}

func (s *nearMissSearch) cutShort() {
	want, got := s.mismatch.Expected, s.mismatch.Actual
	if got.EOF && !want.EOF && want.Token > 1 && !s.options.searchesText() {
		s.report(MissCutShort, "the output is right as far as it goes, but stops after %s", text.Count(want.Token-1, "token"))
	}
}

func (s *nearMissSearch) tooLong() {
	want := s.mismatch.Expected
	if want.EOF && want.Token > 1 && s.options.Mode != Numbers {
		s.report(MissSurplus, "the output has the whole answer, and then goes on")
	}
}

// joinedNumbers gives a hint on "123" for "1 2 3". No key forgives that, since "1 23" is not "12 3".
func (s *nearMissSearch) joinedNumbers() {
	joined := Options{Mode: Exact, IgnoreCase: s.options.IgnoreCase}
	if s.passes(filtered{s.expected, dropSpaces}, filtered{s.actual, dropSpaces}, joined) && s.options.Mode != Regex {
		s.report(MissSpacing, spaceMissingHint)
	}
}

// inexactIntegers gives a hint on 2.9999 for 3. It names no key, since a tolerance that covers
// the answer's integers would also pass a wrong count.
func (s *nearMissSearch) inexactIntegers() {
	want, got := s.mismatch.Expected.Text, s.mismatch.Actual.Text
	if !isInteger(want) || isInteger(got) || !s.options.readsNumbers() {
		return
	}
	within := func(tolerance float64) bool {
		o := s.options
		o.Absolute, o.Relative = tolerance, tolerance
		return s.passes(s.expected, s.actual, o)
	}
	if within(math.Pow10(loosestExponent)) {
		s.report(MissTolerance, "%s", toleranceHint(tightestTolerance(within)))
	}
}

// isInteger reports whether a quoted token, which may be clipped, is an integer.
func isInteger(quoted string) bool {
	_, integer := isDecimal(bytes.Trim([]byte(quoted), text.Ellipsis))
	return integer
}

// memory is a Source of bytes.
type memory []byte

func (m memory) Open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(m)), nil }

// filtered is a Source read through another reader.
type filtered struct {
	source Source
	filter func(io.Reader) io.Reader
}

func (f filtered) Open() (io.ReadCloser, error) {
	r, err := f.source.Open()
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{f.filter(r), r}, nil
}

func dropSpaces(r io.Reader) io.Reader { return spaceDropper{r} }

// spaceDropper reads a text without its white space.
type spaceDropper struct{ r io.Reader }

func (d spaceDropper) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	kept := 0
	for _, c := range p[:n] {
		if !spaces.has(c) {
			p[kept] = c
			kept++
		}
	}
	return kept, err
}
