package cli

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// line is a command line taken apart. urfave/cli stops reading flags at the
// first argument, so it is given the command and the flags alone.
type line struct {
	flags     []string // the command's name, then its flags
	arguments []string // with "" in place of a PROGRAM that is a command
	command   []string // what follows "--"
	json      bool
}

func parseLine(args []string) (line, error) {
	var l line
	dashes := slices.Index(args, "--")
	if dashes >= 0 {
		args, l.command = args[:dashes], args[dashes+1:]
	}
	l.json = slices.ContainsFunc(args, asksForJSON)
	at := commandIndex(args)
	if at < 0 {
		if slices.Contains(args, "--version") || slices.Contains(args, "-v") {
			l.flags = []string{"--version"}
			return l, nil
		}
		return l, l.split(command{}, args, false)
	}
	name, rest := args[at], slices.Delete(slices.Clone(args), at, at+1)
	if name == "help" || name == "version" {
		return parseLine(append(rest, "--"+name))
	}
	cmd, err := commandNamed(name)
	if err != nil {
		return l, err
	}
	l.flags = []string{name}
	if err := l.split(cmd, rest, true); err != nil || slices.Contains(l.flags, "--help") || slices.Contains(l.flags, "-h") {
		return l, err
	}
	return l, l.checkArguments(cmd, dashes >= 0)
}

// asksForJSON is known before the flags are parsed, so that their errors are JSON too.
func asksForJSON(arg string) bool {
	name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	on, _ := strconv.ParseBool(value) // urfave/cli reports a bad value
	return isFlag(arg) && name == "json" && (on || !hasValue)
}

// commandIndex finds the command's name, which shared flags may come before.
func commandIndex(args []string) int {
	for i := 0; i < len(args); i++ {
		if !isFlag(args[i]) {
			return i
		}
		if flag := findFlag(sharedFlags(), strings.TrimLeft(args[i], "-")); flag != nil && takesValue(flag) {
			i++
		}
	}
	return -1
}

func commandNamed(name string) (command, error) {
	var names []string
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd, nil
		}
		names = append(names, cmd.name)
	}
	return command{}, diag.Errorf(diag.Pos{}, "unknown command %q", name).WithHint(diag.Suggest(name, names))
}

// split sorts args into flags and arguments. Without keep, flags are only checked.
func (l *line) split(cmd command, args []string, keep bool) error {
	known := append(cmd.allFlags(), cli.HelpFlag)
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !isFlag(arg) {
			l.arguments = append(l.arguments, arg)
			continue
		}
		if count, ok := strings.CutPrefix(arg, "-j"); ok && count != "" && strings.Trim(count, "0123456789") == "" {
			arg = "--jobs=" + count
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		flag := findFlag(known, name)
		if flag == nil {
			return unknownFlag(cmd, arg, known)
		}
		if takesValue(flag) && !hasValue {
			if i++; i == len(args) {
				return usageError(cmd, "%s needs a value", arg)
			}
			arg += "=" + args[i]
		}
		if written, value, _ := strings.Cut(arg, "="); takesValue(flag) && value == "" {
			return usageError(cmd, "%s needs a value", written)
		}
		// Under one name throughout, since urfave/cli refuses two forms of a flag.
		if _, value, hasValue := strings.Cut(arg, "="); keep && hasValue {
			l.flags = append(l.flags, "--"+flag.Names()[0]+"="+value)
		} else if keep {
			l.flags = append(l.flags, "--"+flag.Names()[0])
		}
	}
	return nil
}

func unknownFlag(cmd command, arg string, known []cli.Flag) error {
	name, _, _ := strings.Cut(arg, "=")
	fault := usageError(cmd, "unknown flag %s", name)
	if hint := diag.DidYouMean(name, flagNames(known)); hint != "" {
		fault.Hint = hint
	} else if _, err := os.Stat(arg); err == nil {
		fault.Hint = "for the file, write ./" + arg
	}
	return fault
}

func (l *line) checkArguments(cmd command, hasDashes bool) error {
	wanted := strings.Fields(cmd.arguments)
	if at := slices.Index(wanted, "PROGRAM"); hasDashes && at >= 0 {
		if len(l.command) == 0 {
			return usageError(cmd, `a command must follow "--"`)
		}
		for _, flag := range l.flags {
			if name, _, _ := strings.Cut(flag, "="); name == "--language" || name == "--entry" {
				return usageError(cmd, "%s cannot go with a command, which is run as it is", name)
			}
		}
		if at <= len(l.arguments) {
			l.arguments = slices.Insert(l.arguments, at, "")
		}
	} else {
		l.arguments, l.command = append(l.arguments, l.command...), nil
		if slices.Contains(l.arguments, "") {
			return usageError(cmd, "an argument is empty")
		}
	}
	if n := len(l.arguments); n < len(wanted) && !strings.HasPrefix(wanted[n], "[") {
		return usageError(cmd, "%s is missing", wanted[n])
	} else if n > len(wanted) && !strings.Contains(cmd.arguments, "...") {
		return usageError(cmd, "unexpected argument %q", l.arguments[len(wanted)])
	}
	return nil
}

func usageError(cmd command, format string, args ...any) *diag.Error {
	hint := `"gavel --help" lists the commands`
	if cmd.name != "" {
		hint = "usage: " + strings.TrimSpace("gavel "+cmd.name+" "+cmd.arguments) + " (--help tells more)"
	}
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func findFlag(flags []cli.Flag, name string) cli.Flag {
	if i := slices.IndexFunc(flags, func(f cli.Flag) bool { return slices.Contains(f.Names(), name) }); i >= 0 {
		return flags[i]
	}
	return nil
}

func flagNames(flags []cli.Flag) []string {
	names := make([]string, len(flags))
	for i, flag := range flags {
		names[i] = "--" + flag.Names()[0]
	}
	return names
}

func takesValue(flag cli.Flag) bool {
	_, isSwitch := flag.(*cli.BoolFlag)
	return !isSwitch
}
