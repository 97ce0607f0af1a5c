package program

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// MaxCompilerWarnings is the most bytes that a program's CompilerWarnings may have.
const MaxCompilerWarnings = 8 << 10

// longestQuote is the width at which one line of a log or of a source is clipped.
const longestQuote = 200

// restLeftOut is the last line of a log that has been cut.
const restLeftOut = text.Ellipsis + " the rest is left out\n"

// ownWarnings returns the part of a successful build's log that is for the program's author.
func (p *Program) ownWarnings(log string) string {
	if !blamesSomething().MatchString(log) {
		return "" // Tools such as ar and make also report their progress.
	}
	log = p.withOwnNames(withoutIncludedCode(log, p.staged))
	if strings.TrimSpace(log) == "" {
		return ""
	}
	return firstLines(log, MaxCompilerWarnings)
}

// ownErrors returns the part of a failed build's log that is for the program's author. The author of a reference
// has also written the included files.
func (p *Program) ownErrors(log string) string {
	if p.Bundle.Rules.IsReference || p.Bundle.wantsBriefLog {
		return log
	}
	return withoutIncludedCode(log, p.staged)
}

// firstLines cuts a log to the whole lines that fit in a number of bytes, and says so if it does.
func firstLines(log string, most int) string {
	if len(log) <= most {
		return log
	}
	return log[:strings.LastIndexByte(log[:most-len(restLeftOut)], '\n')+1] + restLeftOut
}

// firstError is the first line of a failure's log that speaks of an error, or else its reason.
func firstError(failure *Failure) string {
	for line := range strings.Lines(failure.Log) {
		if strings.Contains(strings.ToLower(line), "error") && !strings.HasPrefix(line, " ") {
			return text.Truncate(strings.TrimSpace(line), longestQuote)
		}
	}
	return failure.Reason
}

// summarize puts the start of what a tool printed on one line. If it printed nothing, the result is the cause.
func summarize(log, cause string) string {
	line := strings.Join(strings.Fields(log), " ")
	if line == "" {
		return cause
	}
	return text.Truncate(line, longestQuote)
}

var (
	blamesSomething = text.LazyRegexp(`(?i)warning|note:|error|\.\w+:\d`)
	// messageStart matches the first line of a message, or of what a compiler says to introduce one. A line of
	// source that javac or clang quotes without indenting it must not match.
	messageStart = text.LazyRegexp(`^(?:[^\s"'();=:/*][^"'();=:]*\.[\w+]+:|/[\w/][^"'();=:]*:[ \d]|In |Note: |(?:warning|error|note|help)(?:\[\w+\])?: |` +
		`(?:make|cc1|collect2|ld|gcc|g\+\+|clang)\S*: |  File "|\d+ (?:warning|error))`)
	// logGap matches the line with which the sandbox marks the middle of a long log.
	logGap = text.LazyRegexp(`^\[.* left out\]\n`)
	// rustPlace matches the line after the first of a message of rustc.
	rustPlace = text.LazyRegexp(`^\s*--> `)
	// warningTotal matches the last words of javac, clang and rustc.
	warningTotal = text.LazyRegexp(`^(?:warning: )?\d+ warnings?(?: generated\.| emitted)?\n`)
)

// logMessage is one message of a compiler, with the lines of source that it quotes.
type logMessage []string

func (m logMessage) text() string { return strings.Join(m, "") }

var (
	introduction = text.LazyRegexp(`^In |: (?:In |in function |At (?:top level|global scope))|:\d+: {2,}(?:required|recursively|in )`)
	noteStart    = text.LazyRegexp(`^(?:note: |help: |Note: Recompile)|:\d+: note: `)
	warningStart = text.LazyRegexp(`^(?:warning\b|Note: )|: (?:warning|\w+Warning): `)
)

func (m logMessage) isIntroduction() bool { return introduction().MatchString(m[0]) }
func (m logMessage) isNote() bool         { return noteStart().MatchString(m[0]) }
func (m logMessage) isWarning() bool      { return warningStart().MatchString(m[0]) }

// withoutQuotes returns the lines of the message that say what is wrong, and where.
func (m logMessage) withoutQuotes() logMessage {
	isPython := strings.HasPrefix(m[0], `  File "`)
	saysMore := func(line string) bool {
		isJavaDetail := strings.HasPrefix(line, "  symbol: ") || strings.HasPrefix(line, "  location: ")
		return rustPlace().MatchString(line) || isJavaDetail || isPython && !strings.HasPrefix(line, " ")
	}
	return slices.Concat(m[:1], lists.Filter(m[1:], saysMore))
}

func splitLog(log string) []logMessage {
	var messages []logMessage
	for line := range strings.Lines(log) {
		if len(messages) == 0 || messageStart().MatchString(line) || logGap().MatchString(line) {
			messages = append(messages, nil)
		}
		last := &messages[len(messages)-1]
		*last = append(*last, line)
	}
	return messages
}

// includedPlace matches a place in one of the files that the problem includes. It is nil if there are none.
// It goes by the last element of the name, since a source can make the compiler reach the file by any path.
func includedPlace(files []File) *regexp.Regexp {
	var names []string
	for _, file := range lists.Filter(files, func(f File) bool { return f.Included }) {
		names = append(names, regexp.QuoteMeta(strings.ToValidUTF8(path.Base(file.Name), "?")))
	}
	if len(names) == 0 {
		return nil
	}
	return regexp.MustCompile(`(?:^|[\s/"])(?:` + strings.Join(names, "|") + `)(?::|", line | uses )`)
}

// withoutIncludedCode takes out of a compiler's log the warnings about the files that the problem includes, and all
// quotations from them. An error in such a file keeps its place and its words, since the submission may be the cause.
func withoutIncludedCode(log string, files []File) string {
	place := includedPlace(files)
	if place == nil {
		return log
	}
	var kept, introductions strings.Builder
	isLeftOut := false // This is said of the last warning or error, and so of its notes.
	for _, message := range splitLog(log) {
		isIncluded := place.MatchString(message.text())
		shown := message
		if isIncluded || logGap().MatchString(message[0]) {
			shown = message.withoutQuotes()
		}
		if message.isIntroduction() {
			introductions.WriteString(shown.text())
			continue
		}
		if !message.isNote() {
			isLeftOut = isIncluded && message.isWarning() || warningTotal().MatchString(message[0])
		}
		if !isLeftOut {
			kept.WriteString(introductions.String() + shown.text())
		}
		introductions.Reset()
	}
	return kept.String()
}
