package engine

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Fault is a failure of one of the problem's own programs. In a report its verdict is JE.
type Fault struct {
	Message string
	// Hint, if set, says what to do about it.
	Hint string
	// Verdict is how the run ended, if it is a solution, such as the reference, that failed on an input.
	Verdict problem.Verdict
	// Log is what that program printed. It is not yet safe to show.
	Log string
	// Input is the input on which it failed, if that is worth showing.
	Input *store.Blob
	// Settings have the arguments and the files that came with the Input.
	Settings problem.Settings
	// Disputed is set if the reference ran well and disagrees with a stored answer, exit status or
	// output file. It is the check of the reference's run against those.
	Disputed *Attempt
	// protocolInDoubt means that a checker which names no protocol exited with 0, and seems written for another.
	protocolInDoubt bool
}

func (f *Fault) Error() string { return f.Message }

// NextStep returns the Hint, for package diag to show.
func (f *Fault) NextStep() string { return f.Hint }

// IsDispute reports whether every program worked, and the reference disagrees with a stored answer.
func (f *Fault) IsDispute() bool { return f.Disputed != nil }

// LogSummary is the one line of the log that most likely says what went wrong.
func (f *Fault) LogSummary() string {
	for line := range strings.Lines(f.Log) {
		if strings.Contains(line, "error") {
			return reasonLine(line)
		}
	}
	summary := reasonLine(f.Log)
	if strings.Contains(f.Message, summary) {
		return ""
	}
	return summary
}

// signature is equal for two faults of one program if it failed in the same way.
func (f *Fault) signature() string { return f.Message + "\n" + reasonLine(f.Log) }

// reasonLine picks the line in which a program, or its runtime, says why it failed. That is the
// last one, except that Go and the JVM put it before the stack.
func reasonLine(printed string) string {
	const longest = 300
	printed = strings.TrimSpace(printed)
	if strings.HasPrefix(printed, "panic: ") || strings.HasPrefix(printed, "Exception in thread") {
		printed, _, _ = strings.Cut(printed, "\n")
	}
	last := printed[strings.LastIndexByte(printed, '\n')+1:]
	return text.Truncate(text.Visible(strings.TrimSpace(last)), longest)
}

// oneLine fits what a program said into a message.
func oneLine(said string) string {
	const longest = 500
	start := strings.ToValidUTF8(said[:min(len(said), 8*longest)], "?")
	return text.Truncate(strings.Join(strings.Fields(start), " "), longest)
}
