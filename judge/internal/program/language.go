package program

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Language says how to build and run one kind of source. docs/languages.md explains the fields by their keys.
type Language struct {
	ID, Name   string
	Extensions []string
	// Hello is a program that prints "héllo".
	Hello string `key:"-"`

	headers     []string
	encoding    sourceEncoding
	tools       []tool
	prepare     preparation
	flags       []string
	build       []template
	projectFile string
	project     []template
	run         template
	env         template
	overhead    units.Size
	outOfMemory []string
	// isForDebugging means that the debug settings have been applied to the fields above.
	isForDebugging bool

	// These two shape a build only once they are copied into the flags and the commands.
	sanitize []string      `key:"-"`
	debug    debugSettings `key:"-"`

	// builtin is the language as it was before the user's file changed it, or nil.
	builtin *Language `key:"-"`
	// keys are those of the files that the fields above were read from.
	keys map[string]yamlnode.Node `key:"-"`
}

// tool is a program that a language needs.
type tool struct {
	name    string   // of its placeholder
	find    []string // the names or paths to look for
	version []string // the arguments that make it print its version
	show    []string // globs of more files that it reads
	locate  locator
}

// locator asks a version manager's shim for the real program. The shim is run with args, and
// the program's path is what it prints after the text in after, joined with then.
type locator struct {
	args        []string
	after, then string
}

// preparation is work before a build that commands alone cannot describe.
type preparation string

const (
	precompiledHeader preparation = "precompiled-header"
	goLibrary         preparation = "go-library"
	javaClasses       preparation = "java-classes"
	kotlinClasses     preparation = "kotlin-classes"
	rustEditions      preparation = "rust-editions"
	nodeModules       preparation = "node-modules"
)

func preparations() []string {
	return []string{
		string(precompiledHeader), string(goLibrary), string(javaClasses), string(kotlinClasses),
		string(rustEditions), string(nodeModules),
	}
}

// Languages is the built-in languages as the user has changed them. Of two
// that share an extension, the earlier is the default.
type Languages []*Language

// Named finds a language by its id, its name or an extension, in any letter case.
func (all Languages) Named(name string) (*Language, error) {
	var ids []string
	for _, l := range all {
		if strings.EqualFold(l.ID, name) || strings.EqualFold(strings.ReplaceAll(l.Name, " ", ""), name) {
			return l, nil
		}
		ids = append(ids, l.ID)
	}
	other := cmp.Or(all.ForFile("."+name), packageLanguages().withID(name))
	if other != nil {
		return other, nil
	}
	return nil, diag.Errorf(diag.Pos{}, "unknown language %q", name).WithHint(diag.Suggest(name, ids))
}

func (all Languages) withID(id string) *Language {
	for _, l := range all {
		if l.ID == id {
			return l
		}
	}
	return nil
}

// ForFile finds the language of a file by its extension, or returns nil. The
// exact letter case is tried first, since ".C" is C++ and ".c" is not.
func (all Languages) ForFile(name string) *Language {
	for _, extension := range []string{filepath.Ext(name), strings.ToLower(filepath.Ext(name))} {
		for _, l := range all {
			if slices.Contains(l.Extensions, extension) {
				return l
			}
		}
	}
	return nil
}

// forSource is ForFile, but a first line such as "#!/usr/bin/env pypy3" chooses among the languages of an extension.
func (all Languages) forSource(name string, data []byte) *Language {
	if bytes.HasPrefix(data, []byte("#!")) {
		line, _, _ := bytes.Cut(data, []byte("\n"))
		for _, l := range all {
			if l.isSource(name) && bytes.Contains(line, []byte(l.ID)) {
				return l
			}
		}
	}
	return all.ForFile(name)
}

// ForFiles finds the language that most of the files are in, or returns nil. Shell
// scripts count only if they are alone, since beside other sources they just build or run them.
func (all Languages) ForFiles(files []File) *Language {
	var best *Language
	counts := map[*Language]int{}
	for _, file := range files {
		l := all.forSource(file.Name, file.Data)
		if l == nil {
			continue
		}
		if !l.isShell() {
			counts[l]++
		}
		if best == nil || counts[l] > counts[best] {
			best = l
		}
	}
	return best
}

// IsCode reports whether a file has a part in building a program in any language.
func (all Languages) IsCode(name string) bool {
	return slices.ContainsFunc(all, func(l *Language) bool {
		return l.isSource(name) || l.isHeader(name) || l.projectFile == filepath.Base(name)
	})
}

// hasExtension reports whether the language's sources may have one of the extensions.
func (l *Language) hasExtension(extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool { return slices.Contains(l.Extensions, extension) })
}

// isCPP goes by the extensions, so that it also holds for a language that the user adds for another standard.
func (l *Language) isCPP() bool { return l.hasExtension(".cpp", ".cc") }

// isCFamily reports whether the language is C or C++. A nil language is neither.
func (l *Language) isCFamily() bool { return l != nil && (l.isCPP() || l.hasExtension(".c")) }

// buildWords lists the words of the language's flags and build commands.
func (l *Language) buildWords() []string { return slices.Concat(l.flags, slices.Concat(l.build...)) }

func (l *Language) isShell() bool { return l.ID == "shell" }

func (l *Language) isJVM() bool { return l.prepare == javaClasses || l.prepare == kotlinClasses }

// hasPlaceholder reports whether the commands that build and run a program use a placeholder.
func (l *Language) hasPlaceholder(name string) bool {
	words := append(slices.Concat(l.build...), l.run...)
	return slices.Contains(words.placeholders(), name)
}

func (l *Language) isSource(name string) bool {
	return Languages{l}.ForFile(name) != nil && !strings.HasSuffix(name, "_test.go")
}

func (l *Language) isHeader(name string) bool {
	return slices.Contains(l.headers, strings.ToLower(filepath.Ext(name)))
}
