package terminal

import "github.com/gavel-judge/gavel/judge/internal/text"

// CommandLine writes words as a command that can be pasted into a shell.
func CommandLine(words ...string) string { return text.JoinWords(words) }
