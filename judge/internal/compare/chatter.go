package compare

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxChatter is the size of the largest text searched for prompts and debug lines.
const maxChatter = 4 << 20

// promptEnds are the characters that a prompt or a label ends with.
const promptEnds = ":=?>：？"

// chatter looks for prompts and debug lines, which are meant for a person, and
// reports them if the output is accepted without them.
func (s *nearMissSearch) chatter() {
	want, ok := s.load(s.expected)
	if !ok {
		return
	}
	got, ok := s.load(s.actual)
	if !ok {
		return
	}
	f := chatterFilter{answer: want, options: s.byTokens(), matcher: newMatcher(2*maxNumber, maxNumber)}
	kept, ok := f.strip(got)
	if !ok || !s.passes(s.expected, memory(kept), s.options) {
		return
	}
	if f.prompts.count > 0 {
		s.report(MissPrompt, `the output is right without the prompt or label "%s"; print only the answer`, quote(f.prompts.first))
	}
	if f.debug.count > 0 {
		s.report(MissDebug, `the output is right without %s such as "%s"; print debug text to standard error`,
			text.Count(f.debug.count, "extra line"), quote(f.debug.first))
	}
}

// load reads a whole text. It returns false if that fails or the text is too large.
func (s *nearMissSearch) load(src Source) ([]byte, bool) {
	r, err := src.Open()
	if !s.ok(err) {
		return nil, false
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, maxChatter+1))
	return data, s.ok(err) && len(data) <= maxChatter
}

// sightings counts one kind of chatter, and keeps the first as an example.
type sightings struct {
	count int
	first []byte
}

func (s *sightings) add(b []byte) {
	s.count++
	if s.count == 1 {
		s.first = bytes.TrimSpace(b)
	}
}

// chatterFilter pairs the lines of an output with those of the answer, in order.
type chatterFilter struct {
	answer         []byte
	options        Options
	matcher        *matcher
	want, got      bytes.Reader
	prompts, debug sightings
}

// strip returns output without chatter, or false if a line is neither chatter
// nor the next line of the answer.
func (f *chatterFilter) strip(output []byte) (kept []byte, ok bool) {
	openers := firstWords(f.answer)
	want, rest := nextLine(f.answer)
	for line := range bytes.Lines(output) {
		if span(line, 0, spaces) == len(line) {
			kept = append(kept, line...)
			continue
		}
		if start, ok := f.answerStart(want, line); ok {
			if start > 0 {
				f.prompts.add(line[:start])
			}
			kept = append(kept, line[start:]...)
			want, rest = nextLine(rest)
			continue
		}
		switch {
		case openers[string(firstWord(line))]:
			// It looks like a line of the answer, so it is a wrong one.
			return nil, false
		case isPrompt(line):
			f.prompts.add(line)
		case isDebug(line):
			f.debug.add(line)
		default:
			return nil, false
		}
	}
	return kept, true
}

// answerStart returns where want starts in line. It must be the whole line, or follow a prompt.
func (f *chatterFilter) answerStart(want, line []byte) (int, bool) {
	if len(want) == 0 {
		return 0, false
	}
	if f.same(want, line) {
		return 0, true
	}
	// Go back from the end of the line by as many tokens as want has.
	start := len(line)
	for i := 0; i < len(want); i = span(want, tokenEnd(want, i), spaces) {
		start = len(bytes.TrimRight(line[:start], spaceBytes))
		if start == 0 {
			return 0, false
		}
		start = bytes.LastIndexAny(line[:start], spaceBytes) + 1
	}
	// "not possible" is not "possible" after a label, but "The sum is 5" is 5.
	numeric, _ := isDecimal(firstWord(want))
	labelled := isPrompt(line[:start]) || numeric && unicode.IsLetter(lastRune(line[:start])) && isDebug(line[:start])
	if labelled && f.same(want, line[start:]) {
		return start, true
	}
	// The prompt may be joined to the first token, as in "sum=5".
	start += bytes.LastIndexAny(line[start:tokenEnd(line, start)], ":=?>") + 1
	return start, isPrompt(line[:start]) && f.same(want, line[start:])
}

func (f *chatterFilter) same(want, got []byte) bool {
	f.want.Reset(want)
	f.got.Reset(got)
	f.matcher.reset(&f.want, &f.got, f.options)
	return !f.matcher.next()
}

// nextLine returns the first line that is not empty, without leading blanks.
func nextLine(b []byte) (line, rest []byte) {
	line, rest, _ = bytes.Cut(b[span(b, 0, spaces):], []byte{'\n'})
	return line, rest
}

func firstWord(line []byte) []byte {
	start := span(line, 0, spaces)
	return line[start:tokenEnd(line, start)]
}

// firstWords collects a sample of the words that open the lines of b.
func firstWords(b []byte) map[string]bool {
	words := map[string]bool{}
	for line := range bytes.Lines(b) {
		word := firstWord(line)
		if len(words) < 1000 && bytes.ContainsFunc(word, unicode.IsLetter) {
			words[string(word)] = true
		}
	}
	return words
}

func lastRune(b []byte) rune {
	r, _ := utf8.DecodeLastRune(bytes.TrimRight(b, spaceBytes))
	return r
}

func isPrompt(b []byte) bool {
	last := lastRune(b)
	if strings.ContainsRune(promptEnds, last) {
		return last == '>' || bytes.ContainsFunc(b, unicode.IsLetter)
	}
	return hasWordPrefix(b, "enter ", "please ", "input ")
}

// isDebug reports whether a line looks like debug text. It is strict, since a word or two
// ("NO", "no solution") may be a wrong answer.
func isDebug(b []byte) bool {
	if !bytes.ContainsFunc(b, unicode.IsLetter) {
		return false
	}
	firstEnd := tokenEnd(b, span(b, 0, spaces))
	secondEnd := tokenEnd(b, span(b, firstEnd, spaces))
	hasThirdWord := span(b, secondEnd, spaces) < len(b)
	return bytes.ContainsAny(b, ":=") || hasThirdWord ||
		hasWordPrefix(b, "[", "debug", "dbg", "here", "trace", "reading", "done")
}

func hasWordPrefix(b []byte, prefixes ...string) bool {
	b = b[span(b, 0, spaces):]
	for _, p := range prefixes {
		if len(b) >= len(p) && bytes.EqualFold(b[:len(p)], []byte(p)) {
			return true
		}
	}
	return false
}
