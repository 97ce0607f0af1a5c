package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/html"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/junit"
	"github.com/gavel-judge/gavel/judge/internal/render/sheet"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func gradeCommand() command {
	return command{
		name: "grade", summary: "grade a whole class into one sheet", arguments: "PROBLEM... SUBMISSIONS",
		details: `SUBMISSIONS is a folder or a zip: an export of Moodle or Canvas, a folder for each
student, or loose files. It runs under --sandbox strict, and resumes where it was stopped.`,
		examples: []string{
			"gavel grade sum moodle.zip --csv marks.csv --html report.html",
			"gavel grade sum maze repos/ --roster class.csv --feedback feedback/",
			"gavel grade sum moodle.zip --against last-week.json",
		},
		flags: append([]cli.Flag{
			valueFlag("roster", "a CSV `FILE` of the class, so that those who sent nothing get a row too"),
			encodingFlag(),
			valueFlag("csv", "write the sheet to `FILE`"),
			valueFlag("html", "write a page with the marks, sources and diffs to `FILE`"),
			valueFlag("junit", "write a JUnit report to `FILE`"),
			valueFlag("feedback", "write a file for each student in `DIR`"),
			valueFlag("against", "list whose marks differ from those in an earlier --json `FILE`"),
			switchFlag("verbose", "list every student, however many there are", "v"),
		}, coordinatorFlags()...),
		run: gradeClass,
	}
}

func gradeClass(c *call) (int, error) {
	last := len(c.line.arguments) - 1
	options := classroom.Options{Submissions: c.line.arguments[last]}
	err := errors.Join(c.checkReportFiles("csv", "html", "junit"), c.checkSheetPaths(options.Submissions),
		parseFlag(c, "encoding", &options.Encoding, text.ParseEncoding))
	var problems []*problem.Problem
	for _, name := range c.line.arguments[:last] {
		p, failed := c.load(name)
		problems, err = append(problems, p), errors.Join(err, failed)
	}
	if path := c.flags.String("roster"); path != "" && err == nil {
		options.Roster, err = classroom.ReadRoster(path, options.Encoding)
	}
	var old []classroom.Mark
	if path := c.flags.String("against"); path != "" && err == nil {
		old, err = classroom.ReadMarks(path)
	}
	if err != nil {
		return 0, err
	}
	if !c.flags.IsSet("nats") { // with workers, only the problem's own programs run here
		c.distrust()
	}
	if err := c.openCluster(); err != nil {
		return 0, err
	}
	marks, err := classroom.Grade(c.ctx, c.engine, problems, options)
	if err != nil {
		return 0, err
	}
	if old != nil {
		marks.Compare(old)
	}
	if err := c.writeSheet(marks); err != nil {
		return 0, err
	}
	code := exitOK
	if !marks.Complete() {
		code = exitJudgeError
	}
	return code, c.report(func() json.Document { return json.Sheet(marks) }, func() {
		for _, task := range marks.Tasks {
			c.heading(task.Problem, nil)
		}
		terminal.Sheet(c.out, marks, c.flags.Bool("verbose"))
		c.warn(marks.Warnings)
	})
}

// checkSheetPaths keeps what is written away from what is read.
func (c *call) checkSheetPaths(submissions string) error {
	for _, output := range []string{"csv", "html", "junit", "feedback"} {
		written, err := os.Stat(c.flags.String(output))
		if err != nil {
			continue
		} else if output == "feedback" && !written.IsDir() {
			return diag.Errorf(diag.Pos{File: c.flags.String(output)}, "--feedback takes a folder")
		}
		for _, path := range []string{submissions, c.flags.String("roster"), c.flags.String("against")} {
			if read, err := os.Stat(path); err == nil && os.SameFile(read, written) {
				return diag.Errorf(diag.Pos{File: path}, "--%s would write over this, which is also to be read", output)
			}
		}
	}
	if dir := c.flags.String("feedback"); dir != "" {
		inner, _ := filepath.Abs(dir) // without a working folder nothing is inside anything
		outer, _ := filepath.Abs(submissions)
		if relative, err := filepath.Rel(outer, inner); err == nil && filepath.IsLocal(relative) {
			return diag.Errorf(diag.Pos{File: dir}, "--feedback is inside the submissions, where it would be taken for a student's folder")
		}
	}
	return nil
}

func (c *call) writeSheet(marks *classroom.Sheet) error {
	err := errors.Join(
		c.writeReport("csv", func() ([]byte, error) { return sheet.CSV(marks), nil }),
		c.writeReport("junit", func() ([]byte, error) { return junit.Sheet(marks) }),
		c.writeReport("html", func() ([]byte, error) { return html.Sheet(marks) }))
	dir := c.flags.String("feedback")
	if dir == "" || err != nil {
		return err
	}
	return writeFeedback(dir, sheet.Feedback(marks))
}

// writeFeedback writes nothing if that would replace a file that is not gavel's.
func writeFeedback(dir string, files []sheet.File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		if info, err := os.Lstat(path); err != nil {
			continue
		} else if info.Mode().IsRegular() {
			if old, err := store.File(path).Head(64 << 20); err == nil && sheet.IsFeedback(old) {
				continue
			}
		}
		return diag.Errorf(diag.Pos{File: path}, "--feedback would replace this, which gavel did not write or someone has edited").
			WithHint("move it, or give another folder; nothing needs to be judged again")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return diag.FileError(dir, err)
	}
	for _, file := range files {
		if err := store.ReplaceFile(filepath.Join(dir, file.Name), file.Content); err != nil {
			return diag.FileError(filepath.Join(dir, file.Name), err)
		}
	}
	return nil
}
