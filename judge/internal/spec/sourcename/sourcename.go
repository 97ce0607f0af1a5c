// Package sourcename tells from the name of a source which problem it solves. It reads no file.
//
// Match tries its rules in order, the surest first, and stops at the first that any Candidate meets.
package sourcename

import (
	"net/url"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Candidate is a problem that a source may solve.
type Candidate struct {
	ID      string
	Aliases []string // the other names that its spec gives it
	URL     string   // where it came from, or ""
}

// Source is how a source file is named.
type Source struct {
	Stem   string // its name without the extension
	Folder string // the name of its folder, or "" if that says nothing
	// NoPrefix keeps a name from standing for a longer word. Among any folders, b would otherwise stand for build.
	NoPrefix bool
}

// rule reports whether a name stands for a candidate.
type rule func(name string, c Candidate) bool

// lookup is a rule with the name that it is tried on.
type lookup struct {
	name string
	rule rule
}

// Match returns the candidates that a source names. If there are several, it names each as well as the others.
func Match(source Source, candidates []Candidate) []Candidate {
	lookups := slices.Concat(exactLookups(source.Stem), exactLookups(source.Folder))
	if isGeneric(source.Stem) {
		lookups = append(lookups, source.partialLookups(source.Folder)...)
	} else {
		lookups = append(lookups, source.partialLookups(source.Stem)...)
		lookups = append(lookups, lookup{source.Folder, isLabel})
	}
	for _, l := range lookups {
		if Squashed(l.name) == "" {
			continue
		}
		found := lists.Filter(candidates, func(c Candidate) bool { return l.rule(l.name, c) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func exactLookups(name string) []lookup {
	return []lookup{{name, isID}, {name, isIDInAnyCase}, {name, spellsID}, {name, spellsAlias}, {name, isOtherName}}
}

// partialLookups take a name for the start of an id, or else for a whole one with more words after it, as in sum_fast.
func (s Source) partialLookups(name string) []lookup {
	lookups := []lookup{{name, startsID}}
	if s.NoPrefix {
		lookups[0].rule = isLabel
	}
	words := text.Words(name)
	for end := len(words) - 1; end > 0; end-- {
		shorter := strings.Join(words[:end], "")
		lookups = append(lookups, lookup{shorter, spellsID}, lookup{shorter, spellsAlias}, lookup{shorter, isOtherName}, lookup{shorter, isLabel})
	}
	// An alias may also follow the student's name, as in ann_ex1.
	for start := 1; start < len(words); start++ {
		lookups = append(lookups, lookup{strings.Join(words[start:], ""), spellsAlias})
	}
	return lookups
}

// isGeneric reports whether a source has a name that people use for any problem.
func isGeneric(stem string) bool {
	generic := []string{"main", "sol", "solution", "solve", "brute", "naive", "slow", "fast", "code", "program", "template"}
	words := text.Words(stem)
	return len(words) == 0 || slices.Contains(generic, words[0]) && len(words) <= 2
}

func isID(name string, c Candidate) bool { return name == c.ID }

func isIDInAnyCase(name string, c Candidate) bool { return strings.EqualFold(name, c.ID) }

// spellsID takes TwoSum and two_sum for two-sum.
func spellsID(name string, c Candidate) bool { return AreSame(name, c.ID) }

func spellsAlias(name string, c Candidate) bool {
	return slices.ContainsFunc(c.Aliases, func(alias string) bool { return AreSame(name, alias) })
}

// AreSame reports whether two names differ only in letter case and in what separates their words.
func AreSame(a, b string) bool { return Squashed(a) == Squashed(b) }

func startsID(name string, c Candidate) bool {
	return strings.HasPrefix(strings.ToLower(c.ID), strings.ToLower(name)) ||
		strings.HasPrefix(strings.ToLower(c.ID), strings.Join(text.Words(name), "-"))
}

// labelledID matches an id that starts with the problem's letter in its contest, as b2-hard-version does.
var labelledID = text.LazyRegexp(`^(?i)([a-z][0-9]?)[-_. ](.+)`)

func isLabel(name string, c Candidate) bool {
	parts := labelledID().FindStringSubmatch(c.ID)
	return parts != nil && strings.EqualFold(name, parts[1])
}

// isOtherName reports whether a name is the title without its label, or what the problem's address calls it.
func isOtherName(name string, c Candidate) bool {
	names := namesInURL(c.URL)
	if parts := labelledID().FindStringSubmatch(c.ID); parts != nil && len(parts[2]) > maxLabel {
		names = append(names, parts[2])
	}
	return slices.Contains(lists.Map(names, Squashed), Squashed(name))
}

// maxLabel is the length of the longest label of a problem within its contest.
const maxLabel = 2

// namesInURL returns the end of an address, such as abc300_a. If that is only a label, it is joined to the
// number of the contest, as in 1985A.
func namesInURL(address string) []string {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	parts := strings.Split(strings.Trim(u.Path, "/"), "/")
	last := parts[len(parts)-1]
	if len(last) > maxLabel {
		return []string{last}
	}
	for _, part := range slices.Backward(parts[:len(parts)-1]) {
		if strings.ContainsAny(part, "0123456789") {
			return []string{part + last}
		}
	}
	return nil
}

// Squashed returns the letters and digits of a name, in lower case.
func Squashed(name string) string { return strings.Join(text.Words(name), "") }
