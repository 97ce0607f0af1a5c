package spec

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// addCaseFiles makes cases of the inputs and answers among some files of one folder.
func (f *caseFinder) addCaseFiles(dir, prefix string, files []string) {
	answers := map[string][]string{} // The key is the stem, which 1.ans and 1.out share.
	for _, name := range files {
		if !isAnswer(name) {
			continue
		}
		full := filepath.Join(dir, name)
		if !isCompilerOutput(full) {
			answers[stem(name)] = append(answers[stem(name)], full)
		}
	}

	unanswered := map[string]string{} // The key is the stem in lower case.
	for _, name := range files {
		if !isInput(name) {
			continue
		}
		full := filepath.Join(dir, name)
		c := problem.Case{Name: path.Join(prefix, stem(name)), Input: f.content(full), Pos: diag.Pos{File: full}}
		if paths, ok := answers[stem(name)]; ok {
			c.Answer = f.answer(paths)
			delete(answers, stem(name))
		} else {
			unanswered[strings.ToLower(stem(name))] = name
		}
		f.found = append(f.found, caseList{name: c.Name, cases: []problem.Case{c}})
	}

	// The answers that are left belong to no input.
	for _, name := range files {
		if answers[stem(name)] == nil {
			continue
		}
		hint := "add the input, or remove this file"
		if input, ok := unanswered[strings.ToLower(stem(name))]; ok {
			hint = "its name differs from " + input + " in letter case"
		}
		f.fail(filepath.Join(dir, name), hint, "this answer has no input %s.in", stem(name))
	}
}

// addListedInputs makes cases of the inputs in dir that a spec names one by one.
func (f *caseFinder) addListedInputs(dir string, inputs []string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.errs = append(f.errs, diag.FileError(dir, err))
		return
	}
	listed := map[string]bool{}
	for _, name := range inputs {
		listed[stem(name)] = true
	}
	files := slices.Clone(inputs)
	for _, entry := range entries {
		name := entry.Name()
		if isAnswer(name) && listed[stem(name)] {
			files = append(files, name)
			f.paths = append(f.paths, filepath.Join(dir, name))
		}
	}
	f.addCaseFiles(dir, "", files)
}

// content stands for the content of an input or answer file, which is not read until it is needed.
func (f *caseFinder) content(path string) store.Blob {
	if f.raw {
		return store.File(path)
	}
	return store.TextFile(path)
}

// answer returns the first of a case's answer files, and checks that the others say the same.
func (f *caseFinder) answer(paths []string) *store.Blob {
	answer := f.content(paths[0])
	for _, other := range paths[1:] {
		same, err := answer.Equal(f.content(other))
		if err != nil {
			f.errs = append(f.errs, err)
		} else if !same {
			f.fail(other, "keep the one that is right", "this answer differs from %s", filepath.Base(paths[0]))
		}
	}
	return &answer
}

// isCompilerOutput reports whether a file is the a.out that a C compiler leaves, and not the answer to a.in.
func isCompilerOutput(path string) bool {
	if filepath.Base(path) != "a.out" {
		return false
	}
	const elf, machO = "\x7fELF", "\xcf\xfa\xed\xfe"
	head, err := store.File(path).Head(int64(len(elf)))
	return err == nil && (string(head) == elf || string(head) == machO)
}
