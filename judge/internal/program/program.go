package program

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Program is ready to run in any role, unless it has a Failure.
type Program struct {
	Name      string
	Language  *Language // nil for an executable or a command
	Bundle    *Bundle   // likewise
	Toolchain string    // its version
	Entry     string    // the main class, on the JVM
	// Digest changes with anything that can change what the program does.
	Digest   store.Digest
	Failure  *Failure
	Warnings []diag.Finding
	// Elsewhere means that it is only a Bundle, to be built on the machine that runs it.
	Elsewhere bool

	run, env   template
	command    []string // in place of run, and taken literally
	values     values
	show, hide []string
	maxStack   units.Size
}

// CacheKey makes a program count by its Digest in the key of work that runs it.
func (p *Program) CacheKey() (store.Digest, error) { return p.Digest, nil }

// minManagedMemory is the smallest heap that the JVM and Node start with.
const minManagedMemory = 16 * units.MiB

// Process describes a run under limits. A runtime's own memory comes on top of
// the limit, which its heap gets whole.
func (p *Program) Process(limits sandbox.Limits, args ...string) (sandbox.Process, error) {
	process := sandbox.Process{Args: slices.Concat(p.command, args), Env: p.env, Show: p.show, Hide: p.hide, Limits: limits}
	if p.Language == nil {
		return process, nil
	}
	if p.Language.overhead > 0 && limits.Memory < minManagedMemory {
		return process, diag.Errorf(diag.Pos{}, "%s cannot start with %s of memory", p.Language.Name, limits.Memory).
			WithHint("it needs a limit of at least " + minManagedMemory.String())
	}
	v := p.values.withMemory(limits.Memory, p.maxStack)
	process.Args, process.Env = append(p.run.expand(v), args...), p.env.expand(v)
	process.Limits.Memory += p.Language.overhead
	return process, absoluteCommand(process.Args, v["dir"][0])
}

// ExhaustedHeap reports whether a run failed because its runtime, which was told
// the limit, refused it more memory.
func (p *Program) ExhaustedHeap(facts sandbox.Facts) bool {
	return p.Language != nil && !facts.Succeeded() &&
		slices.ContainsFunc(p.Language.outOfMemory, func(message string) bool { return strings.Contains(facts.Stderr, message) })
}

// Tidy takes the cache's path out of what a program printed about its own files.
func (p *Program) Tidy(printed string) string {
	if dir := p.values["dir"]; len(dir) == 1 {
		return strings.ReplaceAll(printed, dir[0]+"/", "")
	}
	return printed
}

// Kind names the language, or else what sort of program this is.
func (p *Program) Kind() string {
	if p.Language != nil {
		return p.Language.Name
	}
	return "executable"
}

// LanguageID is "" for an executable or a command.
func (p *Program) LanguageID() string {
	if p.Language == nil {
		return ""
	}
	return p.Language.ID
}
