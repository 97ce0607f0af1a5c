package text

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// EndsLinesWithCR reports whether r is text whose lines end in CR alone, as old Macs and some
// spreadsheets save it: it has a CR and no LF. In any other text, and in binary data, a CR may be meant.
func EndsLinesWithCR(r io.Reader) (bool, error) {
	r = NewCleaner(r)
	hasCR := false
	buffer := make([]byte, 16<<10)
	for {
		n, err := r.Read(buffer)
		if slices.ContainsFunc(buffer[:n], isLFOrBinary) {
			return false, nil
		}
		hasCR = hasCR || bytes.IndexByte(buffer[:n], '\r') >= 0
		if errors.Is(err, io.EOF) {
			return hasCR, nil
		}
		if err != nil {
			return false, err
		}
	}
}

func isLFOrBinary(c byte) bool { return c < ' ' && c != '\r' && c != '\t' }

// NewCRCleaner reads r with LF in place of each CR, if endsLinesWithCR says so of the whole text.
// It calls that function only when a CR comes before the first LF, so that ordinary text is read just once.
func NewCRCleaner(r io.Reader, endsLinesWithCR func() (bool, error)) io.Reader {
	return &crReader{src: r, ask: endsLinesWithCR}
}

type crReader struct {
	src io.Reader
	// ask is nil once it is known whether to replace.
	ask     func() (bool, error)
	replace bool
}

func (r *crReader) Read(p []byte) (int, error) {
	n, err := r.src.Read(p)
	if err := r.decide(p[:n]); err != nil {
		return 0, err
	}
	if r.replace {
		replaceCRs(p[:n])
	}
	return n, err
}

// decide sets replace when it is given the part of the text that has the first line ending.
func (r *crReader) decide(part []byte) (err error) {
	switch {
	case r.ask == nil:
	case bytes.IndexByte(part, '\n') >= 0:
		r.ask = nil
	case bytes.IndexByte(part, '\r') >= 0:
		r.replace, err = r.ask()
		r.ask = nil
	}
	return err
}

func replaceCRs(b []byte) {
	for i, c := range b {
		if c == '\r' {
			b[i] = '\n'
		}
	}
}
