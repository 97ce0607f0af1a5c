package text

import (
	"bytes"

	"golang.org/x/net/html/charset"
)

// identify is the one place that tells how bytes were saved, for whole files and for streams. The
// library decides as a browser does: by the byte-order mark, or else UTF-8 if the bytes are valid
// as that, or else Windows-1252. The name is empty for ASCII.
//
// Statistical detectors are not used, because on a short list of names they take Windows-1252 or
// UTF-8 for something else too often.
func identify(data []byte) (found Encoding, hasBOM bool) {
	found = unmarkedUTF16(data)
	if found != "" || !bytes.ContainsFunc(data, isBeyondASCII) {
		return found, false
	}
	_, name, hasBOM := charset.DetermineEncoding(withoutASCII(data), "")
	return Encoding(name), hasBOM
}

func isBeyondASCII(r rune) bool { return r > 0x7f }

var asciiRun = LazyRegexp(`[[:ascii:]]+|$`)

// withoutASCII puts one space in place of each run of ASCII, and one at the end. The library reads
// only 1024 bytes, obeys an HTML <meta> tag, and ignores the last letter. None of that suits a source file.
func withoutASCII(data []byte) []byte { return asciiRun().ReplaceAll(data, []byte(" ")) }

// headSize is how many bytes at the start of a file tell whether it is UTF-16.
const headSize = 64

var wideASCII = LazyRegexp(`^(?:([\t\n\r -~]\x00){2,}|(\x00[\t\n\r -~]){2,})$`)

// unmarkedUTF16 names the byte order of UTF-16 that starts with ASCII and has no byte-order mark,
// and is empty for any other data. Stored cases may be saved that way, and no flag can name their
// encoding. No library recognises such a file when it is as short as an answer is.
func unmarkedUTF16(data []byte) Encoding {
	head := data[:min(len(data), headSize)]
	switch {
	case bytes.IndexByte(head, 0) < 0 || !wideASCII().Match(head):
		return ""
	case head[0] == 0:
		return utf16BE
	}
	return utf16LE
}
