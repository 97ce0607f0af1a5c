package forbid

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// origins tells whether a word on a line of the student's comes from a macro of the teacher or of the library.
// The preprocessor does not say so: it gives all that a macro expands to the line on which the macro is used.
type origins struct {
	macros  macroTable
	sources map[string][]byte

	// These remember what has been worked out: by the name of a file, by a word, and by both and a passage.
	passages map[string][]passage
	ways     map[string]waysToWord
	answers  map[wordInPassage]bool
}

// passage is a line of a source, with the lines after it that may hold the arguments of a macro in it.
type passage struct {
	firstLine int
	words     []string
}

type wordInPassage struct {
	word, file string
	firstLine  int
}

// waysToWord has the names that put a word in the code, by who has written that word.
type waysToWord struct{ student, others map[string]bool }

func newOrigins(macros macroTable, sources map[string][]byte) origins {
	return origins{
		macros: macros, sources: sources,
		passages: map[string][]passage{}, ways: map[string]waysToWord{}, answers: map[wordInPassage]bool{},
	}
}

// allowExpansions counts what comes from the macros of others as the teacher's, whose uses are allowed.
func (u *Unit) allowExpansions(o origins) {
	u.direct = slices.DeleteFunc(u.direct, func(use directUse) bool { return o.isFromOthers(use.word, use.File, use.Line) })
	for i, m := range u.mentions {
		if m.owner == Student && o.isFromOthers(m.word, m.file, m.line) {
			u.mentions[i].owner = Teacher
		}
	}
}

// isFromOthers reports whether a word is on a line only because a macro of the teacher or of the library has it.
func (o origins) isFromOthers(word, file string, line int) bool {
	ways := o.waysTo(word)
	if len(ways.others) == 0 {
		return false
	}
	p := o.passageAt(file, line)
	key := wordInPassage{word: word, file: file, firstLine: p.firstLine}
	if _, isKnown := o.answers[key]; !isKnown {
		hasAny := func(names map[string]bool) bool {
			return slices.ContainsFunc(p.words, func(written string) bool { return names[written] })
		}
		o.answers[key] = hasAny(ways.others) && !hasAny(ways.student)
	}
	return o.answers[key]
}

func (o origins) waysTo(word string) waysToWord {
	ways, isKnown := o.ways[word]
	if !isKnown {
		definitions := o.macros.byWord[word]
		ways.student = o.macros.expandingTo(lists.Filter(definitions, func(m macro) bool { return m.owner == Student }))
		ways.others = o.macros.expandingTo(lists.Filter(definitions, func(m macro) bool { return m.owner != Student }))
		ways.student[word] = true
		o.ways[word] = ways
	}
	return ways
}

func (o origins) passageAt(file string, line int) passage {
	if o.passages[file] == nil {
		o.passages[file] = passagesOf(string(o.sources[file]))
	}
	passages := o.passages[file]
	i, startsThere := slices.BinarySearchFunc(passages, line, func(p passage, line int) int { return p.firstLine - line })
	if !startsThere && i > 0 {
		i--
	}
	return passages[i]
}

// passagesOf divides a source into at least one passage. The words in comments and literals are left out.
func passagesOf(source string) []passage {
	passages := []passage{{}}
	line, depth := 1, 0
	startsLine := true
	for code := withoutSplices(source); code != ""; {
		token := firstToken(code)
		code = code[len(token):]
		isBlank := strings.TrimSpace(token) == "" || strings.HasPrefix(token, "//") || strings.HasPrefix(token, "/*")
		if startsLine && !isBlank && depth == 0 && token != "(" {
			passages = append(passages, passage{firstLine: line})
		}
		startsLine = token == "\n" || startsLine && isBlank
		line += strings.Count(token, "\n")
		switch last := &passages[len(passages)-1]; {
		case token == "(":
			depth++
		case token == ")":
			depth = max(depth-1, 0)
		case isWord(token):
			last.words = append(last.words, token)
		}
	}
	return passages
}

// withoutSplices joins each line that ends in a backslash to the next. Empty lines after them keep the numbers of the rest.
func withoutSplices(source string) string {
	var joined strings.Builder
	splices := 0
	for line := range strings.Lines(source) {
		start, isSpliced := strings.CutSuffix(strings.TrimRight(line, " \t\r\n"), `\`)
		if isSpliced {
			joined.WriteString(start)
			splices++
			continue
		}
		joined.WriteString(line)
		joined.WriteString(strings.Repeat("\n", splices))
		splices = 0
	}
	return joined.String()
}
