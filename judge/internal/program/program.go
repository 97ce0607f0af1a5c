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
	Name string
	// Language and Bundle are nil for an executable or a command.
	Language *Language
	Bundle   *Bundle
	// Toolchain is the version of the language's first tool.
	Toolchain string
	// Entry is the main class, on the JVM.
	Entry string
	// Digest changes with anything that can change what the program does.
	Digest   store.Digest
	Failure  *Failure
	Warnings []diag.Finding
	// CompilerWarnings are what the compiler said of the submission's own files, though it built them. They are not yet safe to show.
	CompilerWarnings string
	// Unbuilt means that the program is only its Bundle, which is built on the machine that runs it.
	Unbuilt bool
	// UsesLibraries means that the program may depend on the user's own libraries on the machine that built it.
	UsesLibraries bool
	// Debug is nil unless the program was built for debugging.
	Debug *DebugBuild

	// staged are the files of the Bundle, under the names that the compiler was given.
	staged []File
	// command is the words of an executable or a command. They are taken literally.
	command []string
	// run is the command of a program that was built from source.
	run template
	// builtIn is the folder that the compiler worked in, if stack traces may name it.
	builtIn string
	// values fill in the placeholders of run and of env.
	values     values
	env        template
	show, hide []string
	maxStack   units.Size
	// variables are those that WithVariable has added, as NAME=VALUE. They are taken literally.
	variables []string
	// nodePreload is the path of a script that Node loads first, or "".
	nodePreload string
	// private and runtimeCheck are for Builder.CheckRuntime. Only a program that was built from source has them.
	private      []string
	runtimeCheck *runtimeCheck
	// checked is for Builder.CheckedBuild. Only a program that was built from source has it.
	checked *checkedBuilds
}

// CacheKey makes a program count by its Digest in the key of work that runs it.
func (p *Program) CacheKey() (store.Digest, error) { return p.Digest, nil }

// minManagedMemory is the smallest heap that the JVM and Node start with.
const minManagedMemory = 16 * units.MiB

// Process describes a run under limits. A runtime's heap gets the whole
// memory limit, and the runtime's own needs come on top of it.
func (p *Program) Process(limits sandbox.Limits, args ...string) (sandbox.Process, error) {
	process := sandbox.Process{
		Args:   slices.Concat(p.command, args),
		Env:    slices.Concat(withNodePreload(p.env, p.nodePreload), p.variables),
		Show:   p.show,
		Hide:   p.hide,
		Limits: limits,
	}
	if p.Language == nil {
		return process, nil
	}
	if p.Language.overhead > 0 && limits.Memory < minManagedMemory {
		return process, diag.Errorf(diag.Pos{}, "%s cannot start with %s of memory", p.Language.Name, limits.Memory).
			WithHint("it needs a limit of at least " + minManagedMemory.String())
	}
	stack := limits.Memory
	if p.Debug != nil {
		stack = p.Language.debugStack(limits.Memory)
		process.Limits.Stack = stack + p.Language.overhead
	}
	v := p.values.withMemory(limits.Memory, stack, p.maxStack)
	process.Args = append(p.run.expand(v), args...)
	process.Env = slices.Concat(withNodePreload(p.env.expand(v), p.nodePreload), p.variables)
	process.Limits.Memory += p.Language.overhead
	return process, resolveFirstWord(process.Args, p.buildFolder())
}

// buildFolder is the folder in the cache that holds the build, or "" if there is none.
func (p *Program) buildFolder() string { return strings.Join(p.values["dir"], "") }

// ExhaustedHeap reports whether a run's standard error says that the runtime, which was
// told the limit, refused it more memory. The program may have gone on all the same.
func (p *Program) ExhaustedHeap(stderr string) bool {
	if p.Language == nil {
		return false
	}
	return slices.ContainsFunc(p.Language.outOfMemory, func(message string) bool { return strings.Contains(stderr, message) })
}

// Tidy takes the cache's path out of what a program printed about its own files.
func (p *Program) Tidy(printed string) string {
	if p.buildFolder() == "" {
		return printed
	}
	if p.builtIn != "" {
		printed = strings.ReplaceAll(printed, p.builtIn+"/", "")
	}
	return strings.ReplaceAll(printed, p.buildFolder()+"/", "")
}

// Kind names the language, or else what sort of program this is.
func (p *Program) Kind() string {
	if p.Language != nil {
		return p.Language.Name
	}
	return "executable"
}

// LanguageID is the id of the language, or "" for an executable or a command.
func (p *Program) LanguageID() string {
	if p.Language == nil {
		return ""
	}
	return p.Language.ID
}
