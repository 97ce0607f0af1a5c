package mutate

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// form is the sort of code that a site holds, which decides how it is guarded.
type form int

const (
	// statements is one or more whole statements.
	statements form = iota
	// condition is an expression that is only tested.
	condition
	// effect is an expression whose value is not used, as in the step of a loop.
	effect
	// initialiser is the first value of a variable, or an argument of its constructor.
	initialiser
)

// site is a range of the source that can be written several times, with a test at run time to choose one of the
// copies. Two sites are either apart, or one is inside the other.
//
// A declaration cannot be put in a branch alone, because its name would be unknown after it. Its site therefore
// reaches to the end of its block.
type site struct {
	form       form
	start, end int
	// typeName is the type to which each copy of an initialiser is converted.
	typeName string
	// repeats says that the site is a loop or the body of a function. It then also gets a copy without any guard,
	// so that it runs at full speed for the mutants that are elsewhere.
	repeats bool
	// isBranch says that the site is a statement without braces of its own under an "if", an "else" or a loop.
	isBranch bool
	// parent is the index of the innermost site around this one, or -1.
	parent int
}

// maxCopy is the number of tokens in the largest site.
const maxCopy = 1500

// Sites holds the places of one source at which a mutant can be switched on at run time.
type Sites struct {
	file *file
	// list is in source order, with a site before those inside it.
	list []site
}

// FindSites returns the sites of a source. A language that is not compiled has none. The only error is that of ctx.
func FindSites(ctx context.Context, language string, source []byte) (sites *Sites, err error) {
	defer interrupt.Catch(&err)
	syn, ok := syntaxOf(language)
	if !ok || len(source) > maxSource {
		return &Sites{}, nil
	}
	poller := interrupt.NewPoller(ctx)
	f := parse(poller, syn, string(source))
	var list []site
	switch f.family {
	case langC, langJava:
		list = findCSites(poller, f)
	case langGo:
		list = findGoSites(poller, f)
	case langRust:
		list = findRustSites(poller, f)
	}
	return &Sites{file: f, list: nest(list)}, nil
}

// nest sorts sites and sets their parents. Of two that have the same range, or that cross in a source which does
// not compile, it keeps the first.
func nest(list []site) []site {
	slices.SortStableFunc(list, func(a, b site) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
	})
	var nested []site
	for _, s := range list {
		s.parent = len(nested) - 1
		for s.parent >= 0 && nested[s.parent].end <= s.start {
			s.parent = nested[s.parent].parent
		}
		if s.parent >= 0 {
			outer := &nested[s.parent]
			if outer.start == s.start && outer.end == s.end {
				outer.repeats = outer.repeats || s.repeats
				continue
			}
			if outer.end < s.end {
				continue
			}
		}
		nested = append(nested, s)
	}
	return nested
}

// siteOf returns the index of the smallest site whose copy can hold a mutant, or -1.
func (s *Sites) siteOf(m Mutant) int {
	i := sort.Search(len(s.list), func(i int) bool { return s.list[i].start > m.Start }) - 1
	if i < 0 {
		return -1
	}
	// An edit of an "else" can split a statement or change which "if" a later "else" belongs to.
	reshapes := strings.HasPrefix(s.file.source[m.Start:m.End], "else")
	for i >= 0 && (s.list[i].end < m.End || (reshapes && s.list[i].isBranch)) {
		i = s.list[i].parent
	}
	return i
}

// CopySize returns how many tokens a mutant adds to a Schema, or 0 if it cannot be switched on at run time.
func (s *Sites) CopySize(m Mutant) int {
	i := s.siteOf(m)
	if i < 0 {
		return 0
	}
	return s.file.tokenFrom(s.list[i].end) - s.file.tokenFrom(s.list[i].start)
}

// IsCompiled reports whether a language that has mutants is built into a program of another form, which is slow.
func IsCompiled(language string) bool {
	syn, ok := syntaxOf(language)
	return ok && !syn.isLanguage(langPython, langJS)
}
