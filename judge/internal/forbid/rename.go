package forbid

import (
	"maps"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Renaming has a compiler tell what the forbidden words in C++ refer to. It gives each of them another name throughout the
// program's own files, and nowhere in the library. The program's own functions, classes and variables then work as
// before, and each use of the library's is an error.
type Renaming struct {
	unit *Unit
	// rounds has the words to rename in each check that is still to come.
	rounds [][]string
	// isAllowed has the indexes of the mentions that use the library and may, as the teacher's do. They keep their names.
	isAllowed map[int]bool
	uses      []Use
}

// NewRenaming returns nil if the unit has nothing left to ask about. The program has functions of its own under the names in
// own, and the known uses have been found already.
func (u *Unit) NewRenaming(own map[string]bool, known []Use) *Renaming {
	isKnown := map[Use]bool{}
	for _, use := range known {
		isKnown[use] = true
	}
	isOpen := map[string]bool{}
	for _, m := range u.mentions {
		mayBeMeant := func(name string) bool { return m.matches(name, qualifierOf(name)) && !isKnown[m.use(name)] }
		if u.rules.IsCPP && m.owner == Student && !own[m.word] && slices.ContainsFunc(u.names[m.word], mayBeMeant) {
			isOpen[m.word] = true
		}
	}
	if len(isOpen) == 0 {
		return nil
	}
	return &Renaming{unit: u, rounds: [][]string{slices.Sorted(maps.Keys(isOpen))}, isAllowed: map[int]bool{}}
}

func (r *Renaming) isRenamed(index int) bool {
	return !r.isAllowed[index] && slices.Contains(r.rounds[0], r.unit.mentions[index].word)
}

// otherName is unlike the word, so that no compiler takes one for a misspelling of the other.
func otherName(word string) string { return "gavel_has_renamed_" + word + "_in_own_code" }

// Code returns the renamed code, for a compiler to check. It may be called until ReadErrors says that all is known.
func (r *Renaming) Code() string {
	var code strings.Builder
	copied := 0
	for i, m := range r.unit.mentions {
		if r.isRenamed(i) {
			code.WriteString(r.unit.marked[copied:m.offset])
			code.WriteString(otherName(m.word))
			copied = m.offset + len(m.word)
		}
	}
	code.WriteString(r.unit.marked[copied:])
	return code.String()
}

// libraryClass captures the first class of the library that a message names.
var libraryClass = text.LazyRegexp(`std::(?:__\w+::)?(?:basic_)?(\w+)`)

// Uses returns the uses that the logs have shown so far.
func (r *Renaming) Uses() []Use { return r.uses }

// ReadErrors takes the compiler's log on the Code, and reports whether all is known. One error may cause others, as one in
// a parameter's type does in each call of the function. So a log counts only if it is about one word, and no use that is allowed.
func (r *Renaming) ReadErrors(log string) (isFinal bool) {
	var uses []Use
	var words []string
	var allowed []int
	for _, e := range compilerErrors(log) {
		index, isBlamed := r.blamedBy(e)
		if !isBlamed {
			continue
		}
		m := r.unit.mentions[index]
		if name := r.unit.forbiddenName(m, e.message); name != "" {
			uses = append(uses, m.use(name))
			words = append(words, m.word)
		} else {
			allowed = append(allowed, index)
		}
	}
	words = lists.Unique(words)
	switch {
	case len(allowed) > 0:
		for _, index := range allowed {
			r.isAllowed[index] = true
		}
	case len(words) > 1:
		r.rounds = lists.Map(words, func(word string) []string { return []string{word} })
	default:
		r.uses = append(r.uses, uses...)
		r.rounds = r.rounds[1:]
	}
	return len(r.rounds) == 0
}

// forbiddenName returns the name that forbids a mention of something in the library, or "". The message is the compiler's on it.
func (u *Unit) forbiddenName(m mention, message string) string {
	class := ""
	if match := libraryClass().FindStringSubmatch(message); match != nil {
		class = match[1]
	}
	for _, name := range u.names[m.word] {
		if m.owner == Student && m.matches(name, class) {
			return name
		}
	}
	return ""
}

// blamedBy returns the index of the nearest mention that an error names, from its place back to the start of its statement.
// There is none if the error is that the library misses a member of the program's own class.
func (r *Renaming) blamedBy(e compilerError) (int, bool) {
	nearest, isAtMention := r.unit.mentionAt(e.region)
	if !isAtMention {
		return 0, false
	}
	for i := nearest; i >= r.unit.mentions[nearest].firstOfStatement; i-- {
		if r.isRenamed(i) && strings.Contains(e.message, otherName(r.unit.mentions[i].word)) {
			return i, true
		}
	}
	return 0, false
}

// matches reports whether a name forbids a mention of the library's. If that is of a member, class is the class that has it.
func (m mention) matches(name, class string) bool {
	isOfTemplate := m.qualifier == ">" // as in numeric_limits<int>::max
	switch qualifier := qualifierOf(name); qualifier {
	case "":
		return !isOfTemplate
	case "std":
		return !isOfTemplate && !m.isMember()
	default:
		return m.qualifier == qualifier || class == qualifier && (isOfTemplate || m.isMember())
	}
}
