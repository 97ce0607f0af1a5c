package spec

import (
	"os"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// editedSpec returns what a spec's file holds after an edit. The edit gets the text without its byte-order mark, and the
// line ending that the file uses. The result is nil for a file in UTF-16.
func editedSpec(path string, edit func(spec, newline string) string) ([]byte, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, diag.FileError(path, err)
	}
	if text.Inspect(saved).UTF16 {
		return nil, nil
	}
	body, hadBOM := strings.CutPrefix(string(saved), text.BOM)
	newline := "\n"
	if strings.Contains(body, "\r\n") {
		newline = "\r\n"
	}
	body = edit(body, newline)
	if hadBOM {
		body = text.BOM + body
	}
	return []byte(body), nil
}

// withLastNewline returns a text whose last line, if it has any, is ended.
func withLastNewline(spec, newline string) string {
	if spec == "" || strings.HasSuffix(spec, "\n") {
		return spec
	}
	return spec + newline
}

// editLine replaces one line of a spec with what change makes of the parts before and from a
// position. It changes nothing if there is no such position.
func editLine(spec string, at diag.Pos, change func(before, rest string) string) string {
	lines := slices.Collect(strings.Lines(spec))
	if at.Line < 1 || at.Line > len(lines) {
		return spec
	}
	line := []rune(lines[at.Line-1])
	if at.Column < 1 || at.Column > len(line)+1 {
		return spec
	}
	lines[at.Line-1] = change(string(line[:at.Column-1]), string(line[at.Column-1:]))
	return strings.Join(lines, "")
}
