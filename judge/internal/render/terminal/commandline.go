package terminal

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// CommandLine writes words as a command that can be pasted into a shell.
func CommandLine(words ...string) string {
	return strings.Join(lists.Map(words, shellQuote), " ")
}

func shellQuote(word string) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=:,+@"
	if word != "" && strings.TrimLeft(word, harmless) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
