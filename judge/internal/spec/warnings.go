package spec

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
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

// skippedFile is a file that may hold cases, with why it is not used and what to do about that.
type skippedFile struct{ path, reason, hint string }

// skipAll warns of the first few files one by one. It names the rest in one warning, so that a
// folder of them does not bury the result.
func (w *warnings) skipAll(files []skippedFile) {
	const mostExplained, mostNamed = 5, 40
	var rest []skippedFile
	if len(files) > mostExplained+1 {
		files, rest = files[:mostExplained], files[mostExplained:]
	}
	for _, file := range files {
		w.skip(file.path, file.hint, file.reason)
	}
	if rest == nil {
		return
	}
	named := lists.Map(rest[:min(len(rest), mostNamed)], func(file skippedFile) string { return diag.Path(file.path) })
	if len(rest) > mostNamed {
		named = append(named, "and "+text.Count(len(rest)-mostNamed, "other"))
	}
	w.add(diag.Pos{}, "", fmt.Sprintf("skipped %s more files that may be cases: %s", text.Number(len(rest)), strings.Join(named, ", ")))
}
