package spec

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file writes the arguments, the files and the exit status of a new case, as keys in a case set or as sidecars.

// savedSettings are the settings of a new case, with their files read.
type savedSettings struct {
	// args is nil if the case needs no such key.
	args               []string
	files, outputFiles []savedFile
	listsOutputFiles   bool
	// exitCode is "" if the case needs no such key.
	exitCode string
}

// savedFile has nil data if that is left to the reference.
type savedFile struct {
	name string
	data []byte
}

func newSavedSettings(s problem.Settings) (savedSettings, error) {
	usesFilesOrArgs := s.HasArgsOrFiles() || s.FindsOutputFiles
	saved := savedSettings{args: s.Args, listsOutputFiles: usesFilesOrArgs && !s.FindsOutputFiles}
	if s.FindsOutputFiles && !s.HasArgsOrFiles() {
		saved.args = []string{}
	}
	switch rule := s.ExitCode.Rule; {
	case rule == problem.GivenExit:
		saved.exitCode = strconv.Itoa(s.ExitCode.Status)
	case rule == problem.PreferredReferenceExit && !usesFilesOrArgs:
		saved.exitCode = string(problem.ReferenceExit)
	case rule != problem.PreferredReferenceExit:
		saved.exitCode = string(rule)
	}
	for _, file := range s.Files {
		data, err := file.Content.ReadAll()
		if err != nil {
			return saved, err
		}
		saved.files = append(saved.files, savedFile{name: file.Name, data: append([]byte{}, data...)})
	}
	for _, file := range s.OutputFiles {
		expected := savedFile{name: file.Name}
		if file.Answer != nil {
			data, err := file.Answer.ReadAll()
			if err != nil {
				return saved, err
			}
			expected.data = append([]byte{}, data...)
		}
		saved.outputFiles = append(saved.outputFiles, expected)
	}
	return saved, nil
}

// fitInCaseSet reports whether the arguments and the files are short texts.
func (s savedSettings) fitInCaseSet() bool {
	size := 0
	for _, file := range slices.Concat(s.files, s.outputFiles) {
		size += len(file.data)
		if !utf8.Valid(file.data) || text.IsBinary(file.data) {
			return false
		}
	}
	return size <= maxInline && utf8.ValidString(strings.Join(s.args, " "))
}

// entries returns the keys of a case in a set.
func (s savedSettings) entries(indent string) string {
	var entries string
	if s.args != nil {
		entries += indent + argsEntry(s.args)
	}
	if len(s.files) > 0 {
		entries += filesEntry(filesKey, s.files, indent)
	}
	if s.listsOutputFiles {
		entries += filesEntry(outputFilesKey, s.outputFiles, indent)
	}
	if s.exitCode != "" {
		entries += indent + exitCodeKey + ": " + s.exitCode + "\n"
	}
	return entries
}

func argsEntry(args []string) string {
	return argsKey + ": [" + strings.Join(lists.Map(args, strconv.Quote), ", ") + "]\n"
}

func filesEntry(key string, files []savedFile, indent string) string {
	if len(files) == 0 {
		return indent + key + ": {}\n"
	}
	var entry strings.Builder
	entry.WriteString(indent + key + ":\n")
	for _, file := range files {
		if file.data == nil {
			entry.WriteString(indent + "  " + strconv.Quote(file.name) + ":\n")
		} else {
			entry.WriteString(textEntry(strconv.Quote(file.name), string(file.data), indent+"  "))
		}
	}
	return entry.String()
}

// sidecars returns the files that go beside the input, whose path without its extension is base.
func (s savedSettings) sidecars(base string) []store.Write {
	var writes []store.Write
	add := func(path string, data []byte) { writes = append(writes, store.Write{Path: path, Data: data}) }
	line := text.JoinWords(s.args) + "\n"
	switch {
	case strings.HasPrefix(line, argsKey+":") || strings.Contains(line, "\r"): // The line would not be read back as it is.
		add(base+"."+argsKey, []byte(argsEntry(s.args)))
	case s.args != nil:
		add(base+"."+argsKey, []byte(line))
	}
	if s.exitCode != "" {
		add(base+"."+exitCodeKey, []byte(s.exitCode+"\n"))
	}
	for _, file := range s.files {
		add(filepath.Join(base+"."+filesKey, file.name), file.data)
	}
	hasContent := len(s.outputFiles) > 0 && !slices.ContainsFunc(s.outputFiles, func(file savedFile) bool { return file.data == nil })
	if hasContent {
		for _, file := range s.outputFiles {
			add(filepath.Join(base+"."+outputFilesKey, file.name), file.data)
		}
	} else if s.listsOutputFiles {
		names := lists.Map(s.outputFiles, func(file savedFile) string { return file.name + "\n" })
		add(base+"."+outputFilesKey, []byte(strings.Join(names, "")))
	}
	return writes
}
