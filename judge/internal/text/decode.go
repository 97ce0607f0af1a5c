package text

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// EncodingHint is the next step for a file that may have been read in the wrong encoding.
const EncodingHint = "name its encoding with --encoding, as in --encoding windows-1251, or save it as UTF-8"

// Decoded is the text of a file, and how the file was saved.
type Decoded struct {
	// Text is UTF-8 with LF line endings and no byte-order mark.
	Text []byte
	// Encoding is the encoding that the file was read in. It is UTF-8 for ASCII.
	Encoding Encoding
	// Legacy means that the file is not Unicode.
	Legacy bool
	// Guessed means that the file is not Unicode and no encoding was named,
	// so the text may be wrong. The caller must tell the user.
	Guessed bool
	Saved
}

// Decode reads the content of the file at path. A file that is Unicode is read
// as Unicode, and any other in the named encoding, which may be empty.
//
// If some bytes are invalid in the encoding, the error gives the place of the
// first. The result is then complete all the same, with U+FFFD in their place.
func Decode(path string, data []byte, named Encoding) (Decoded, error) {
	if named.isUTF16() && bytes.IndexByte(data, 0) < 0 {
		named = "" // In UTF-16 every space and line ending has a NUL, and ASCII would be garbled.
	}
	found, _ := identify(data)
	d := Decoded{Encoding: found, Saved: Inspect(data)}
	if !found.isUnicode() {
		d.Encoding = cmp.Or(named, found, utf8Encoding)
		d.Guessed = named == "" && found != ""
	}
	_, codec := lookUp(string(d.Encoding))
	decoded, err := codec.NewDecoder().Bytes(data)
	if err != nil {
		return d, diag.FileError(path, err)
	}
	if bytes.Equal(decoded, data) {
		d.Encoding = utf8Encoding
	}
	d.Legacy = !d.Encoding.isUnicode()
	d.Text = withLF(bytes.TrimPrefix(decoded, []byte(BOM)))

	// The decoder writes U+FFFD for invalid bytes, but a Unicode file may also hold that character.
	const replacement = string(utf8.RuneError)
	replaced := bytes.Count(d.Text, []byte(replacement))
	if encoded, err := codec.NewEncoder().Bytes([]byte(replacement)); err == nil {
		replaced -= bytes.Count(data, encoded)
	}
	if replaced <= 0 {
		return d, nil
	}
	before, _, _ := bytes.Cut(d.Text, []byte(replacement))
	return d, diag.Errorf(positionAfter(path, before), "the text is not valid %s", d.Encoding).WithHint(EncodingHint)
}

// positionAfter is the place of the character that follows the start of a file.
func positionAfter(path string, start []byte) diag.Pos {
	lastLine := start[bytes.LastIndexByte(start, '\n')+1:]
	return diag.Pos{File: path, Line: bytes.Count(start, []byte("\n")) + 1, Column: utf8.RuneCount(lastLine) + 1}
}
