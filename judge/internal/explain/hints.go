package explain

import (
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// crashHint names the usual cause of a runtime error, or returns "".
func crashHint(facts sandbox.Facts, files problem.Files) string {
	says := func(s string) bool { return strings.Contains(facts.Stderr, s) }
	switch {
	case says("ModuleNotFoundError") || says("Cannot find module"):
		return "a single source file is judged alone; to judge it with its own modules, give their folder"
	case files.Input != "" && (says("EOFError") || says("NoSuchElementException") || says("FileNotFound")):
		return "the input is in the file " + files.Input
	case says("FileNotFoundError") || says("FileNotFoundException"):
		return "the input comes on standard input, and the program sees none of your files"
	case says("error while loading shared libraries"):
		return "add the library's folder to LD_LIBRARY_PATH, or give gavel the source"
	case says("RecursionError"):
		return "the stack is large enough; raise Python's own limit with sys.setrecursionlimit"
	case says("std::bad_alloc") || says("MemoryError"):
		return "it asked at once for more memory than this machine could give"
	case facts.Signal == syscall.SIGSEGV:
		return "look for an index out of range, a null pointer or endless recursion"
	case facts.Signal == syscall.SIGFPE:
		return "look for a division or a remainder by zero"
	}
	return ""
}

// encodingHint explains a wrong answer that comes from the encoding of the program's own strings, or returns "".
func encodingHint(failed *engine.Attempt) string {
	bundle := failed.Submission.Program.Bundle
	// A Place shows each byte that is not UTF-8 as an escape.
	if bundle == nil || failed.Mismatch == nil || !strings.Contains(failed.Mismatch.Actual.Text, `\x`) {
		return ""
	}
	for _, file := range bundle.Files {
		if bundle.IsSource(file) && !utf8.Valid(file.Data) {
			return file.Name + " is not saved as UTF-8, and so neither are its strings; " + text.EncodingHint
		}
	}
	return ""
}
