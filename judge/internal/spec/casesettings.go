package spec

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// This file reads the keys that say how a program is started on a case, and what it must leave besides its output.

// These bound the arguments of one case, well below what any system allows.
const (
	maxArgs     = 10_000
	maxArgsSize = 100 * units.KiB
)

// statedSettings are what a case says for itself, in its keys or in the files beside it.
type statedSettings struct {
	problem.Settings
	// usesFilesOrArgs means that the case has one of the keys "args", "files" and "output_files", even with an empty value.
	usesFilesOrArgs  bool
	listsOutputFiles bool
}

// completed returns the settings, with what they leave out left to the reference.
func (s statedSettings) completed(judging problem.Judging) problem.Settings {
	if !s.usesFilesOrArgs || !judging.RunsAlone() {
		return s.Settings
	}
	s.FindsOutputFiles = !s.listsOutputFiles
	if s.ExitCode.Rule == "" && judging.ExitCode.Rule == "" {
		s.ExitCode.Rule = problem.PreferredReferenceExit
	}
	return s.Settings
}

// settingsOfNewInputs returns those of the first case with an input, or else of the first case, if every case has arguments
// or files. A program for such a problem could not run without any.
func settingsOfNewInputs(cases []problem.Case) problem.Settings {
	if len(cases) == 0 || slices.ContainsFunc(cases, func(c problem.Case) bool { return !c.HasArgsOrFiles() }) {
		return problem.Settings{}
	}
	first := slices.IndexFunc(cases, func(c problem.Case) bool { return !c.HasNoInput })
	return cases[max(first, 0)].ForAnotherInput()
}

func (r *caseSetReader) readSettings(keys caseSettingKeys) statedSettings {
	s := statedSettings{
		usesFilesOrArgs:  keys.Args.Present() || keys.Files.Present() || keys.OutputFiles.Present(),
		listsOutputFiles: keys.OutputFiles.Present(),
	}
	s.ExitCode = readExitCode(keys.ExitCode, r.judging)
	if !s.usesFilesOrArgs {
		return s
	}
	s.Args = readCaseArgs(keys.Args)
	if keys.Args.IsScalar() {
		r.warnOfShellCommand(keys.Args.Pos(), keys.Args.Text())
	}
	s.Files = r.readGivenFiles(keys.Files)
	s.OutputFiles = r.readOutputFiles(keys.OutputFiles)
	if len(s.OutputFiles) > 0 && !r.judging.RunsAlone() {
		keys.OutputFiles.Reject("", noOutputFilesInDialogue)
	}
	if err := checkNamesTogether(s.Settings); err != nil {
		keys.OutputFiles.Reject("", "%v", err)
	}
	return s
}

// checkNamesTogether refuses an output file that is in a given file, or that is the folder of one.
func checkNamesTogether(s problem.Settings) error {
	for _, output := range s.OutputFiles {
		for _, given := range s.Files {
			if liesIn(given.Name, []string{output.Name}) {
				return bothFileAndFolder(output.Name)
			}
			if liesIn(output.Name, []string{given.Name}) {
				return bothFileAndFolder(given.Name)
			}
		}
	}
	return nil
}

const noOutputFilesInDialogue = "output files cannot be checked in a problem with an interactor or several passes"

// readVisible returns nil if the key is left out.
func readVisible(n yamlnode.Node) *bool {
	if !n.Present() {
		return nil
	}
	return new(n.Bool())
}

// readCaseArgs reads a list, each of whose items is one argument, or a line that is split as a shell would.
func readCaseArgs(n yamlnode.Node) []string {
	var args []string
	var err error
	if n.IsList() {
		args = readArgs(n)
	} else {
		args, err = text.SplitWords(n.Text())
	}
	if err != nil {
		n.Reject(`close it, or write a list, as in "args: [one, "it's two"]"`, "%v", err)
	}
	if err := checkArgs(args); err != nil {
		n.Reject("", "%v", err)
	}
	return args
}

// warnOfShellCommand warns if a line of arguments seems to be a whole command for a shell.
func (r *caseSetReader) warnOfShellCommand(pos diag.Pos, line string) {
	words := strings.Fields(line)
	redirection := slices.IndexFunc(words, isRedirection)
	if redirection >= 0 {
		const hint = `give standard input as the case's input, and the output as its answer; if the argument is meant, put it in quotes`
		r.warnings.add(pos, hint, strconv.Quote(words[redirection])+" is passed to the program as an argument, since no shell reads this line")
	} else if len(words) > 0 && slices.Contains([]string{"./a.out", "./main", "./program", "python", "python3", "java"}, words[0]) {
		const hint = "leave out the program's name; if the argument is meant, put it in quotes"
		r.warnings.add(pos, hint, strconv.Quote(words[0])+" is passed to the program as its first argument")
	}
}

