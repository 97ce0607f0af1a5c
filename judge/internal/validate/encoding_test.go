package validate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// lines shows each finding as "FILE:LINE: MESSAGE".
func lines(findings []diag.Finding) string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%s:%d: %s", f.Pos.File, f.Pos.Line, f.Message))
	}
	return strings.Join(all, "\n")
}

func TestEncodingWarnings(t *testing.T) {
	for head, want := range map[string]string{
		"":                    "",
		"é\n":                 "",
		"1\r\n":               "a.in:1: saved with CRLF line endings",
		"\xef\xbb\xbf1\n":     "a.in:1: saved with a byte-order mark (BOM)",
		"\xef\xbb\xbf1\r\n":   "a.in:1: saved with a byte-order mark (BOM) and CRLF line endings",
		"\xff\xfe1\x00\n\x00": "a.in:1: saved with UTF-16",
	} {
		if got := lines(encodingWarnings([]byte(head), diag.Pos{File: "a.in"})); got != want {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
}

func TestOnlyEncodingWarningsAreFolded(t *testing.T) {
	saved := func(file, head string) []diag.Finding { return encodingWarnings([]byte(head), diag.Pos{File: file}) }
	other := []diag.Finding{diag.Warningf(diag.Pos{File: "x", Line: 2}, "odd")}
	findings := slices.Concat(saved("a", "\r\n"), other, saved("b", "\r\n"), saved("c", "\xef\xbb\xbf"), other, saved("d", "\r\n"))
	const want = `a:1: saved with CRLF line endings, like 2 other inputs
x:2: odd
c:1: saved with a byte-order mark (BOM)
x:2: odd`
	if got := lines(foldEncodingWarnings(findings)); got != want {
		t.Errorf("got\n%s", got)
	}
}
