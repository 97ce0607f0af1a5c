package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// mayOmitProblem reports whether a command can find its PROBLEM from its PROGRAM.
func (cmd command) mayOmitProblem() bool { return strings.HasPrefix(cmd.arguments, "PROBLEM PROGRAM") }

// takesSourceAsProblem reports whether a command has no PROGRAM, and takes a source file as a way to name its one PROBLEM.
func (cmd command) takesSourceAsProblem() bool {
	return slices.Contains([]string{"add", "gen", "harden", "infer", "validate"}, cmd.name)
}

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

func isInWorkspace() bool {
	_, err := spec.FindWorkspace(".")
	return err == nil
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

// findProblem fills in the PROBLEM argument if it was left out, or if a source file stands for it. It stays empty if none
// is found and none is needed.
func (c *call) findProblem(cmd command) (err error) {
	arguments := c.line.arguments
	switch {
	case cmd.mayOmitProblem() && arguments[0] == "":
		arguments[0], err = c.problemFor(cmd, arguments[1])
	case cmd.takesSourceAsProblem() && isSourceName(arguments[0]) && isProgramFile(arguments[0], false):
		arguments[0], err = c.problemFor(cmd, arguments[0])
	}
	return err
}

// problemFor returns the PROBLEM argument that a source is meant for.
func (c *call) problemFor(cmd command, source string) (string, error) {
	if _, err := os.Stat(source); err != nil {
		return "", diag.FileError(source, err)
	}
	found, err := problemsFor(source)
	if err != nil {
		return "", err
	}
	path, err := filepath.Abs(source)
	if err != nil {
		return "", err
	}
	example := func(name string) string {
		return terminal.CommandLine(slices.Concat([]string{"gavel", cmd.name, name}, c.line.arguments[1:])...)
	}
	const mostNamed = 20
	switch {
	case len(found) == 1:
		c.matchedSource = path
		return found[0], nil
	case len(found) > 1:
		return "", diag.Errorf(diag.Pos{File: source}, "this program may be for several problems: %s", text.ListSome(found, mostNamed)).
			WithHint("name one, as in: " + example(found[0]))
	case c.flags.IsSet("input") || c.flags.Bool("interactive"):
		return "", nil
	case isInWorkspace() || spec.HasCasesNear(path):
		return "", diag.Errorf(diag.Pos{File: source}, "no problem is named like this program, and no cases beside it are plainly its own").
			WithHint("name the problem or the folder of cases first: " + example("PROBLEM"))
	case cmd.name == "add" || c.flags.IsSet("generator"): // These need no cases.
		return filepath.Dir(source), nil
	}
	hint := "put a sample in its folder, as 1.in and 1.out"
	if cmd.name == "run" {
		hint += ", or type an input: " + c.suggestCommand("run", "--input", "-")
	}
	return "", diag.Errorf(diag.Pos{File: source}, "there are no cases beside this program").WithHint(hint)
}

// warnOfLeftOut names the spec and the cases beside a source that are no part of the problem which was found for it.
func (c *call) warnOfLeftOut(p *problem.Problem) {
	const mostNamed = 5
	leftOut := lists.Map(spec.LeftOutBeside(c.matchedSource, p), diag.Path)
	if len(leftOut) == 0 {
		return
	}
	warning := diag.Warningf(diag.Pos{}, "the problem is %s, which leaves out %s", c.line.arguments[0], text.ListSome(leftOut, mostNamed))
	warning.Hint = "if that belongs to the problem, move it there; otherwise name the problem in the command"
	c.warn(warning)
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
