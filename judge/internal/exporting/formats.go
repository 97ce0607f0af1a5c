package exporting

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/pack/export/icpcwriter"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// DefaultFormat is the format to export to unless the user names another.
const DefaultFormat = "icpc"

// StudentFormat is a workspace with only what students may see.
const StudentFormat = "student"

// writers returns the writer of each format of packages, by its value of --format. A new format needs a line here, and nothing else
// in this package.
func writers() map[string]export.Writer {
	return map[string]export.Writer{
		"icpc":        icpcwriter.Current,
		"icpc-legacy": icpcwriter.Legacy,
	}
}

// Formats lists the values of Options.Format.
func Formats() []string { return append(slices.Sorted(maps.Keys(writers())), StudentFormat) }

// defaultOutput is where a package goes if the user names no place.
func defaultOutput(problemID string) string { return icpcwriter.ShortName(problemID) + ".zip" }

// defaultStudentOutput is where a workspace for students goes. No package for a judge gets a name with a hyphen.
func defaultStudentOutput(problems []*problem.Problem) string {
	if len(problems) > 1 {
		return "student-workspace.zip"
	}
	return studentID(problems[0]) + "-student.zip"
}
