package cli

import (
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/sheet"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// maxFeedbackSize is how much of an existing file is read to tell whether gavel wrote it.
const maxFeedbackSize = 64 << 20

// checkFeedbackFolder finds out, before the work, whether the folder of --feedback can be written.
func checkFeedbackFolder(flags flagValues, submissions string) error {
	if !flags.IsSet("feedback") {
		return nil
	}
	dir := flags.String("feedback")
	pos := diag.Pos{File: dir}
	info, err := os.Stat(dir)
	if dir == "" || err == nil && !info.IsDir() {
		return diag.Errorf(pos, "--feedback takes a folder")
	}
	if isInside(dir, submissions) {
		return diag.Errorf(pos, "--feedback is inside the submissions, where it would be taken for a student's folder")
	}
	if err := checkApartFromReports(flags, dir); err != nil {
		return err
	}
	return store.CheckFolderWritable(dir)
}

// checkApartFromReports refuses a path of the feedback that is, or lies below, the file of one of grade's reports.
func checkApartFromReports(flags flagValues, path string) error {
	for _, name := range []string{"csv", "html", "junit"} {
		if isInside(path, flags.String(name)) {
			return diag.Errorf(diag.Pos{File: flags.String(name)}, "--%s and --feedback name the same file", name)
		}
	}
	return nil
}

// feedbackFiles returns the files that --feedback asks for. It fails if one would replace a file that is not gavel's own.
func feedbackFiles(flags flagValues, marks *classroom.Sheet) ([]store.Write, error) {
	if !flags.IsSet("feedback") {
		return nil, nil
	}
	var writes []store.Write
	for _, file := range sheet.Feedback(marks) {
		path := filepath.Join(flags.String("feedback"), file.Name)
		if !mayHoldFeedback(path) {
			const message = "--feedback would replace this, which gavel did not write or someone has edited"
			return nil, diag.Errorf(diag.Pos{File: path}, message).
				WithHint("no file was changed; move it, or give another folder; nothing needs to be judged again")
		}
		if err := checkApartFromReports(flags, path); err != nil {
			return nil, err
		}
		writes = append(writes, store.Write{Path: path, Data: file.Content, Replace: true})
	}
	return writes, nil
}

// mayHoldFeedback reports whether a path is free, or has feedback just as gavel wrote it.
func mayHoldFeedback(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return true
	}
	if !info.Mode().IsRegular() {
		return false
	}
	content, err := store.File(path).Head(maxFeedbackSize)
	return err == nil && sheet.IsFeedback(content)
}
