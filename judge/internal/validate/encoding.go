package validate

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// encodingHint goes with every warning about how an input is saved, and so tells those warnings from other findings.
const encodingHint = "gavel reads it as plain UTF-8 with LF, but other judges may not"

// encodingWarnings looks at the first bytes of an input's file, and warns unless they are plain UTF-8 with LF line endings.
func encodingWarnings(head []byte, pos diag.Pos) []diag.Finding {
	saved := text.Inspect(head)
	var oddities []string
	if saved.UTF16 {
		oddities = append(oddities, "UTF-16")
	} else if saved.BOM {
		oddities = append(oddities, "a byte-order mark (BOM)")
	}
	if saved.CRLF {
		oddities = append(oddities, "CRLF line endings")
	}
	if saved.CR {
		oddities = append(oddities, "CR line endings")
	}
	if len(oddities) == 0 {
		return nil
	}
	pos.Line = max(pos.Line, 1)
	pos.Column = max(pos.Column, 1)
	warning := diag.Warningf(pos, "saved with %s", strings.Join(oddities, " and "))
	warning.Hint = encodingHint
	return []diag.Finding{warning}
}

// foldEncodingWarnings keeps the first of the encoding warnings that have the same message, and counts the others in it.
// A whole case set is usually saved alike, and one warning for each case would bury the other findings.
func foldEncodingWarnings(findings []diag.Finding) []diag.Finding {
	var folded []diag.Finding
	counts := map[string]int{}
	for _, f := range findings {
		if f.Hint == encodingHint {
			counts[f.Message]++
		}
		if counts[f.Message] <= 1 {
			folded = append(folded, f)
		}
	}
	for i, f := range folded {
		if others := counts[f.Message] - 1; others > 0 {
			folded[i].Message += ", like " + text.Count(others, "other input")
		}
	}
	return folded
}
