package mutate

import "github.com/gavel-judge/gavel/judge/internal/interrupt"

// macros holds the names of the macros of a C or C++ source that stand for more than an expression.
type macros struct {
	// loops stand for the head of a loop, as in "#define rep(i, n) for (int i = 0; i < n; i++)".
	loops map[string]bool
	// compound ones may end a statement or start another, so braces around them can change what they mean.
	compound map[string]bool
	// declarations may declare a name when they start a statement.
	declarations map[string]bool
}

var macroName = lazyAnchored(`#[ \t]*define[ \t]+(\w+)`)

func findMacros(poller *interrupt.Poller, f *file) macros {
	m := macros{loops: map[string]bool{}, compound: map[string]bool{}, declarations: map[string]bool{}}
	for i, t := range f.code {
		poller.Step()
		if t.class != directive {
			continue
		}
		match := macroName().FindStringSubmatch(t.text)
		end := i + 1
		for f.at(end).inMacro && f.at(end).class != directive {
			end++
		}
		if match != nil && end > i+1 {
			m.learn(f, match[1], i+1, end)
		}
	}
	return m
}

// learn records the macro whose body is the tokens from first to just before end.
func (m macros) learn(f *file, name string, first, end int) {
	startsLoop := f.is(first, "for while") || m.loops[f.at(first).text]
	isNotInType := func(i int) bool {
		return i >= end || (!f.at(i).inTypeArgs && !f.isType(i) && !f.is(i+1, "< ::") && !f.is(i, "::"))
	}
	namesType := f.find(first, isNotInType) == end
	switch {
	case startsLoop && f.afterGroup(first+1) == end:
		m.loops[name] = true
	case f.findBefore(first, end, "; if else") >= 0 || f.is(end-1, "}") || m.usesCompound(f, first, end-1):
		m.compound[name] = true
	case m.declarations[f.at(first).text] || (f.mayDeclare(first) && !namesType):
		m.declarations[name] = true
	}
}

// breakStatement reports whether a macro among the tokens from first to last may make them something other than
// one statement that declares nothing.
func (m macros) breakStatement(f *file, first, last int) bool {
	return m.declarations[f.at(first).text] || m.usesCompound(f, first, last)
}

func (m macros) usesCompound(f *file, first, last int) bool {
	for i := first; i <= last; i = f.afterGroup(i) {
		if m.compound[f.at(i).text] {
			return true
		}
	}
	return false
}
