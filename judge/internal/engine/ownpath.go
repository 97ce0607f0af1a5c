package engine

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// A usage message often has argv[0], which is a path that differs from build to build. An interpreter sets it to the path
// of its script, whatever the process is called. So this file changes the output, and not the way that a program starts.

// standardProgramName stands for the program's own path in what it has printed.
const standardProgramName = "./program"

// ownPath returns the word of a command that the program knows as its own path: its script, or else its executable.
func (e *Engine) ownPath(process sandbox.Process, call invocation) string {
	command := process.Args[:len(process.Args)-len(call.args)]
	for _, word := range slices.Backward(command) {
		if strings.HasPrefix(word, e.Cache.Dir()) {
			return word
		}
	}
	if call.program.Language == nil && len(command) == 1 {
		return command[0]
	}
	return ""
}

// withStandardName replaces a program's own path in its output. It leaves a long output alone, since that is no usage message.
func withStandardName(output store.Blob, ownPath string) store.Blob {
	const longest = 64 * units.KiB
	if ownPath == "" || units.Size(output.Size()) > longest {
		return output
	}
	printed, _ := output.ReadAll() // So short an output is in memory.
	if !bytes.Contains(printed, []byte(ownPath)) {
		return output
	}
	return store.Bytes(bytes.ReplaceAll(printed, []byte(ownPath), []byte(standardProgramName)))
}
