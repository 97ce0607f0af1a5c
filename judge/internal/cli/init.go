package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/scaffold"
)

func initCommand() command {
	return command{
		name:      "init",
		summary:   "make a workspace with an example problem",
		arguments: "[DIR]",
		details:   "No file is ever overwritten.",
		examples:  []string{"gavel init contest", "gavel init --language python"},
		flags:     scaffoldFlags(),
		run:       initWorkspace,
	}
}

func scaffoldFlags() []cli.Flag {
	return []cli.Flag{valueFlag("language", "write the solutions in `LANGUAGE`: "+strings.Join(scaffold.Languages(), ", "))}
}

// scaffoldLanguage is the language that --language asks for, or else the first that this host can run.
func scaffoldLanguage(flags flagValues) (string, error) {
	known, err := program.LoadLanguages()
	if err != nil {
		return "", err
	}
	offered := scaffold.Languages()
	installed := slices.IndexFunc(offered, func(id string) bool {
		language, err := known.Named(id)
		return err == nil && language.Installed()
	})
	id := offered[max(installed, 0)]
	err = parseFlag(flags, "language", &id, func(name string) (string, error) {
		language, err := known.Named(name)
		if err == nil {
			name = language.ID
		}
		return oneOf[string](offered)(name)
	})
	return id, err
}

func initWorkspace(c *call) (int, error) {
	dir := "."
	if len(c.line.arguments) > 0 {
		dir = c.line.arguments[0]
	}
	language, err := scaffoldLanguage(c.flags)
	if err != nil {
		return 0, err
	}
	created, err := scaffold.Init(dir, language)
	if err != nil {
		return 0, err
	}
	var next []string
	if filepath.Clean(dir) != "." {
		next = append(next, terminal.CommandLine("cd", dir))
	}
	next = append(next, runExamples(scaffold.ExampleID, dir, created)...)
	return exitOK, reportCreated(c, created, next)
}

// runExamples gives a command, to be typed in dir, for each solution that was created.
func runExamples(id, dir string, created []string) []string {
	var commands []string
	for _, path := range created {
		if strings.Contains(path, filepath.Join("reference", id)+"/") {
			relative, err := filepath.Rel(dir, path)
			if err == nil {
				path = relative
			}
			commands = append(commands, terminal.CommandLine("gavel", "run", id, diag.Path(path)))
		}
	}
	return commands
}

// reportCreated lists the new files, and then the commands to type next.
func reportCreated(c *call, created, next []string) error {
	return c.report(json.Created(created), func() { terminal.Created(c.out, created, next...) })
}
