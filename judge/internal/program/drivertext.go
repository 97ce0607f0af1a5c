package program

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// The functions of this file read and edit a source without moving any of its lines, so that
// what a compiler or a crash says of a line holds for the file as it was handed in.

var bracedNonCode = text.LazyRegexp(`//.*|(?s:/\*.*?\*/|""".*?"""|\bR"\(.*?\)")|` +
	`"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'|` + "`[^`]*`")

// bracedCode returns a source in a language with braces, with spaces in place of its comments and literals.
// Unlike syntax.code it keeps every offset, and knows the literals that span lines.
func bracedCode(source []byte) []byte { return masked(source, bracedNonCode()) }

// masked returns a text with a space in place of each byte that a pattern matches.
func masked(source []byte, pattern *regexp.Regexp) []byte {
	return pattern.ReplaceAllFunc(source, func(match []byte) []byte { return bytes.Repeat([]byte(" "), len(match)) })
}

// identifiers lists the words of some code, with repeats.
func identifiers(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return !isWordRune(r) })
}

// hasAnyWord reports whether some code has one of the names.
func hasAnyWord(code []byte, names ...string) bool {
	return slices.ContainsFunc(identifiers(string(code)), func(word string) bool { return slices.Contains(names, word) })
}

// addWords adds the words of some code to a set.
func addWords(set map[string]bool, code []byte) {
	for _, word := range identifiers(string(code)) {
		set[word] = true
	}
}

// hasAnyKey reports whether a set has one of the names.
func hasAnyKey(set map[string]bool, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return set[name] })
}

// captures lists what the groups of a pattern match in some code. Only one of the groups may match at a time.
func captures(pattern *regexp.Regexp, code []byte) []string {
	var found []string
	for _, match := range pattern.FindAllSubmatch(code, -1) {
		if captured := bytes.Join(match[1:], nil); len(captured) > 0 {
			found = append(found, string(captured))
		}
	}
	return found
}

// blockEnd is the offset just past the brace that closes the one at open, or -1 if there is none.
func blockEnd(code []byte, open int) int {
	depth := 0
	for i := open; i < len(code); i++ {
		switch code[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// sourceEdit puts a text in the place of source[start:end].
type sourceEdit struct {
	start, end int
	text       string
}

// removal is the edit that leaves only the line breaks of source[start:end].
func removal(source []byte, start, end int) sourceEdit {
	return sourceEdit{start: start, end: end, text: strings.Repeat("\n", bytes.Count(source[start:end], []byte("\n")))}
}

// renamings are the edits that give a name another spelling wherever code has it, except as a member of something.
func renamings(code []byte, name, newName string) []sourceEdit {
	var edits []sourceEdit
	for _, word := range wordPattern().FindAllIndex(code, -1) {
		before := code[:word[0]]
		isMember := bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte("->")) || bytes.HasSuffix(before, []byte("::"))
		if string(code[word[0]:word[1]]) == name && !isMember {
			edits = append(edits, sourceEdit{start: word[0], end: word[1], text: newName})
		}
	}
	return edits
}

var wordPattern = text.LazyRegexp(`[\pL\pN_$]+`)

// edited applies edits to a copy of a source. It passes over an edit that starts within another.
func edited(source []byte, edits []sourceEdit) []byte {
	slices.SortStableFunc(edits, func(a, b sourceEdit) int { return a.start - b.start })
	var result []byte
	copied := 0
	for _, e := range edits {
		if e.start < copied {
			continue
		}
		result = append(result, source[copied:e.start]...)
		result = append(result, e.text...)
		copied = e.end
	}
	return append(result, source[copied:]...)
}

// lineAt is the number of the line that an offset is in.
func lineAt(source []byte, offset int) int { return 1 + bytes.Count(source[:offset], []byte("\n")) }
