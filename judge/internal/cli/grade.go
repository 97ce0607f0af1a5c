package cli

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/render/html"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/junit"
	"github.com/gavel-judge/gavel/judge/internal/render/sheet"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func gradeCommand() command {
	return command{
		name:      "grade",
		summary:   "grade a whole class into one sheet",
		arguments: "PROBLEM... SUBMISSIONS",
		details: `SUBMISSIONS is a folder or a zip: an export of Moodle or Canvas, a folder for each
student, or loose files. It runs under --sandbox strict, and resumes where it was stopped.`,
		examples: []string{
			"gavel grade sum moodle.zip --csv marks.csv --html report.html",
			"gavel grade sum maze repos/ --roster class.csv --feedback feedback/",
			"gavel grade sum moodle.zip --checker ignore_prompts",
			"gavel grade sum moodle.zip --against last-week.json",
		},
		flags: slices.Concat([]cli.Flag{
			valueFlag("roster", "a CSV `FILE` of the class, so that those who sent nothing get a row too"),
			encodingFlag(),
			valueFlag("csv", "write the sheet to `FILE`"),
			valueFlag("html", "write a page with the marks, sources and diffs to `FILE`"),
			valueFlag("junit", "write a JUnit report to `FILE`"),
			valueFlag("feedback", "write a file for each student in `DIR`"),
			valueFlag("against", "list whose marks differ from those in an earlier --json `FILE`"),
			switchFlag("verbose", "list every student, however many there are", "v"),
		}, checkerFlags(), coordinatorFlags()),
		run: gradeClass,
	}
}

func gradeClass(c *call) (int, error) {
	last := len(c.line.arguments) - 1
	options := classroom.Options{Submissions: c.line.arguments[last]}
	err := parseFlag(c.flags, "encoding", &options.Encoding, text.ParseEncoding)
	if err != nil {
		return 0, err
	}
	problems, err := loadGradedProblems(c)
	inputs := []string{options.Submissions, c.flags.String("roster"), c.flags.String("against")}
	for _, p := range problems {
		inputs = append(inputs, problemPaths(p)...)
	}
	err = errors.Join(err, c.flags.checkReportFiles(inputs, "csv", "html", "junit"), checkFeedbackFolder(c.flags, options.Submissions))
	if err == nil && c.flags.IsSet("roster") {
		options.Roster, err = classroom.ReadRoster(c.flags.String("roster"), options.Encoding)
	}
	var earlier []classroom.Mark
	if err == nil && c.flags.IsSet("against") {
		earlier, err = classroom.ReadMarks(c.flags.String("against"))
	}
	if err != nil {
		return 0, err
	}

	// With workers, only the problem's own programs run on this machine.
	if !c.flags.IsSet("nats") {
		c.preferStrictSandbox()
	}
	e, err := openEngineWithWorkers(c)
	if err != nil {
		return 0, err
	}
	marks, err := classroom.Grade(c.ctx, e, problems, options)
	if err != nil {
		return 0, err
	}
	if earlier != nil {
		marks.Compare(earlier)
	}
	return reportMarks(c, marks)
}

// reportMarks writes the files that the flags ask for, and prints the sheet.
func reportMarks(c *call, marks *classroom.Sheet) (int, error) {
	c.hold.begin()
	writeErr := writeMarks(c.flags, marks)
	show := func() {
		for _, task := range marks.Tasks {
			c.printHeading(task.Problem, nil)
		}
		terminal.Sheet(c.out, marks, c.flags.Bool("verbose"))
		suggestHardening(c, marks)
		c.warn(marks.Warnings...)
	}
	exitCode := exitOK
	if !marks.Complete() {
		exitCode = exitJudgeError
	}
	return c.finish(outcome{document: json.Sheet(marks), show: show, exitCode: exitCode, err: writeErr})
}

// suggestHardening prints the command that looks for wrong programs among those with full marks. It names the first
// problem that has such programs and that can make and answer new inputs.
func suggestHardening(c *call, marks *classroom.Sheet) {
	if c.flags.IsSet("checker") || c.flags.IsSet("tolerance") {
		return // harden would compare as the spec says, and so test other marks than these.
	}
	submissions := c.line.arguments[len(c.line.arguments)-1]
	for i, task := range marks.Tasks {
		hasFullMarks := func(row classroom.Row) bool { return row.Entries[i].HasFullMarks() }
		if !canHarden(task.Problem) || !slices.ContainsFunc(marks.Rows, hasFullMarks) {
			continue
		}
		words := []string{"gavel", "harden", c.line.arguments[i], "--against", submissions}
		words = append(words, c.flags.asTyped("roster", "encoding", "sandbox")...)
		c.out.Suggestion("to test the full marks on new inputs: " + terminal.CommandLine(words...))
		return
	}
}

// writeMarks writes all the reports and all the feedback, or else none of them.
func writeMarks(flags flagValues, marks *classroom.Sheet) error {
	feedback, err := feedbackFiles(flags, marks)
	if err != nil {
		return err
	}
	return flags.writeReports(renderers{
		"csv":   func() ([]byte, error) { return sheet.CSV(marks), nil }, //nolint:unparam // the others can fail
		"junit": func() ([]byte, error) { return junit.Sheet(marks) },
		"html":  func() ([]byte, error) { return html.Sheet(marks) },
	}, feedback...)
}
