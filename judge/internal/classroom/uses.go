package classroom

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

var syntax = sync.OnceValue(func() (s struct {
	mains                         map[string]*regexp.Regexp
	inert, imports, class, coding *regexp.Regexp
}) {
	c := regexp.MustCompile(`\bmain\s*\(`)
	s.mains = map[string]*regexp.Regexp{
		"c": c, "cpp": c, "go": regexp.MustCompile(`\bfunc\s+main\s*\(`), "rust": regexp.MustCompile(`\bfn\s+main\s*\(`),
		"java": regexp.MustCompile(`\bvoid\s+main\s*\(`), "kotlin": regexp.MustCompile(`\bfun\s+main\s*\(`),
	}
	s.inert = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`)
	s.imports = regexp.MustCompile(`(?m)^[^#\n]*\b(?:import|require|source|from)\b.*|^\s*\. .*`)
	s.class = regexp.MustCompile(`\b(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	s.coding = regexp.MustCompile(`\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([-\w.]+)`)
	return s
})

// outline is what a source offers to others, and what it asks of them.
type outline struct {
	hasMain bool
	offers  []string
	asks    map[string]bool
}

// byName reports whether a language's sources find each other by name. The others are linked together.
func (s *source) byName() bool {
	return s.language.ID == "java" || syntax().mains[s.language.ID] == nil
}

func (s *source) survey() {
	var asked string
	if main := syntax().mains[s.language.ID]; main == nil {
		s.offers = []string{stem(path.Base(s.plain))}
		if s.offers[0] == "__init__" || s.offers[0] == "index" {
			s.offers = append(s.offers, path.Base(path.Dir(s.plain)))
		}
		asked = strings.Join(syntax().imports.FindAllString(string(s.data), -1), " ")
	} else if code := syntax().inert.ReplaceAllString(string(s.data), " "); s.language.ID == "java" {
		for _, m := range syntax().class.FindAllStringSubmatch(code, -1) {
			s.offers = append(s.offers, m[1])
		}
		s.hasMain, asked = main.MatchString(code), code
	} else {
		s.hasMain = main.MatchString(code)
	}
	s.asks = map[string]bool{}
	for word := range strings.FieldsFuncSeq(asked, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' }) {
		s.asks[word] = true
	}
	for _, own := range s.offers {
		delete(s.asks, own)
	}
}

// uses reports whether s imports other, or names one of its classes.
func (s *source) uses(other *source) bool {
	return s != other && s.language != nil && other.language != nil && slices.Equal(s.language.Extensions, other.language.Extensions) &&
		slices.ContainsFunc(other.offers, func(name string) bool { return s.asks[name] || name == "__init__" })
}

// findStarts marks the sources that a program could start from: those with a main function,
// where the language has them, that no other source uses. Tests and spare copies do not count as users.
func (d *desk) findStarts() {
	users := slices.DeleteFunc(slices.Clone(d.sources), (*source).isAside)
	for _, s := range d.sources {
		if s.language != nil && (s.hasMain || syntax().mains[s.language.ID] == nil) {
			s.used = slices.ContainsFunc(users, func(user *source) bool { return user.uses(s) && (user.hasMain || !s.hasMain) })
			s.starts = !s.used
		}
	}
}

// isAside reports whether a source's name says that it is a test, or a spare copy.
func (s *source) isAside() bool {
	return slices.ContainsFunc(text.Words(stem(s.plain)), func(w string) bool {
		return slices.Contains([]string{"test", "tests", "tester", "old", "backup", "copy", "setup"}, w)
	})
}

// parts lists the chosen source and those that are built with it.
func (d *desk) parts(chosen *source, id string, ids []string) []*source {
	parts, near := []*source{chosen}, slices.Clone(d.sources)
	slices.SortStableFunc(near, func(a, b *source) int { return distance(chosen, a) - distance(chosen, b) })
	if !chosen.byName() {
		for _, s := range near {
			if s != chosen && links(chosen, s, parts, id, ids) {
				parts = append(parts, s)
			}
		}
		return parts
	}
	for i := 0; i < len(parts); i++ {
		for _, s := range near {
			twin := func(part *source) bool {
				return part == s || path.Base(part.plain) == path.Base(s.plain) && s.language.ID == "java"
			}
			if parts[i].uses(s) && !slices.ContainsFunc(parts, twin) && (s.language.ID != "java" || isMissed(s, parts)) {
				parts = append(parts, s)
			}
		}
	}
	return parts
}

// isMissed reports whether a Java source has a class that the parts name and lack.
func isMissed(s *source, parts []*source) bool {
	return slices.ContainsFunc(s.offers, func(class string) bool {
		return slices.ContainsFunc(parts, func(p *source) bool { return p.asks[class] }) &&
			!slices.ContainsFunc(parts, func(p *source) bool { return slices.Contains(p.offers, class) })
	})
}

// distance is less for a source that is more likely to belong with the chosen one.
func distance(chosen, s *source) int {
	switch dir := path.Dir(chosen.plain); {
	case path.Dir(s.plain) == dir:
		return 0
	case dir == "." || strings.HasPrefix(s.plain, dir+"/"):
		return 1
	}
	return 2
}

// links reports whether s is a header, or a source of the same program.
func links(chosen, s *source, parts []*source, id string, ids []string) bool {
	if s.language == nil {
		return isPart(chosen.language, s.plain)
	}
	elsewhere := slices.ContainsFunc(ids, func(other string) bool { return namedAfter(s.plain, other) > namedAfter(s.plain, id) })
	again := distance(chosen, s) > 0 && slices.Contains([]string{"c", "cpp"}, s.language.ID) &&
		slices.ContainsFunc(parts, func(p *source) bool { return path.Base(p.plain) == path.Base(s.plain) })
	return s.language == chosen.language && !s.hasMain && !elsewhere && !again &&
		!strings.HasSuffix(s.plain, "_test.go") && (!s.isAside() || chosen.isAside() && distance(chosen, s) == 0)
}
