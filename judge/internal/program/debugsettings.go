package program

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// debugSettings say how a debug build differs from an ordinary one. docs/languages.md explains the fields by their keys.
type debugSettings struct {
	flags, runFlags, without []string
	env, shrinkEnv           template
}

// read lays the keys of a language's "debug" mapping over the settings.
func (d *debugSettings) read(n yamlnode.Node) {
	for key, value := range n.Fields("flags", "run_flags", "without", "env", "shrink_env") {
		switch key {
		case "flags":
			d.flags = lists.Map(readWords(value), withHome)
		case "run_flags":
			d.runFlags = readWords(value)
		case "without":
			d.without = readWords(value)
		case "env":
			d.env = lists.Map(value.Strings(), withHome)
		case "shrink_env":
			d.shrinkEnv = value.Strings()
		}
	}
}

// HasSanitizers reports whether the language can be built with sanitizers. A nil language cannot.
func (l *Language) HasSanitizers() bool { return l != nil && len(l.sanitize) > 0 }

// CanDebug reports whether a debug build in the language differs from an ordinary one. A nil language has none.
func (l *Language) CanDebug() bool {
	if l == nil {
		return false
	}
	return l.HasSanitizers() || len(l.debug.flags)+len(l.debug.runFlags)+len(l.debug.without)+len(l.debug.env) > 0
}

// forDebugging returns the language with its debug settings applied. It lacks only the sanitizers, which a bundle asks for.
func (l *Language) forDebugging() *Language {
	kept := func(words template) template {
		return lists.Filter(words, func(word string) bool { return !slices.Contains(l.debug.without, word) })
	}
	debug := *l
	debug.isForDebugging = true
	debug.flags = slices.Concat(kept(l.flags), l.debug.flags)
	debug.build = lists.Map(l.build, kept)
	debug.project = lists.Map(l.project, kept)
	debug.run = nil
	for _, word := range kept(l.run) {
		if word == "{run_flags}" {
			debug.run = append(debug.run, l.debug.runFlags...)
		} else {
			debug.run = append(debug.run, word)
		}
	}
	debug.env = l.env.with(l.debug.env)
	return &debug
}

// debugStack is the size of a debug build's stack under a memory limit. Endless recursion must overflow
// it, which names the line, before the memory is full.
func (l *Language) debugStack(memory units.Size) units.Size {
	if l.isJVM() {
		return memory / 16 // To report an overflow, the JVM takes several times the size of the stack.
	}
	return memory / 4
}
