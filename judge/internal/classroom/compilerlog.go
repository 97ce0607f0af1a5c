package classroom

import (
	"path"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// CompilerWarnings returns the warnings of the student's program, if it was built, under the student's own name for it.
func (e Entry) CompilerWarnings() string {
	if e.Report == nil {
		return ""
	}
	return e.withOwnName(e.Report.Program.CompilerWarnings)
}

// BuildFailure is CompilerWarnings for a program that was not built. Otherwise it returns nil.
func (e Entry) BuildFailure() *program.Failure {
	if e.Report == nil || e.Report.Program.Failure == nil {
		return nil
	}
	failure := e.Report.Program.Failure
	return &program.Failure{Reason: failure.Reason, Log: e.withOwnName(failure.Log), Hints: lists.Map(failure.Hints, e.withOwnName)}
}

// withOwnName puts a lone file's own name back into what a compiler has printed. It was built under one name for the whole class.
func (e Entry) withOwnName(printed string) string {
	builtAs := e.Report.Program.Name
	if len(e.Sources) != 1 || !strings.Contains(printed, builtAs) {
		return printed
	}
	place := regexp.MustCompile(`(?m)(^|[ "])(?:\./)*` + regexp.QuoteMeta(builtAs) + `([:"]| uses )`)
	return place.ReplaceAllString(printed, "${1}"+strings.ReplaceAll(path.Base(e.File), "$", "$$")+"${2}")
}
