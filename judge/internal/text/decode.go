package text

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// newDecoder is the one place where bytes become text, for whole files and for streams. The
// library reads the file that starts with head by its byte-order mark, or else in the assumed encoding.
//
// Statistical detectors are not used, because on a short list of names they
// take Windows-1252 or UTF-8 for something else too often.
func newDecoder(head []byte, assumed encoding.Encoding) transform.Transformer {
	if isUnmarkedUTF16(head) {
		assumed = utf16Of(head).codec()
	}
	return unicode.BOMOverride(assumed.NewDecoder())
}

// headSize is how many bytes at the start of a file tell whether it is UTF-16.
const headSize = 64

var wideASCII = LazyRegexp(`^(?:([\t\n\r -~]\x00){2,}|(\x00[\t\n\r -~]){2,})$`)

// isUnmarkedUTF16 reports whether a file starts with ASCII in UTF-16, without a byte-order mark.
// No library recognises such a file when it is as short as an answer is.
func isUnmarkedUTF16(head []byte) bool { return wideASCII().Match(head[:min(len(head), headSize)]) }

// utf16Of names the byte order of UTF-16 that starts with a byte-order mark or with ASCII.
func utf16Of(head []byte) Encoding {
	if head[0] == 0xfe || head[0] == 0 {
		return utf16BE
	}
	return utf16LE
}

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
// as Unicode, and any other in the named encoding, or in Windows-1252 if that is empty.
//
// If some bytes are invalid in the encoding, the error gives the place of the
// first. The result is then complete all the same, with U+FFFD in their place.
func Decode(path string, data []byte, named Encoding) (Decoded, error) {
	d := Decoded{Encoding: cmp.Or(named, windows1252), Saved: Inspect(data)}
	switch {
	case d.UTF16:
		d.Encoding = utf16Of(data)
	case d.BOM, utf8.Valid(data) && !bytes.ContainsAny(data, named.controlBytes()):
		d.Encoding = utf8Encoding
	}
	d.Legacy = !d.Encoding.isUnicode()
	d.Guessed = d.Legacy && named == ""

	codec := d.Encoding.codec()
	decoded, _, err := transform.Bytes(newDecoder(data, codec), data)
	if err != nil {
		return d, diag.FileError(path, err)
	}
	const replacement = string(utf8.RuneError)
	decoded = bytes.ToValidUTF8(decoded, []byte(replacement)) // The library does not check what follows UTF-8's mark.
	d.Text = bytes.ReplaceAll(decoded, []byte("\r\n"), []byte("\n"))

	// The library's only sign of invalid bytes is U+FFFD, which a valid file may hold too.
	before, _, hasReplacement := bytes.Cut(d.Text, []byte(replacement))
	if !hasReplacement || encodesBack(codec, decoded, data) {
		return d, nil
	}
	return d, diag.Errorf(positionAfter(path, before), "the text is not valid %s", d.Encoding).WithHint(EncodingHint)
}

// encodesBack reports whether decoding lost nothing of data but a byte-order mark.
func encodesBack(codec encoding.Encoding, decoded, data []byte) bool {
	encoded, err := codec.NewEncoder().Bytes(decoded)
	return err == nil && bytes.HasSuffix(data, encoded)
}

// positionAfter is the place of the character that follows the start of a file.
func positionAfter(path string, start []byte) diag.Pos {
	lastLine := start[bytes.LastIndexByte(start, '\n')+1:]
	return diag.Pos{File: path, Line: bytes.Count(start, []byte("\n")) + 1, Column: utf8.RuneCount(lastLine) + 1}
}
