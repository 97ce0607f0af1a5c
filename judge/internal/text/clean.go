package text

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the byte-order mark in UTF-8.
const BOM = "\xef\xbb\xbf"

// Saved tells how a file departs from UTF-8 with LF line endings.
type Saved struct {
	BOM, UTF16, CRLF bool
	// CR means that lines end in CR alone, as EndsLinesWithCR tells it.
	CR bool
}

// Inspect tells how the file that starts with head was saved.
func Inspect(head []byte) Saved {
	found, hasBOM := identify(head[:min(len(head), headSize)])
	crlf := "\r\n"
	if found.isUTF16() {
		crlf = "\r\x00\n"
	}
	saved := Saved{BOM: hasBOM, UTF16: found.isUTF16()}
	if bytes.IndexByte(head, '\r') >= 0 {
		saved.CR, _ = EndsLinesWithCR(bytes.NewReader(head)) // Reading from memory cannot fail.
	}
	saved.CRLF = !saved.CR && bytes.Contains(head, []byte(crlf))
	return saved
}

// NewCleaner reads r with LF in place of CRLF and no byte-order mark. UTF-16 becomes UTF-8;
// every other byte, valid or not, is left alone. It reads the start of r at once.
func NewCleaner(r io.Reader) io.Reader {
	head := make([]byte, headSize)
	n, err := io.ReadFull(r, head)
	head = head[:n]
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		r = strings.NewReader("") // This saves a system call for each tiny file.
	} else if err != nil {
		return &lfReader{err: err}
	}
	r = io.MultiReader(bytes.NewReader(bytes.TrimPrefix(head, []byte(BOM))), r)
	found, _ := identify(head)
	if found.isUTF16() {
		r = transform.NewReader(r, unicode.BOMOverride(found.codec().NewDecoder()))
	}
	return &lfReader{src: r}
}

// Clean returns data as NewCleaner and then NewCRCleaner read it. Clean data is not copied.
func Clean(data []byte) []byte {
	saved := Inspect(data)
	if saved == (Saved{}) {
		return data
	}
	// Reading from memory cannot fail, and the decoder replaces bad UTF-16.
	cleaned, _ := io.ReadAll(NewCleaner(bytes.NewReader(data)))
	if saved.CR {
		replaceCRs(cleaned)
	}
	return cleaned
}
