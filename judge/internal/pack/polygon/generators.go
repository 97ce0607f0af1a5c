package polygon

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// generators turns the commands of generated tests into recipes.
type generators struct {
	executables []asset
	programs    programFinder
	// byName has the generators that have been found, so that all tests of one share its source.
	byName map[string]*program.Source
}

func newGenerators(executables []asset, programs programFinder) generators {
	return generators{executables: executables, programs: programs, byName: map[string]*program.Source{}}
}

// recipe says how the test of a number is generated. It is nil for a test that was written by hand.
// The error says why a generated test cannot be made here.
func (g generators) recipe(t test, number int) (*problem.Recipe, error) {
	words := splitCommand(t.Command)
	if len(words) == 0 {
		return nil, nil
	}
	source, err := g.find(words[0])
	if err != nil {
		return nil, err
	}
	recipe := &problem.Recipe{Generator: &problem.Helper{Source: source, Args: words[1:]}}
	if t.FromFile == "" {
		return recipe, nil
	}
	if t.FromFile != path.Base(t.FromFile) || t.FromFile == ".." {
		return nil, fmt.Errorf("from-file is %q, which is not the plain name of a file", t.FromFile)
	}
	recipe.OutputFiles = outputFileNames(t.FromFile, number)
	return recipe, nil
}

// find returns the executable that the first word of a command names.
func (g generators) find(name string) (*program.Source, error) {
	if source, ok := g.byName[name]; ok {
		return source, nil
	}
	i := slices.IndexFunc(g.executables, func(executable asset) bool { return isCalled(executable, name) })
	if i < 0 {
		return nil, fmt.Errorf("no executable is named %s", name)
	}
	named := g.executables[i].Source
	found := g.programs.files.find(named.Path)
	if found == "" {
		return nil, fmt.Errorf("%s is not in the package", named.Path)
	}
	if err := g.programs.checkLanguage(named); err != nil {
		return nil, err
	}
	g.byName[name] = g.programs.source(found, named.Type)
	return g.byName[name], nil
}

// isCalled reports whether a command can call an executable by a name. For gen.cpp the names are
// gen, gen.exe and gen.cpp.
func isCalled(executable asset, name string) bool {
	base := path.Base(withSlashes(executable.Source.Path))
	stem := strings.TrimSuffix(base, path.Ext(base))
	return name == base || strings.TrimSuffix(name, ".exe") == stem
}

// outputFileNames lists the names under which a generator of several tests may write one of them:
// the name in from-file, and then the test's number, padded to as many as three digits.
func outputFileNames(fromFile string, number int) []string {
	stated, err := strconv.Atoi(fromFile)
	if err == nil {
		number = stated
	}
	names := []string{fromFile}
	for width := 1; width <= 3; width++ {
		name := fmt.Sprintf("%0*d", width, number)
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// splitCommand splits a command at the blanks outside double quotes. A backslash is an ordinary
// character, as it is on Windows, so a splitter for the shell would not do.
func splitCommand(command string) []string {
	var words []string
	var word strings.Builder
	var inWord, inQuotes bool
	for _, c := range command {
		switch {
		case c == '"':
			inQuotes = !inQuotes
			inWord = true
		case inQuotes || !strings.ContainsRune(" \t\r\n", c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if inWord {
		words = append(words, word.String())
	}
	return words
}
