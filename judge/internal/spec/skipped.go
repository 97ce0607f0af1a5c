package spec

import (
	"fmt"
	"path"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/spec/casename"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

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
	message := fmt.Sprintf("skipped %s more files that may be cases: %s", text.Number(len(rest)), strings.Join(named, ", "))
	w.add(diag.Pos{}, "", message)
}

// explainUnused says why a file that may be part of a case is not used, and what to do.
func explainUnused(file casename.Unused) skippedFile {
	const numberHint = "if it is a case, put a number in both names"
	skipped := skippedFile{path: file.Path()}
	switch file.Reason {
	case casename.NoAnswer:
		skipped.reason = "it is named like an input, but has no answer"
		skipped.hint = "add its answer, or for the reference to answer it, rename it to " + path.Base(file.CaseName()) + ".in"
	case casename.NoInput:
		skipped.reason = "it is named like an answer, but no input is left for it"
		skipped.hint = "add its input, or remove this file"
	case casename.LeftByRun:
		skipped.reason = "beside other cases, a pair with no name or number is taken for what a run left"
		skipped.hint = numberHint
	case casename.Source:
		skipped.reason = "a pair of sources or documents is a case only if it has a number"
		skipped.hint = numberHint
	case casename.Unnumbered:
		skipped.reason = "its folder may be for something else than cases, and its name has no number"
		skipped.hint = numberHint
	case casename.Copy:
		skipped.reason = "it is named like a copy of " + stem(file.Name)
		skipped.hint = "if it is part of another case, name the input NAME.in, and its answer NAME.ans"
	case casename.Compressed:
		skipped.reason = "it is compressed"
		skipped.hint = "if it is part of a case, unpack it"
	case casename.Unclear:
		skipped.reason = "it may be a case, but its name pairs it with no other file"
		skipped.hint = "name an input NAME.in, and its answer NAME.ans"
	}
	return skipped
}
