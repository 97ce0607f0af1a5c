package program

import (
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// template is a command, already split into words, with {placeholders} in them.
// No shell reads it, so a path stays one word whatever it holds.
type template []string

// values gives each placeholder its words.
type values map[string][]string

func (v values) set(name, value string) { v[name] = []string{value} }

// addFile adds a file to a placeholder's words, in a form that no tool takes for an option.
func (v values) addFile(name, file string) { v[name] = append(v[name], "./"+file) }

// withMemory returns a copy that also has what a runtime is told of its limits.
func (v values) withMemory(limit, stack, maxStack units.Size) values {
	const maxThreadStack = units.GiB // the most that the JVM accepts
	v = maps.Clone(v)
	mib := func(size units.Size) string { return strconv.FormatInt(int64(max(size/units.MiB, 1)), 10) }
	stack = min(stack, maxThreadStack)
	v.set("memory", mib(limit))
	v.set("soft_memory", mib(limit-limit/8))
	v.set("stack", mib(stack))
	v.set("stack_kib", strconv.FormatInt(int64(min(stack, maxStack)/units.KiB), 10))
	return v
}

var placeholder = text.LazyRegexp(`\{[^}]*\}`)

// placeholderName takes the braces off a placeholder.
func placeholderName(written string) string { return written[1 : len(written)-1] }

// expand fills the template in. A word that is only a placeholder becomes all of its words.
func (t template) expand(v values) []string {
	fill := func(written string) string { return strings.Join(v[placeholderName(written)], " ") }
	var words []string
	for _, word := range t {
		if word != "" && placeholder().FindString(word) == word {
			words = append(words, v[placeholderName(word)]...)
		} else {
			words = append(words, placeholder().ReplaceAllStringFunc(word, fill))
		}
	}
	return words
}

// placeholders lists the names of the template's placeholders.
func (t template) placeholders() []string {
	var names []string
	for _, word := range t {
		for _, written := range placeholder().FindAllString(word, -1) {
			names = append(names, placeholderName(written))
		}
	}
	return names
}

// resolveFirstWord makes the first word of a language's command an absolute path. A relative path starts at dir.
func resolveFirstWord(args []string, dir string) error {
	if len(args) == 0 {
		return diag.Errorf(diag.Pos{File: LanguagesFile()}, "a language's command is empty")
	}
	if filepath.IsAbs(args[0]) {
		return nil
	}
	if strings.Contains(args[0], "/") {
		args[0] = filepath.Join(dir, args[0])
		return nil
	}
	path := lookPath(args[:1])
	if path == "" {
		return &MissingToolError{Language: "the language", Names: args[:1]}
	}
	args[0] = path
	return nil
}
