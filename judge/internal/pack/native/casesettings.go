package native

import (
	"path"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// dataFolder, beside the problem's own programs, has the files of cases that are not written as text. It is outside
// cases/ID so that a file such as data.in is not taken for a case.
const dataFolder = "data"

// maxInlineFile is the size of the largest file whose text is still easy to read within its case.
const maxInlineFile = 4 * units.KiB

// caseSettingsWriter writes the arguments, the files, the exit status and the visibility of one case.
type caseSettingsWriter struct {
	*draft
	budget   *inlineBudget
	yamlFile string // the file that will hold the settings
	number   int    // the position of the case, from 1
}

// write saves the files that need it, and returns the case's keys.
func (w caseSettingsWriter) write(c problem.Case) caseSettingsYAML {
	p := w.Problem
	settings := caseSettingsYAML{Args: c.Args, ExitCode: exitCodeOf(c.ExitCode), Files: w.givenFiles(c.Files)}
	if c.IsVisible() != c.IsSample() {
		settings.Visible = c.Visible
	}
	outputFiles := map[string]fileYAML{}
	for _, file := range c.OutputFiles {
		outputFiles[file.Name] = w.content("expected", file.Name, file.Answer)
	}
	// A spec asks its reference about a case with arguments or files, unless the case says what it expects.
	wouldAskReference := p.Reference != nil && p.RunsAlone() && c.HasArgsOrFiles()
	if len(outputFiles) > 0 || wouldAskReference && !c.FindsOutputFiles {
		settings.OutputFiles = &outputFiles
	}
	if wouldAskReference && p.ExitCodeOf(c).Rule == "" {
		settings.ExitCode = "0"
	}
	return settings
}

func (w caseSettingsWriter) givenFiles(files []problem.File) map[string]fileYAML {
	if len(files) > problem.MaxCaseFiles {
		w.loseJudging("the files of a case after its first %s", text.Number(problem.MaxCaseFiles))
		files = files[:problem.MaxCaseFiles]
	}
	written := map[string]fileYAML{}
	for _, file := range files {
		if _, err := problem.CleanFileName(file.Name); err != nil {
			w.loseJudging("one of the files of a case: %v", err)
			continue
		}
		written[file.Name] = w.content("given", file.Name, &file.Content)
	}
	return written
}

// content returns the text of a short file. It saves any other in a subfolder of the case's data, and returns the path.
func (w caseSettingsWriter) content(subfolder, name string, content *store.Blob) fileYAML {
	if content == nil {
		return fileYAML{}
	}
	head, err := content.Head(text.BinaryHeadSize)
	w.stage.record(err)
	isText := !text.IsBinary(head)
	// Loading cleans the line endings of a text file, and leaves those of a text in YAML alone.
	wouldChange := isText && !w.Problem.Raw && !problem.SameContent(content, new(content.Cleaned()))
	if isText && (wouldChange || units.Size(content.Size()) <= maxInlineFile) {
		if inline := w.budget.takeAsItIs(*content); inline != nil {
			return fileYAML{text: inline}
		}
	}
	if wouldChange {
		w.loseJudging("the line endings and the encoding of the file %s: a program now gets it as UTF-8 with LF", name)
	}
	saved := path.Join(w.stage.problemFolder(), dataFolder, strconv.Itoa(w.number), subfolder, name)
	w.stage.save(saved, *content)
	return fileYAML{from: toRoot(w.yamlFile) + saved}
}

// exitCodeOf returns the value of "exit_code", or "" if the key is to be left out.
func exitCodeOf(code problem.ExitCode) exitCodeYAML {
	switch code.Rule {
	case problem.GivenExit:
		return exitCodeYAML(strconv.Itoa(code.Status))
	case problem.AnyExit, problem.ReferenceExit:
		return exitCodeYAML(code.Rule)
	default:
		return ""
	}
}
