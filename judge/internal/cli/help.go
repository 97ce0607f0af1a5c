package cli

import "strings"

const appHelp = `gavel judges solutions to programming problems.

Usage:
  gavel COMMAND [ARGUMENTS] [FLAGS]

Commands:{{range .VisibleCommands}}
  {{.Name}}{{"\t"}}{{.Usage}}{{end}}

Examples:
  gavel init contest           make a workspace with an example problem
  gavel run sum solve.cpp      judge a solution
  gavel run ./tests solve.py   judge it on a folder of .in and .ans files
  gavel run a.cpp              find the problem from the file's name

Exit codes: 0 all is well, 1 the thing judged failed, 2 bad usage or a bad spec,
3 judge error, 130 interrupted.

"gavel COMMAND --help" tells more, and "gavel --version" prints the version.
`

const commandHelp = `gavel {{.Name}}: {{.Usage}}

Usage:
  gavel {{.Name}} {{with .ArgsUsage}}{{.}} {{end}}[FLAGS]

{{.Description}}

Flags:{{range .VisibleFlags}}
  {{.}}{{end}}
`

const (
	aboutProblem = `PROBLEM is an id in the workspace, the path of a spec, a folder or a zip of
inputs and answers, or an ICPC or Polygon package.`
	aboutProgram = `PROGRAM is a source file, a source folder or an executable. In its place,
"-- COMMAND ARG..." runs that command.`
	aboutOmitting = `Before a source file, PROBLEM may be left out. It is then the problem whose id
starts with the file's name, or the cases beside the file or in its test folder.`
	aboutSourceAsProblem = `A source file may stand for PROBLEM. It means the problem on which "gavel run"
would judge that file.`
)

// description is the part of a command's help between its usage line and its flags.
func (cmd command) description() string {
	var paragraphs []string
	if cmd.details != "" {
		paragraphs = append(paragraphs, cmd.details)
	}
	if strings.Contains(cmd.arguments, "PROBLEM") {
		paragraphs = append(paragraphs, aboutProblem)
	}
	if strings.Contains(cmd.arguments, "PROGRAM") {
		paragraphs = append(paragraphs, aboutProgram)
	}
	if cmd.mayOmitProblem() {
		paragraphs = append(paragraphs, aboutOmitting)
	}
	if cmd.takesSourceAsProblem() {
		paragraphs = append(paragraphs, aboutSourceAsProblem)
	}
	paragraphs = append(paragraphs, "Examples:\n  "+strings.Join(cmd.examples, "\n  "))
	return strings.Join(paragraphs, "\n\n")
}
