package cli

import (
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/sheet"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// maxFeedbackSize is how much of an existing file is read to tell whether gavel wrote it.
const maxFeedbackSize = 64 << 20

// checkNoInputIsOverwritten keeps what grade writes away from what it reads.
func checkNoInputIsOverwritten(flags flagValues, submissions string) error {
	inputs := []string{submissions, flags.String("roster"), flags.String("against")}
	for _, name := range []string{"csv", "html", "junit", "feedback"} {
		written, err := os.Stat(flags.String(name))
		if err != nil {
			continue
		}
		if name == "feedback" && !written.IsDir() {
			return diag.Errorf(diag.Pos{File: flags.String(name)}, "--feedback takes a folder")
		}
		for _, path := range inputs {
			read, err := os.Stat(path)
			if err == nil && os.SameFile(read, written) {
				return diag.Errorf(diag.Pos{File: path}, "--%s would write over this, which is also to be read", name)
			}
		}
	}
	feedback := flags.String("feedback")
	if feedback != "" && isInside(feedback, submissions) {
		return diag.Errorf(diag.Pos{File: feedback},
			"--feedback is inside the submissions, where it would be taken for a student's folder")
	}
	return nil
}

func isInside(inner, outer string) bool {
	// Abs fails only if there is no working folder, and then Rel fails too.
	inner, _ = filepath.Abs(inner)
	outer, _ = filepath.Abs(outer)
	relative, err := filepath.Rel(outer, inner)
	return err == nil && filepath.IsLocal(relative)
}

// writeFeedback writes each student's file to dir. It writes none if one would replace a file that is
// not gavel's own.
func writeFeedback(dir string, files []sheet.File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		if !mayHoldFeedback(path) {
			return diag.Errorf(diag.Pos{File: path}, "--feedback would replace this, which gavel did not write or someone has edited").
				WithHint("move it, or give another folder; nothing needs to be judged again")
		}
	}
	err := os.MkdirAll(dir, 0o777)
	if err != nil {
		return diag.FileError(dir, err)
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		err := store.ReplaceFile(path, file.Content)
		if err != nil {
			return diag.FileError(path, err)
		}
	}
	return nil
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
