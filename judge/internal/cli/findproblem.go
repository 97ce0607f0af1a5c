package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// mayOmitProblem reports whether a command can find its PROBLEM from its PROGRAM.
func (cmd command) mayOmitProblem() bool { return strings.HasPrefix(cmd.arguments, "PROBLEM PROGRAM") }

// omitsProblem reports whether the arguments start with the PROGRAM. That is so only if they can be read in no other way.
func (l *commandLine) omitsProblem(cmd command) bool {
	if !cmd.mayOmitProblem() {
		return false
	}
	switch len(l.arguments) {
	case 1:
		hasLanguage := slices.ContainsFunc(l.flags, func(flag string) bool { return strings.HasPrefix(flag, "--language=") })
		return isProgramFile(l.arguments[0], hasLanguage)
	case 2:
		input := l.arguments[1]
		takesFile := strings.HasSuffix(cmd.arguments, "[FILE]")
		if !takesFile || !isProgramFile(l.arguments[0], false) {
			return false
		}
		return input == "-" || isPlainFile(input) && !isSourceName(input)
	}
	return false
}

// isProgramFile reports whether an argument is a source file or an executable, and cannot be a problem. A source need
// not exist, so that the error for a misspelt one is about that.
func isProgramFile(arg string, hasLanguage bool) bool {
	info, err := os.Stat(arg)
	if err != nil {
		return !isID(arg) && isSourceName(arg)
	}
	isExecutable := info.Mode()&0o111 != 0
	return isPlainFile(arg) && (hasLanguage || isExecutable || isSourceName(arg))
}

// isPlainFile reports whether an argument is a file that holds no problem.
func isPlainFile(arg string) bool {
	info, err := os.Stat(arg)
	holdsProblem := slices.Contains([]string{".yaml", ".yml", ".zip", ".kpp", ".xml"}, strings.ToLower(filepath.Ext(arg)))
	return err == nil && info.Mode().IsRegular() && !holdsProblem && !isID(arg)
}

func isID(arg string) bool {
	workingDir, err := os.Getwd()
	return err == nil && spec.IsID(arg, workingDir)
}

// isSourceName reports whether a name has the extension of a language. If the user's languages are faulty,
// any extension will do, and the build reports them.
func isSourceName(name string) bool {
	languages, err := program.LoadLanguages()
	if err != nil {
		return filepath.Ext(name) != ""
	}
	return languages.ForFile(name) != nil
}

// findProblem fills in the PROBLEM argument if it was left out. It stays empty if none is found and none is needed.
func (c *call) findProblem(cmd command) error {
	l := &c.line
	if !cmd.mayOmitProblem() || l.arguments[0] != "" {
		return nil
	}
	source := l.arguments[1]
	if _, err := os.Stat(source); err != nil {
		return diag.FileError(source, err)
	}
	found, err := problemsFor(source)
	if err != nil {
		return err
	}
	example := func(name string) string {
		return terminal.CommandLine(slices.Concat([]string{"gavel", cmd.name, name}, l.arguments[1:])...)
	}
	switch len(found) {
	case 0:
		if c.flags.IsSet("input") || c.flags.Bool("interactive") {
			return nil
		}
		return diag.Errorf(diag.Pos{File: source}, "no problem is named like this program, and no cases beside it are plainly its own").
			WithHint("name the problem or the folder of cases first: " + example("PROBLEM"))
	case 1:
		l.arguments[0] = found[0]
		return nil
	}
	const mostNamed = 20
	return diag.Errorf(diag.Pos{File: source}, "this program may be for several problems: %s", text.ListSome(found, mostNamed)).
		WithHint("name one, as in: " + example(found[0]))
}

// loadProblemArgument loads the PROBLEM argument. If findProblem has left that empty, it returns a problem with no cases.
func (c *call) loadProblemArgument() (*problem.Problem, error) {
	if c.line.arguments[0] != "" {
		return c.load(c.line.arguments[0])
	}
	dir, err := filepath.Abs(filepath.Dir(c.line.arguments[1]))
	return problem.New(dir, "no problem"), err
}

// problemsFor returns the PROBLEM arguments that a source may be meant for.
func problemsFor(source string) ([]string, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	source, err = filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	return spec.ProblemsFor(source, workingDir)
}
