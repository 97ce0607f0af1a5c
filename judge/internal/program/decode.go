package program

import (
	"bytes"
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// sourceEncoding says what a language's tools need of a source that is not Unicode.
type sourceEncoding string

const (
	// takesBytes means that they take any bytes. It is the default.
	takesBytes sourceEncoding = "bytes"
	// needsUTF8 means that the source must be converted for them.
	needsUTF8 sourceEncoding = "utf-8"
	// needsUTF8OrDeclaration is needsUTF8, unless the source has a comment such as "# coding: cp1251".
	needsUTF8OrDeclaration sourceEncoding = "utf-8-or-declared"
)

func sourceEncodings() []string {
	return []string{string(takesBytes), string(needsUTF8), string(needsUTF8OrDeclaration)}
}

// Reading tells how a source was saved, and what was done about it.
type Reading struct {
	// Decoded has the source as text, to show to people.
	text.Decoded
	// KeptBytes means that the source is not Unicode and the compiler gets it unconverted.
	KeptBytes bool
	// Invalid is the error about bytes that could not be converted, which became U+FFFD.
	// It does not stop the build, because they are most often in a comment.
	Invalid error
}

var (
	codingComment = text.LazyRegexp(`\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([-\w.]+)`)
	utf8Name      = text.LazyRegexp(`(?i)^utf[-_]?8`)
)

// decode returns the bytes that the language's tools are to get for a file. They
// always have LF line endings and no byte-order mark, and are never UTF-16.
//
// If the user has named an encoding, it is taken as a request to convert, even
// for a compiler that takes bytes: the program's strings then match UTF-8 answers.
func (e sourceEncoding) decode(file File, named text.Encoding) ([]byte, Reading) {
	decoded, invalid := text.Decode(cmp.Or(file.Origin, file.Name), file.Data, named)
	if !decoded.Legacy && invalid == nil {
		return decoded.Text, Reading{Decoded: decoded}
	}
	unconverted := text.Clean(file.Data)
	if e == needsUTF8OrDeclaration && declaresEncoding(unconverted) {
		return unconverted, Reading{Decoded: text.Decoded{Text: unconverted, Saved: decoded.Saved}}
	}
	if e == takesBytes && (decoded.Guessed || !decoded.Legacy) {
		return unconverted, Reading{Decoded: decoded, KeptBytes: true}
	}
	return decoded.Text, Reading{Decoded: decoded, Invalid: invalid}
}

// declaresEncoding reports whether a source names an encoding other than UTF-8, which its interpreter will apply.
func declaresEncoding(source []byte) bool {
	match := codingComment().FindSubmatch(source)
	return match != nil && !utf8Name().Match(match[1])
}

// decoded returns a file as the build is to get it. Data files stay as they are.
// If the conversion of a source may be wrong, it adds a warning to the bundle.
func (b *Bundle) decoded(file File, named text.Encoding) File {
	if b.IsData(file) && !b.isScript(file) {
		return file
	}
	data, reading := b.Language.encoding.decode(file, named)
	file.Data = data
	var warning diag.Finding
	switch {
	case reading.Guessed && !reading.KeptBytes:
		place := diag.Pos{File: cmp.Or(file.Origin, file.Name)}
		warning = diag.Warningf(place, "the source is not Unicode, so it was read as %s", reading.Encoding)
	case reading.Invalid != nil:
		fault := diag.Findings(reading.Invalid)[0]
		warning = diag.Warningf(fault.Pos, "%s", fault.Message)
	default:
		return file
	}
	warning.Hint = text.EncodingHint
	b.warnings = append(b.warnings, warning)
	return file
}

// isScript reports whether a file is a package's "build" or "run" script, and not an executable of that name.
func (b *Bundle) isScript(f File) bool {
	return b.Language.ID == Scripts && (f.Name == "build" || f.Name == "run") && !bytes.ContainsRune(f.Data, 0)
}
