package program

import (
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

//go:embed languages.yaml
var builtinLanguages []byte

// LanguagesFile is where a user's own languages are read from.
func LanguagesFile() string {
	if path := os.Getenv("GAVEL_LANGUAGES"); path != "" {
		return path
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "gavel", "languages.yaml")
}

// LoadLanguages reads the built-in languages, and over them the user's file.
func LoadLanguages() (Languages, error) {
	all := parseEmbedded(builtinLanguages)
	path := LanguagesFile()
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && os.Getenv("GAVEL_LANGUAGES") == "" {
		return all, nil
	}
	root, err := yamlnode.ReadFile(path)
	if err != nil {
		return nil, err
	}
	err = all.merge(root)
	return all, err
}

// parseEmbedded reads a file of languages that is part of gavel, so that any fault in it is a bug.
func parseEmbedded(data []byte) Languages {
	root, err := yamlnode.Parse("built-in languages", data)
	if err != nil {
		panic(err)
	}
	var all Languages
	if err := all.merge(root); err != nil {
		panic(err)
	}
	return all
}

// merge reads a file of languages. One with a known id changes only the keys that it gives.
func (all *Languages) merge(root yamlnode.Node) error {
	added := 0
	for _, pair := range root.Pairs() {
		language := all.withID(pair.Name)
		if language == nil {
			// A new language goes before those of earlier files, so that it wins the extensions that it shares.
			language = &Language{ID: pair.Name, keys: map[string]yamlnode.Node{}}
			*all = slices.Insert(*all, added, language)
			added++
		} else {
			before := *language
			language.builtin = &before
		}
		language.read(pair.Value)
		language.declareCommands()
		fault := language.check()
		if fault != nil && root.Err() == nil {
			pair.Key.Reject(fault.Hint, "%s", fault.Message)
		}
	}
	return root.Err()
}

// read lays a mapping's keys over those of earlier files, and sets the language's fields from them all.
func (l *Language) read(n yamlnode.Node) {
	given := n.Fields(
		"name", "extensions", "headers", "source_encoding", "tools", "prepare", "flags", "build", "project",
		"run", "env", "memory_overhead", "out_of_memory", "sanitize", "debug", "hello",
	)
	maps.Copy(l.keys, given)
	project := l.keys["project"].Mapping(yamlnode.Keys{Known: []string{"file", "build"}, Required: []string{"file", "build"}})

	l.Name = cmp.Or(l.keys["name"].Word(), l.ID)
	l.Extensions = readExtensions(l.keys["extensions"])
	l.headers = readExtensions(l.keys["headers"])
	l.encoding = cmp.Or(sourceEncoding(readChoice(l.keys["source_encoding"], "source encoding", sourceEncodings())), takesBytes)
	l.prepare = preparation(readChoice(l.keys["prepare"], "preparation", preparations()))
	l.flags = lists.Map(readWords(l.keys["flags"]), withHome)
	l.build = readSteps(l.keys["build"])
	l.projectFile = project["file"].Word()
	l.project = readSteps(project["build"])
	l.run = readWords(l.keys["run"])
	l.env = lists.Map(l.keys["env"].Strings(), withHome)
	l.overhead = l.keys["memory_overhead"].Size()
	l.outOfMemory = l.keys["out_of_memory"].Strings()
	l.Hello = l.keys["hello"].Text()
	l.sanitize = readWords(l.keys["sanitize"])
	// Debug settings and tools are merged one by one, so that a file can change one and keep the others.
	l.debug.read(given["debug"])
	for _, pair := range given["tools"].Pairs() {
		l.readTool(pair)
	}
}

var tildeBeforePath = text.LazyRegexp(`(?:^|^-[IL]|[=:])~/`)

// withHome puts the user's home in place of each "~" that starts a path in a flag or a variable.
func withHome(word string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.Contains(word, "~/") {
		return word
	}
	return tildeBeforePath().ReplaceAllStringFunc(word, func(match string) string { return strings.Replace(match, "~", home, 1) })
}

// readChoice reads one of the choices, or nothing.
func readChoice(n yamlnode.Node, noun string, choices []string) string {
	choice := n.Text()
	if choice != "" && !slices.Contains(choices, choice) {
		n.Reject(diag.Suggest(choice, choices), "unknown %s %q", noun, choice)
	}
	return choice
}

// declareTool returns the tool with a name. If the language lacks it, it is added with the defaults.
func (l *Language) declareTool(name string) *tool {
	for i := range l.tools {
		if l.tools[i].name == name {
			return &l.tools[i]
		}
	}
	l.tools = append(l.tools, tool{name: name, find: []string{name}, version: []string{"--version"}})
	return &l.tools[len(l.tools)-1]
}

func (l *Language) readTool(pair yamlnode.Pair) {
	t := l.declareTool(pair.Name)
	for key, value := range pair.Value.Fields("find", "version", "show", "locate") {
		switch key {
		case "find":
			t.find = value.Strings()
			if len(t.find) == 0 {
				value.Reject("", `"find" needs the name or the path of a program`)
			}
		case "version":
			t.version = readWords(value)
		case "show":
			t.show = value.Strings()
		case "locate":
			t.locate = readLocator(value)
		}
	}
}

// declareCommands makes a tool of each program that a command names outright, so
// that it too is shown to the sandbox and part of the build's key.
func (l *Language) declareCommands() {
	for _, command := range slices.Concat(l.build, l.project, []template{l.run}) {
		if len(command) == 0 {
			continue
		}
		name := command[0]
		isInBuildFolder := strings.Contains(name, "/") && !filepath.IsAbs(name)
		if isInBuildFolder || strings.ContainsAny(name, "{}") {
			continue
		}
		l.declareTool(name)
		command[0] = "{" + name + "}"
	}
}

func readLocator(n yamlnode.Node) locator {
	keys := n.Fields("args", "after", "then")
	return locator{args: readWords(keys["args"]), after: keys["after"].Text(), then: keys["then"].Text()}
}

func readExtensions(n yamlnode.Node) []string {
	extensions := n.Strings()
	for i, extension := range extensions {
		extensions[i] = "." + strings.TrimPrefix(extension, ".")
	}
	return extensions
}

// readWords reads a command line, or its words as a list when one holds a space.
func readWords(n yamlnode.Node) []string {
	if n.IsList() {
		return n.Strings()
	}
	return strings.Fields(n.Text())
}

func readSteps(n yamlnode.Node) []template {
	var steps []template
	for _, step := range n.OneOrList() {
		words := readWords(step)
		if len(words) > 0 {
			steps = append(steps, words)
		}
	}
	return steps
}

// check returns the first reason why the language cannot work, or nil.
func (l *Language) check() *diag.Error {
	if len(l.run) == 0 || len(l.Extensions) == 0 {
		return diag.Errorf(diag.Pos{}, `language %q needs "extensions" and "run"`, l.ID)
	}
	known := []string{
		"dir", "main", "entry", "sources", "imported", "flags", "run_flags", "class_path",
		"memory", "soft_memory", "stack", "stack_kib",
	}
	for _, t := range l.tools {
		known = append(known, t.name, t.name+".bin")
	}
	if l.prepare == goLibrary {
		known = append(known, "gotools", "importcfg", "package")
	}
	for _, command := range slices.Concat(l.build, l.project, []template{l.run, l.env, l.debug.env, l.debug.shrinkEnv}) {
		for _, name := range command.placeholders() {
			if !slices.Contains(known, name) {
				return diag.Errorf(diag.Pos{}, "language %q uses the unknown placeholder {%s}", l.ID, name).
					WithHint(diag.Suggest(name, known))
			}
		}
	}
	if l.prepare != "" && len(l.tools) == 0 {
		return diag.Errorf(diag.Pos{}, `language %q needs "tools" for its preparation`, l.ID)
	}
	return nil
}
