package explain

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// These bound what a Detail holds of a case's arguments and files.
const (
	longestArguments = 500
	mostGivenFiles   = 4
	mostWrongFiles   = 20
)

// describeInput shows all that a program is given on a case.
func describeInput(input store.Blob, settings problem.Settings) *engine.Detail {
	detail := &engine.Detail{InputTitle: "input", Input: excerpt(input)}
	if len(settings.Args) > 0 {
		detail.Arguments = text.Truncate(text.Visible(text.JoinWords(settings.Args)), longestArguments)
	}
	shown := settings.Files[:min(len(settings.Files), mostGivenFiles)]
	for _, file := range shown {
		detail.GivenFiles = append(detail.GivenFiles, engine.GivenFile{Name: file.Name, Start: excerpt(file.Content)})
	}
	detail.MoreGivenFiles = len(settings.Files) - len(shown)
	return detail
}

// addWrongFiles shows how each output file differs from its answer.
func addWrongFiles(a *engine.Attempt, detail *engine.Detail) error {
	shown := a.WrongFiles[:min(len(a.WrongFiles), mostWrongFiles)]
	detail.MoreWrongFiles = len(a.WrongFiles) - len(shown)
	for _, file := range shown {
		described := engine.FileDetail{Name: file.Name, Message: file.Message, Missing: file.Missing != ""}
		if file.Mismatch == nil {
			described.Answer, described.Output = excerpt(file.Answer), excerpt(file.Content)
		} else {
			diff, err := compare.Explain(file.Answer, file.Content, file.Comparer, file.Mismatch)
			if err != nil {
				return err
			}
			if file.IsBinary {
				diff.NearMisses = []compare.NearMiss{} // They are all about text.
			}
			described.Diff = diff
		}
		detail.WrongFiles = append(detail.WrongFiles, described)
		if hint := missingFileHint(a, file); hint != "" {
			detail.Hints = append(detail.Hints, hint)
		}
	}
	return nil
}

// missingFileHint says where the content of a missing file may have gone, or returns "".
func missingFileHint(a *engine.Attempt, file engine.WrongFile) string {
	if file.Missing == "" {
		return ""
	}
	if file.Similar != "" {
		return fmt.Sprintf("the program wrote %q; the file must be named %q", text.Truncate(file.Similar, longestArguments), file.Name)
	}
	mismatch, err := compare.Compare(file.Answer, a.Output, compare.Options{})
	if err == nil && mismatch == nil && a.Output.Size() > 0 && a.Mismatch != nil {
		return "what the program printed belongs in the file " + file.Name
	}
	return ""
}
