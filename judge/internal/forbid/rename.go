package forbid

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Renaming has a compiler tell what the forbidden words in C++ refer to. It gives each of them another name throughout the
// program's own files, and nowhere in the library. The program's own functions, classes and variables then work as
// before, and each use of the library's is an error.
type Renaming struct {
	unit *Unit
	// isRenamed has an entry for each of the unit's mentions.
	isRenamed []bool
	// certain are the uses that have been found, and doubtful are those of the last log, if that had an allowed use too.
	certain, doubtful []Use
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
		mayBeMeant := func(name string) bool { return m.isMeantBy(name, qualifierOf(name)) && !isKnown[m.use(name)] }
		if u.rules.IsCPP && m.owner == Student && !own[m.word] && slices.ContainsFunc(u.names[m.word], mayBeMeant) {
			isOpen[m.word] = true
		}
	}
	if len(isOpen) == 0 {
		return nil
	}
	r := &Renaming{unit: u}
	for _, m := range u.mentions {
		r.isRenamed = append(r.isRenamed, isOpen[m.word])
	}
	return r
}

// otherName is unlike the word, so that no compiler takes one for a misspelling of the other.
func otherName(word string) string { return "gavel_has_renamed_" + word + "_in_own_code" }

// Code returns the renamed code, for a compiler to check.
func (r *Renaming) Code() string {
	var code strings.Builder
	copied := 0
	for i, m := range r.unit.mentions {
		if r.isRenamed[i] {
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
func (r *Renaming) Uses() []Use { return slices.Concat(r.certain, r.doubtful) }

// ReadErrors takes the compiler's log on the Code. One error may cause others, as one in a parameter's type does
// in each call of the function, so only those about the first word count. The mentions that are settled get
// their names back, and isFinal is false if the Code must be checked again for the others.
func (r *Renaming) ReadErrors(log string) (isFinal bool) {
	var uses []Use
	var allowed []int
	firstWord := ""
	isFinal = true
	for _, e := range compilerErrors(log) {
		index, isBlamed := r.blamedBy(e)
		if !isBlamed {
			continue
		}
		m := r.unit.mentions[index]
		name := r.unit.forbiddenName(m, e.message)
		switch {
		case name == "":
			allowed = append(allowed, index)
		case firstWord == "" || firstWord == m.word:
			firstWord = m.word
			uses = append(uses, m.use(name))
		default:
			isFinal = false
		}
	}
	if len(allowed) > 0 {
		// The cause of any error may be a use that is allowed, such as the teacher's.
		for _, index := range allowed {
			r.isRenamed[index] = false
		}
		r.doubtful = uses
		return false
	}
	r.doubtful = nil
	r.certain = append(r.certain, uses...)
	for i, m := range r.unit.mentions {
		r.isRenamed[i] = r.isRenamed[i] && m.word != firstWord
	}
	return isFinal
}

// forbiddenName returns the name that forbids a mention of something in the library, or "". The message is the compiler's on it.
func (u *Unit) forbiddenName(m mention, message string) string {
	class := ""
	if match := libraryClass().FindStringSubmatch(message); match != nil {
		class = match[1]
	}
	for _, name := range u.names[m.word] {
		if m.owner == Student && m.isMeantBy(name, class) {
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
		if r.isRenamed[i] && strings.Contains(e.message, otherName(r.unit.mentions[i].word)) {
			return i, true
		}
	}
	return 0, false
}

// isMeantBy reports whether a name forbids a mention of the library's. If that is of a member, class is the class that has it.
func (m mention) isMeantBy(name, class string) bool {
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
