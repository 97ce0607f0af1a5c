package cli

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/companion"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file is the part of "gavel listen" that gives each problem a source.

// chooseTemplate reads the template that --template names, or else the user's usual one. It returns nil if there is none.
func chooseTemplate(c *call, root string) (*companion.Template, error) {
	err := c.flags.refuseTogether([][2]string{{"template", "no-template"}})
	if err != nil || c.flags.Bool("no-template") {
		return nil, err
	}
	languages, err := program.LoadLanguages()
	if err != nil && c.flags.IsSet("template") {
		return nil, err
	}
	if err != nil {
		c.warn(diag.Warningf(diag.Pos{}, "no template is used, because the languages cannot be read: %v", err))
		return nil, nil
	}
	paths := []string{c.flags.String("template")}
	if !c.flags.IsSet("template") {
		paths = companion.FindTemplates(languages, root, filepath.Dir(program.LanguagesFile()))
	}
	if len(paths) > 1 {
		warning := diag.Warningf(diag.Pos{}, "no template is used, because there are several: %s", text.List(lists.Map(paths, diag.Path)))
		warning.Hint = "choose one with --template FILE"
		c.warn(warning)
	}
	if len(paths) != 1 {
		return nil, nil
	}
	return companion.ReadTemplate(languages, paths[0])
}

// sourceFolder returns where new sources go. That is the working folder, unless it is among the problems' own files.
func sourceFolder(root string) string {
	dir, err := os.Getwd()
	isOwn := func(folder string) bool { return folder != root && isInside(dir, folder) }
	if err != nil || slices.ContainsFunc(spec.WorkspaceFolders(root), isOwn) {
		return root
	}
	return dir
}

// commandToRun returns the shortest command that judges a received problem, or "" if there is nothing to run.
func commandToRun(p companion.Problem) string {
	if p.Source == "" && p.Status == companion.Created && (p.Samples > 0 || p.Interactive) {
		return terminal.CommandLine("gavel", "run", p.ID, "PROGRAM")
	}
	if p.Source == "" {
		return ""
	}
	found, _ := problemsFor(p.Source) // After an error, the problem is named too.
	if slices.Equal(found, []string{p.ID}) {
		return terminal.CommandLine("gavel", "run", diag.Path(p.Source))
	}
	return terminal.CommandLine("gavel", "run", p.ID, diag.Path(p.Source))
}
