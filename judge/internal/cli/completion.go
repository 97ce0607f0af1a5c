package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/exporting"
	"github.com/gavel-judge/gavel/judge/internal/importing"
	"github.com/gavel-judge/gavel/judge/internal/pack"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/scaffold"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// completeCommand is what the shells' scripts call, with the words typed so far.
// Where it offers nothing, they offer files.
const completeCommand = "__complete"

const (
	bashCompletion = `_gavel() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    COMPREPLY+=("$(printf %q "$word")")
  done < <(gavel __complete "${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -o default -F _gavel gavel
`
	zshCompletion = `#compdef gavel
_gavel() {
  local -a offered
  offered=(${(f)"$(gavel __complete "${(@)words[2,CURRENT]}")"})
  if (( ${#offered} )); then compadd -a offered; else _files; fi
}
if [[ $funcstack[1] == _gavel ]]; then _gavel "$@"; else compdef _gavel gavel; fi
`
	fishCompletion = `function __gavel_complete
  set -l current (commandline -ct)
  set -l words (commandline -opc) "$current"
  set -l offered (gavel __complete $words[2..-1])
  if set -q offered[1]; printf '%s\n' $offered; else; __fish_complete_path "$current"; end
end
complete -c gavel -f -a '(__gavel_complete)'
`
)

func shells() []string { return []string{"bash", "zsh", "fish"} }

func completionCommand() command {
	return command{
		name:      "completion",
		summary:   "print the completion script for bash, zsh or fish",
		arguments: "SHELL",
		examples: []string{
			"source <(gavel completion bash)    # in ~/.bashrc",
			"source <(gavel completion zsh)     # in ~/.zshrc, after compinit",
			"gavel completion fish | source     # in ~/.config/fish/config.fish",
		},
		run: printCompletionScript,
	}
}

func printCompletionScript(c *call) (int, error) {
	scripts := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}
	shell := c.line.arguments[0]
	script, known := scripts[shell]
	if !known {
		return 0, diag.Errorf(diag.Pos{}, "no completion for the shell %q", shell).WithHint(diag.Suggest(shell, shells()))
	}
	return exitOK, c.printText(script)
}

// complete prints what the last of the words may be completed to, one candidate a line.
func complete(w io.Writer, words []string) {
	if len(words) == 0 {
		words = []string{""}
	}
	before := words[:len(words)-1]
	current := words[len(words)-1]
	for _, candidate := range candidates(before, current) {
		if strings.HasPrefix(candidate, current) && text.Visible(candidate) == candidate {
			fmt.Fprintln(w, candidate)
		}
	}
}

// candidates lists what may follow the words before. What cannot be loaded offers nothing.
func candidates(before []string, current string) []string {
	at := commandIndex(before)
	if at < 0 || before[at] == "help" {
		return commandNames()
	}
	cmd, err := commandNamed(before[at])
	if err != nil {
		return nil
	}
	_, arguments, err := splitFlags(cmd, before[at+1:])
	if err != nil { // The last word is a flag that still lacks its value.
		flag := strings.TrimLeft(before[len(before)-1], "-")
		return valueCandidates(cmd.name, flag, arguments)
	}
	wanted := strings.Fields(cmd.arguments)
	next := len(arguments)
	switch {
	case strings.HasPrefix(current, "-"):
		return flagNames(cmd.allFlags())
	case cmd.name == "completion" && next == 0:
		return shells()
	case cmd.name == "grade" && next > 0 && current == "":
		return nil // SUBMISSIONS is likelier than a second problem.
	case (cmd.mayOmitProblem() || cmd.takesSourceAsProblem()) && next == 0 && current != "":
		ids, _ := workspaceProblems()
		return idsAndSources(ids, current)
	case next < len(wanted) && strings.Contains(wanted[next], "PROBLEM"), strings.Contains(cmd.arguments, "PROBLEM..."):
		ids, _ := workspaceProblems()
		return ids
	}
	return nil
}

// idsAndSources adds to some ids the sources in the working folder, since either may come first. If no id starts as
// the current word does, it returns nothing, so that the shell offers all files.
func idsAndSources(ids []string, current string) []string {
	if !slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(id, current) }) {
		return nil
	}
	languages, _ := program.LoadLanguages()
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if !entry.IsDir() && languages.ForFile(entry.Name()) != nil {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

// valueCandidates lists what a flag of a command may be set to.
func valueCandidates(command, flag string, arguments []string) []string {
	switch {
	case flag == "format" && command == "import":
		return importing.Formats()
	case flag == "format":
		return exporting.Formats()
	case flag == "kind":
		return scaffold.Kinds()
	case flag == "language" && (command == "init" || command == "new"):
		return scaffold.Languages()
	case flag == "language" || flag == "languages":
		var ids []string
		languages, _ := program.LoadLanguages()
		for _, l := range languages {
			ids = append(ids, l.ID)
		}
		return ids
	case (flag == "case" || flag == "group") && len(arguments) > 0:
		var loader pack.Loader
		defer loader.Close()
		p, err := loader.Load(context.Background(), arguments[0], ".")
		if err != nil {
			return nil
		}
		if flag == "group" {
			return p.RootGroup.Names()
		}
		var names []string
		for _, c := range p.Cases {
			names = append(names, c.Name)
		}
		return names
	}
	return choices(flag)
}
