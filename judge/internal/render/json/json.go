// Package json makes the documents that commands print with --json.
//
// Each exported function turns a command's result into a Document, and Write
// prints one. Scripts rely on the documents: a field may be added, but never
// renamed or removed. That is why they are declared here, apart from the types
// that they are made from.
package json

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// Document is the one JSON object that a command prints.
type Document interface{ document() }

// versioned makes a struct that embeds it a Document, whose first field is "version".
type versioned struct {
	Version formatVersion `json:"version"`
}

func (versioned) document() {}

// formatVersion is always written as the current version, so that no document has to set it.
type formatVersion struct{}

func (formatVersion) MarshalJSON() ([]byte, error) { return []byte("1"), nil }

// Unversioned makes a struct that embeds it a Document without a "version". It is for the formats of other tools.
type Unversioned struct{}

func (Unversioned) document() {}

// Write prints a document, indented and safe to show on a terminal.
func Write(w io.Writer, d Document) error {
	var encoded bytes.Buffer
	encoder := stdjson.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(d); err != nil {
		return err
	}
	_, err := w.Write(escapeControls(encoded.String()))
	return err
}

// escapeControls escapes DEL and the C1 controls. JSON allows them as they are, but some terminals obey them.
func escapeControls(encoded string) []byte {
	safe := make([]byte, 0, len(encoded))
	for _, r := range encoded {
		if r >= 0x7f && r <= 0x9f {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	return safe
}