func isRedirection(word string) bool {
	return slices.Contains([]string{"<", ">", ">>", "2>", "|"}, word)
}

func checkArgs(args []string) error {
	joined := strings.Join(args, " ")
	switch {
	case strings.ContainsRune(joined, 0):
		return errors.New("an argument cannot hold a NUL byte")
	case len(args) > maxArgs || units.Size(len(joined)) > maxArgsSize:
		return errors.New("a case has at most " + text.Number(maxArgs) + " arguments, and " + maxArgsSize.String() + " of them in all")
	}
	return nil
}

func (r *caseSetReader) readGivenFiles(n yamlnode.Node) []problem.File {
	if n.IsList() || n.IsScalar() && !n.IsNull() {
		n.Reject(`write "files: {NAME: TEXT}", or "files: {NAME: {from: PATH}}"`, `"files" needs the name and the content of each file`)
		return nil
	}
	var files []problem.File
	names := newFileNames(r.judging.Files)
	for _, pair := range n.Pairs() {
		files = append(files, r.readFile(pair, names)...)
	}
	return files
}

// readOutputFiles reads names with their content, or names alone, whose content is left to the reference.
func (r *caseSetReader) readOutputFiles(n yamlnode.Node) []problem.OutputFile {
	var files []problem.OutputFile
	names := newFileNames(r.judging.Files)
	if !n.IsMapping() && !n.IsNull() {
		for _, item := range n.OneOrList() {
			files = append(files, problem.OutputFile{Name: addFileName(item, item.Word(), names)})
		}
		return files
	}
	for _, pair := range n.Pairs() {
		if pair.Value.IsNull() {
			files = append(files, problem.OutputFile{Name: addFileName(pair.Key, pair.Name, names)})
			continue
		}
		files = append(files, asOutputFiles(r.readFile(pair, names))...)
	}
	return files
}

// asOutputFiles returns files as those that a program must leave. It drops the ones that only make git keep a folder.
func asOutputFiles(files []problem.File) []problem.OutputFile {
	var expected []problem.OutputFile
	for _, file := range files {
		if !slices.Contains([]string{".gitkeep", ".keep"}, filepath.Base(file.Name)) {
			expected = append(expected, problem.OutputFile{Name: file.Name, Answer: &file.Content})
		}
	}
	return expected
}

// readFile reads one name with its content. That gives several files if the content is taken from a folder.
func (r *caseSetReader) readFile(pair yamlnode.Pair, names *fileNames) []problem.File {
	if !pair.Value.IsMapping() {
		r.warnOfPathAsText(pair.Value)
		content := store.Bytes([]byte(r.readTypedText(pair.Value)))
		return []problem.File{{Name: addFileName(pair.Key, pair.Name, names), Content: content}}
	}
	from := yamlnode.Decode[fileSourceKeys](pair.Value).From
	if !from.Present() || r.data == nil {
		return nil
	}
	source := resolve(filepath.Dir(from.Pos().File), from.Word())
	if from.Text() == "" || from.HasTooManyFaults() {
		return nil
	}
	if !exists(source) {
		from.Reject(cmp.Or(suggestSibling(source), "the path is relative to the folder of this file"), "%q does not exist", from.Text())
		return nil
	}
	files, err := r.data.read(source, pair.Name)
	if err != nil {
		fault := diag.Findings(err)[0]
		from.Reject(fault.Hint, "%s: %s", fault.Pos, fault.Message)
		return nil
	}
	for i, file := range files {
		files[i].Name = addFileName(pair.Key, file.Name, names)
	}
	return files
}

// warnOfPathAsText warns if the whole text of a file is the path of one that exists.
func (r *caseSetReader) warnOfPathAsText(n yamlnode.Node) {
	looksLikePath := n.IsUnquoted() && len(filepath.Ext(n.Text())) > 1
	if looksLikePath && exists(resolve(filepath.Dir(n.Pos().File), n.Text())) {
		hint := `for the content of that file, write "{from: ` + n.Text() + `}"; for this text, put it in quotes`
		r.warnings.add(n.Pos(), hint, "the file will hold the text "+strconv.Quote(n.Text()))
	}
}

// addFileName returns a name in its shortest form. If the case cannot have that name, it records a fault at n.
func addFileName(n yamlnode.Node, name string, names *fileNames) string {
	name, err := names.add(name)
	if err != nil {
		n.Reject("", "%v", err)
	}
	return name
}
