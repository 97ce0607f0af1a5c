// Package compare decides whether an output matches an answer, and explains
// the difference when it does not. It streams both texts, so their size does not matter.
//
// [Compare] judges two [Source] values by some [Options], and returns the first
// [Mismatch]. [Explain] turns that into a [Diff], which has a [Window] of each
// text and any [NearMiss] that is the likely cause.
//
// Inside, a matcher walks two streams side by side. Options that forgive prompts
// or debug lines give a few readings of the texts, each rewritten as it is read,
// and the output passes if one of them does. A near miss is the [Leniency] under
// which that same comparison accepts the output.
//
// The files fall into these groups:
//
//   - The verdict: judge.go picks the comparer; match.go, skim.go, stream.go and unordered.go are the plain ones.
//   - Text for people: terms.go splits it into words, numbers and marks, and vocabulary.go knows some words.
//   - Leaving text out: readings.go lists what to try, and rewrite.go edits a text as it is read. The editors are in
//     prompts.go (with promptshape.go, labels.go and answerprompts.go), debug.go and spacing.go. They know the answer by its outline.go.
//   - The other modes: contains.go (with surplus.go, candidates.go and rivals.go), numbersonly.go (with claims.go) and regex.go.
//   - Explaining: mismatch.go and window.go show the difference, nearmiss.go tries the likely causes, forgive.go
//     finds the least leniency.go, and sliphints.go words it.
package compare

import (
	"errors"
	"io"
	"sync"
)

// Source is a text that can be read from its start any number of times.
type Source interface {
	Open() (io.ReadCloser, error)
}

// Compare returns nil if actual is accepted, and the first difference if not.
// An error means bad options, a *PatternError or a Source that could not be read.
func Compare(expected, actual Source, o Options) (*Mismatch, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	refused, err := verdict(expected, actual, o)
	if err != nil || refused == nil {
		return nil, err
	}
	m, err := refused()
	if err != nil {
		return nil, err
	}
	name, err := strayEncoding(expected, actual)
	if name != "" {
		m.Message = "line 1: the output " + name
	}
	return m, err
}

// verdict returns nil if the output is accepted. The plain comparers need no readings, and are spared their cost.
func verdict(expected, actual Source, o Options) (lazyMismatch, error) {
	if o.isPlain() {
		return compareByMode(expected, actual, o)
	}
	j, err := judge(expected, actual, o)
	if err != nil || j.accepted != nil {
		return nil, err
	}
	return j.mismatch, nil
}

// match gives the verdict and, for the ordered modes, where it was reached.
func match(expected, actual Source, o Options) (same bool, at difference, err error) {
	err = withMatcher(expected, actual, o, func(m *matcher) {
		if o.unordered() {
			same = sameItems(&m.want, &m.got, o)
			return
		}
		same = !m.next()
		at = m.found
	})
	return same, at, err
}

// matchers keeps the buffers for reuse, since most texts are far smaller than they are.
var matchers = sync.Pool{New: func() any { return newMatcher(bufferSize, maxNumber) }}

// withMatcher calls use with a matcher that is at the start of both texts.
func withMatcher(expected, actual Source, o Options, use func(*matcher)) error {
	want, err := expected.Open()
	if err != nil {
		return err
	}
	defer want.Close()
	got, err := actual.Open()
	if err != nil {
		return err
	}
	defer got.Close()

	m, _ := matchers.Get().(*matcher)
	defer matchers.Put(m)
	m.reset(want, got, o)
	use(m)
	return errors.Join(m.want.failure(), m.got.failure())
}

// withStream calls use with a stream that is at the start of the text.
func withStream(src Source, use func(*stream)) error {
	r, err := src.Open()
	if err != nil {
		return err
	}
	defer r.Close()

	m, _ := matchers.Get().(*matcher)
	defer matchers.Put(m)
	m.want.reset(r)
	use(&m.want)
	return m.want.failure()
}
