package polygon

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// preferredLanguage is the language of the name and the statement, if the package has them in several.
const preferredLanguage = "english"

// configReader reads the parts of problem.xml that are about the problem as a whole.
type configReader struct {
	problem    *problem.Problem
	descriptor *descriptor
	files      packageFiles
	report     *findings
}

// readName takes the name in the preferred language, or else the first.
func (r configReader) readName() {
	for i, name := range r.descriptor.Names {
		if i == 0 || name.Language == preferredLanguage {
			r.problem.Name = cmp.Or(strings.TrimSpace(name.Value), r.problem.Name)
		}
	}
}

// readStatement takes the first statement in the preferred language that the package holds, or else
// the first in any language.
func (r configReader) readStatement() {
	for _, statement := range r.descriptor.Statements {
		isPreferred := statement.Language == preferredLanguage
		if r.problem.Statement != "" && !isPreferred {
			continue
		}
		path := r.files.find(statement.Path)
		if path == "" {
			continue
		}
		r.problem.Statement = path
		if isPreferred {
			return
		}
	}
}

func (r configReader) readLimits(set *testset) {
	milliseconds := readInteger("<time-limit>", set.TimeLimit, 1, units.MaxDuration.Milliseconds(), r.report)
	bytes := readInteger("<memory-limit>", set.MemoryLimit, int64(units.MiB), int64(1024*units.GiB), r.report)
	r.problem.Limits.Time = time.Duration(milliseconds) * time.Millisecond
	r.problem.Limits.Memory = units.Size(bytes)
}

// readPasses reads how many times a solution runs on each test.
func (r configReader) readPasses() {
	const maxPasses = 100
	passes := readInteger("run-count", cmp.Or(r.descriptor.Judging.RunCount, "1"), 1, maxPasses, r.report)
	if passes == 1 {
		return
	}
	interactor := r.descriptor.Interactor
	if interactor == nil {
		r.report.fail("", "run-count is %d, and there is no interactor to make the input of the next run", passes)
		return
	}
	r.problem.Passes = int(passes)
	r.problem.InteractsOnce = len(interactor.Runs) < 2
}

// readFileNames reads the files that a solution uses in place of its standard streams.
func (r configReader) readFileNames() {
	files := problem.Files{
		Input:  r.fileInPlaceOf("stdin", r.descriptor.Judging.InputFile),
		Output: r.fileInPlaceOf("stdout", r.descriptor.Judging.OutputFile),
	}
	switch {
	case files == problem.Files{}:
	case r.descriptor.Interactor != nil:
		r.report.warn("skipped input-file and output-file: an interactive problem uses the standard streams")
	case files.Input == files.Output:
		r.report.fail("", "input-file and output-file are both %q", files.Input)
	default:
		r.problem.Files = files
	}
}

// fileInPlaceOf checks the name of the file that takes the place of a stream. It returns "" if the stream itself is meant.
func (r configReader) fileInPlaceOf(stream, name string) string {
	if name == "" || name == stream {
		return ""
	}
	if name != filepath.Base(name) || !filepath.IsLocal(name) || name == "." {
		r.report.fail("", "%q, in place of %s, is not the plain name of a file", name, stream)
	}
	return name
}
