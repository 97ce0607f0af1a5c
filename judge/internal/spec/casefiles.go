package spec

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func isInput(name string) bool { return extension(name) == ".in" }

func isAnswer(name string) bool { return extension(name) == ".ans" || extension(name) == ".out" }

// pair makes cases of the inputs and answers among the files of one folder.
func (c *collector) pair(dir, prefix string, files []string) {
	answers := map[string][]string{}
	for _, name := range files {
		if full := filepath.Join(dir, name); isAnswer(name) && !isCompilerOutput(full) {
			answers[stem(name)] = append(answers[stem(name)], full)
		}
	}
	unanswered := map[string]string{} // by name in lower case
	for _, name := range files {
		if !isInput(name) {
			continue
		}
		full := filepath.Join(dir, name)
		one := problem.Case{Name: path.Join(prefix, stem(name)), Input: c.blob(full), Pos: diag.Pos{File: full}}
		if found := answers[stem(name)]; found != nil {
			one.Answer = c.answer(found)
			delete(answers, stem(name))
		} else {
			unanswered[strings.ToLower(stem(name))] = name
		}
		c.batches = append(c.batches, batch{one.Name, []problem.Case{one}})
	}
	for _, name := range files {
		if answers[stem(name)] == nil {
			continue
		}
		hint := "add the input, or remove this file"
		if input, ok := unanswered[strings.ToLower(stem(name))]; ok {
			hint = "its name differs from " + input + " in letter case"
		}
		c.fail(filepath.Join(dir, name), hint, "this answer has no input %s.in", stem(name))
	}
}

// pairListed makes cases of the inputs in dir that a spec names one by one.
func (c *collector) pairListed(dir string, inputs []string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		c.errs = append(c.errs, diag.FileError(dir, err))
		return
	}
	listed := map[string]bool{}
	for _, name := range inputs {
		listed[stem(name)] = true
	}
	files := slices.Clone(inputs)
	for _, entry := range entries {
		if name := entry.Name(); isAnswer(name) && listed[stem(name)] {
			files = append(files, name)
			c.problem.Storage.Paths = append(c.problem.Storage.Paths, filepath.Join(dir, name))
		}
	}
	c.pair(dir, "", files)
}

func (c *collector) blob(path string) store.Blob {
	if c.problem.Raw {
		return store.File(path)
	}
	return store.TextFile(path)
}

// answer takes the first of a case's answer files, if the rest say the same.
func (c *collector) answer(paths []string) *store.Blob {
	answer := c.blob(paths[0])
	for _, other := range paths[1:] {
		want, err1 := answer.Digest()
		got, err2 := c.blob(other).Digest()
		if err := cmp.Or(err1, err2); err != nil {
			c.errs = append(c.errs, err)
		} else if want != got {
			c.fail(other, "keep the one that is right", "this answer differs from %s", filepath.Base(paths[0]))
		}
	}
	return &answer
}

// isCompilerOutput tells the a.out that a C compiler leaves from the answer to a.in.
func isCompilerOutput(path string) bool {
	if filepath.Base(path) != "a.out" {
		return false
	}
	const elf, machO = "\x7fELF", "\xcf\xfa\xed\xfe"
	head, err := store.File(path).Head(int64(len(elf)))
	return err == nil && (string(head) == elf || string(head) == machO)
}
