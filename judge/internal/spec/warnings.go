package spec

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// warnings collects the warnings about one problem.
type warnings struct {
	all []diag.Finding
	// firstSkipped names the first file that was skipped and says what to do about it, or is "".
	firstSkipped string
}

func (w *warnings) add(pos diag.Pos, hint, message string) {
	warning := diag.Warningf(pos, "%s", message)
	warning.Hint = hint
	w.all = append(w.all, warning)
}

// skip warns that a file was passed over.
func (w *warnings) skip(file, hint, reason string) {
	pos := diag.Pos{File: file}
	w.add(pos, hint, "skipped: "+reason)
	if w.firstSkipped == "" {
		w.firstSkipped = fmt.Sprintf("%s was skipped: %s", pos, hint)
	}
}
