package exporting

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// fates says what an export does with each field of a type.
type fates struct {
	// written fields are carried, or else listed among the losses, in every format.
	written string
	// forStaff fields are treated so in packages for judges, and never reach students.
	forStaff string
	// internal fields follow from others, or say only where and how a problem is stored.
	internal string
}

// A new field of the model fails this test until someone has decided what icpcwriter and native do with it.
func TestEveryFieldOfTheModelIsExportedOrKnownToStay(t *testing.T) {
	model := map[reflect.Type]fates{
		reflect.TypeFor[problem.Problem](): {
			written:  "ID Name Aliases Statement Limits Timing Submissions Judging InputRules Memcheck Cases",
			forStaff: "Reference Solutions RootGroup SelfTests",
			internal: "Path Interactive Defaults RunDuplicatesOnce StopsAtFailure Storage Warnings",
		},
		reflect.TypeFor[problem.SubmissionRules](): {
			written:  "Languages LanguagesFollowDrivers MaxSize PreferPyPy Flags Make Forbidden Include IncludesMayBeLibraries Constants",
			internal: "Mentions",
		},
		reflect.TypeFor[problem.Include](): {written: "Paths Entry Submission"},
		reflect.TypeFor[program.Make]():    {written: "Target Program"},
		reflect.TypeFor[problem.Judging](): {
			written:  "Checker Interactor ChecksResult Passes InteractsOnce Files ExitCode HelperLimits",
			internal: "DataFilesInWorkDir SanitizeHelpers",
		},
		reflect.TypeFor[problem.InputRules](): {
			written:  "Raw",
			forStaff: "Format Validators Generators",
			internal: "FormatIsInferred Originals",
		},
		reflect.TypeFor[problem.Case](): {
			written:  "Name Input Answer Settings Public Visible",
			forStaff: "Groups",
			internal: "HasNoInput Recipe Origin NamesGroups Linked Pos InputPos",
		},
		reflect.TypeFor[problem.Settings](): {
			written:  "Args Files OutputFiles ExitCode CheckerArgs Comparer Memcheck",
			forStaff: "ValidatorArgs",
			internal: "FindsOutputFiles",
		},
		reflect.TypeFor[problem.Group](): {
			written:  "Memcheck CheckerArgs",
			forStaff: "Name Points Unbounded Scoring NeedsScore Grading Members Requires Format ValidatorArgs",
			internal: "Pos Globs",
		},
		reflect.TypeFor[compare.Options](): {
			written: "Mode IgnoreCase Absolute Relative ExactIntegers Raw ExactSpaces Doubles " +
				"IgnoreNotation IgnoreSpacing IgnorePrompts IgnoreDebug MustNotContain",
			forStaff: "Rivals",
		},
	}
	for part, fates := range model {
		known := strings.Fields(fates.written + " " + fates.forStaff + " " + fates.internal)
		for field := range part.Fields() {
			if field.IsExported() && !slices.Contains(known, field.Name) {
				t.Errorf("carry or list %s.%s in pack/export/icpcwriter and pack/native, and note it in this test", part, field.Name)
			}
		}
	}
}
