package text

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// BOM is the byte-order mark in UTF-8.
const BOM = "\xef\xbb\xbf"

// Saved tells how a file departs from UTF-8 with LF line endings.
type Saved struct {
	BOM, UTF16, CRLF bool
}

// Inspect tells how the file that starts with head was saved, from what decoding changes in its first bytes.
func Inspect(head []byte) Saved {
	start := head[:min(len(head), headSize)]
	decoded, _, _ := transform.Bytes(newDecoder(start, encoding.Nop), start) // The decoder replaces bad UTF-16.
	saved := Saved{
		BOM:   !bytes.Equal(decoded, start) && !isUnmarkedUTF16(start),
		UTF16: !bytes.Equal(decoded, bytes.TrimPrefix(start, []byte(BOM))),
	}
	crlf := "\r\n"
	if saved.UTF16 {
		crlf = "\r\x00\n"
	}
	saved.CRLF = bytes.Contains(head, []byte(crlf))
	return saved
}

// NewCleaner reads r with LF line endings and no byte-order mark. UTF-16 becomes UTF-8;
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
	// The library would copy other bytes unchanged, but in small pieces, which is slow for a large case.
	if Inspect(head).UTF16 {
		r = transform.NewReader(r, newDecoder(head, encoding.Nop))
	}
	return &lfReader{src: r}
}

// Clean returns data as NewCleaner reads it. Clean data is not copied.
func Clean(data []byte) []byte {
	if Inspect(data) == (Saved{}) {
		return data
	}
	// Reading from memory cannot fail, and the decoder replaces bad UTF-16.
	cleaned, _ := io.ReadAll(NewCleaner(bytes.NewReader(data)))
	return cleaned
}
