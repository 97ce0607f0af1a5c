package explain

import (
	"context"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// addHints adds the likely causes of a failure to its detail.
func addHints(ctx context.Context, failed *engine.Attempt, detail *engine.Detail) {
	hints := []string{debugHint(failed)}
	threadCrash := failed.ThreadCrash()
	aboutInput := inputHint(ctx, failed)
	switch {
	case failed.Memcheck.IsOnlyFailure:
		hints = append(hints, "only the memory check fails this case")
	case aboutInput != "":
		hints = append(hints, aboutInput)
	case failed.Verdict == problem.RuntimeError:
		hints = append(hints, rightOutputHint(ctx, failed), crashHint(failed))
	case threadCrash != nil:
		hints = append(hints, threadCrash.String(), crashHint(failed))
		if detail.Diff != nil {
			detail.Diff.NearMisses = []compare.NearMiss{} // They would blame the printing for what the crash left out.
		}
	}
	hints = append(hints, encodingHint(failed), lineEndingHint(failed.Case))
	hints = append(hints, sandboxHints(failed)...)
	detail.Hints = append(detail.Hints, lists.Filter(hints, func(hint string) bool { return hint != "" })...)
}

// phraseFinder returns a function that reports whether a text has any of some phrases.
func phraseFinder(said string) func(phrases ...string) bool {
	return func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, phrase) })
	}
}

// rightOutputHint says so if a program printed the right output before it ended badly, or returns "".
func rightOutputHint(ctx context.Context, failed *engine.Attempt) string {
	if !failed.HasRightOutputs(ctx) {
		return ""
	}
	hint := "the output is right, but the program then failed; it must end with exit status 0"
	language := failed.Submission.Program.LanguageID()
	switch expected := failed.Submission.Prepared.Problem.ExitCodeOf(failed.Case); {
	case failed.Facts.Signal != 0 || failed.Crash != nil && failed.Submission.Program.Language.HasSanitizers():
		return "the output is right, but the program crashed after printing it"
	case expected.Rule == problem.AnyExit || expected.Status != 0:
		return "the output is right, but the program then ended with an error that it did not catch"
	case language == "c" || language == "cpp":
		hint = "the output is right, but main did not return 0; declare it as `int main`, and end it with `return 0;`"
	}
	if failed.WrongExit && failed.Case.ExitCode.Rule != problem.GivenExit && !failed.Submission.Prepared.Problem.Storage.ReadOnly {
		hint += " (a teacher can forgive this with `exit_code: any` in the spec)"
	}
	return hint
}

// crashHint names the usual cause of a crash, or returns "".
func crashHint(failed *engine.Attempt) string {
	facts := failed.Facts
	files := failed.Submission.Prepared.Problem.Files
	says := phraseFinder(facts.Stderr)
	switch {
	case says("ModuleNotFoundError", "Cannot find module"):
		return "a single source file is judged alone; to judge it with its own modules, give their folder"
	case files.Input != "" && says("EOFError", "NoSuchElementException", "FileNotFound"):
		return "the input is in the file " + files.Input
	case len(failed.Case.Args)+len(failed.Case.Files) > 0 && says("FileNotFoundError", "FileNotFoundException", "NoSuchFileException"):
		return "the working folder has only the case's own files; if a file may be missing, catch the error"
	case says("FileNotFoundError", "FileNotFoundException"):
		return "the input comes on standard input, and the program sees none of your files"
	case says("error while loading shared libraries"):
		return "add the library's folder to LD_LIBRARY_PATH, or give gavel the source"
	case says("RecursionError"):
		return "the stack is large enough; raise Python's own limit with sys.setrecursionlimit"
	case says("for integer string conversion"):
		return "Python limits the digits of an integer that it reads or prints, here as on most judges; " +
			"call sys.set_int_max_str_digits(0) first"
	case says("std::bad_alloc", "\nMemoryError", "memory allocation of "):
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

// lineEndingHint says so if the lines of an input end in CR alone, or returns "". Such a
// file reaches the program unchanged if the problem is raw, or if the file also has an LF.
func lineEndingHint(c problem.Case) string {
	const mostRead = 4096
	head, _ := c.Input.Head(mostRead) // An input that cannot be read gets no hint.
	lines := strings.ReplaceAll(string(head), "\r\n", "\n")
	loneCRs := strings.Count(lines, "\r")
	isMostlyCR := loneCRs > 0 && loneCRs >= strings.Count(lines, "\n")
	isBinary := strings.ContainsRune(lines, 0)
	if !isMostlyCR || isBinary {
		return ""
	}
	return "the input has lines that end in CR alone, which programs do not take for line endings; save the case's files with LF"
}
