package explain

import (
	"strings"
	"syscall"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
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
