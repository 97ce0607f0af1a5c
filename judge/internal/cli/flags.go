package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func switchFlag(name, usage string, aliases ...string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Aliases: aliases, DisableDefaultText: true}
}

// valueFlag is read as text and parsed by gavel, whose messages say what was wanted.
func valueFlag(name, usage string, aliases ...string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Aliases: aliases}
}

// repeatable is a flag that may be given many times. Help writes it once.
type repeatable struct{ *cli.StringSliceFlag }

func (f repeatable) String() string {
	return valueFlag(f.Name, f.Usage+"; may be repeated").String()
}

func listFlag(name, usage string) cli.Flag {
	return repeatable{&cli.StringSliceFlag{Name: name, Usage: usage, KeepSpace: true}}
}

func sharedFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("json", "print one JSON object, errors included"),
		valueFlag("jobs", "run `N` programs at once", "j"),
		valueFlag("color", "`WHEN` to use colour: auto, always or never"),
		valueFlag("sandbox", "isolation `MODE`: auto, strict or off"),
		switchFlag("no-cache", "build and compute everything afresh"),
	}
}

func (cmd command) allFlags() []cli.Flag { return slices.Concat(cmd.flags, sharedFlags()) }

// choices lists the values of a flag that takes one of a few.
func choices(flag string) []string {
	switch flag {
	case "color":
		return []string{"auto", "always", "never"}
	case "sandbox":
		return []string{string(sandbox.Auto), string(sandbox.Strict), string(sandbox.Off)}
	case "checker":
		return append(compare.Modes(), "ignore_case")
	case "encoding":
		return text.CommonEncodings()
	}
	return nil
}

func checkerFlags() []cli.Flag {
	return []cli.Flag{
		valueFlag("checker", "compare by `MODE`: tokens, lines, exact, ignore_case..."),
		valueFlag("tolerance", "accept numbers within `E`, absolute or relative"),
	}
}

func encodingFlag() cli.Flag {
	return valueFlag("encoding", "how text that is not Unicode was saved: a `NAME` such as windows-1251")
}

// judgingFlags are those of every command that judges a PROGRAM.
func judgingFlags() []cli.Flag {
	return slices.Concat([]cli.Flag{
		valueFlag("time", "the time `LIMIT`, such as 2s or 500ms"),
		valueFlag("memory", "the memory `LIMIT`, such as 256MiB"),
	}, checkerFlags(), []cli.Flag{
		valueFlag("reference", "take answers from this `PROGRAM`"),
		valueFlag("language", "the program's `LANGUAGE`, if not its extension's"),
		valueFlag("entry", "the `NAME` of the main file or class, among several"),
		encodingFlag(),
	})
}

// parseFlag sets *value from a flag, if that was given.
func parseFlag[T any](c *call, name string, value *T, parse func(string) (T, error)) error {
	if !c.flags.IsSet(name) {
		return nil
	}
	parsed, err := parse(c.flags.String(name))
	if err != nil {
		return flagError(name, err)
	}
	*value = parsed
	return nil
}

func flagError(name string, err error) error {
	finding := diag.Findings(err)[0]
	return diag.Errorf(diag.Pos{}, "--%s: %s", name, finding.Message).WithHint(finding.Hint)
}

// given writes again those of the named flags that were set.
func (c *call) given(names ...string) []string {
	var words []string
	for _, name := range names {
		if c.flags.IsSet(name) {
			words = append(words, "--"+name, c.flags.String(name))
		}
	}
	return words
}

func wholeNumber(least, most int) func(string) (int, error) {
	return func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("%q is not a whole number from %d to %d", s, least, most)
		}
		return n, nil
	}
}

func oneOf[T ~string](known []string) func(string) (T, error) {
	return func(s string) (T, error) {
		if !slices.Contains(known, s) {
			return "", diag.Errorf(diag.Pos{}, "unknown value %q", s).WithHint(diag.Suggest(s, known))
		}
		return T(s), nil
	}
}

// source is the PROGRAM argument, which is always the second.
func (c *call) source() program.Source {
	encoding, _ := text.ParseEncoding(c.flags.String("encoding")) // The method problem has reported a bad name.
	return program.Source{
		Path: c.line.arguments[1], Command: c.line.command,
		Language: c.flags.String("language"), Entry: c.flags.String("entry"), Encoding: encoding,
	}
}

// again writes a command for the same PROBLEM and PROGRAM, under the same conditions.
func (c *call) again(name string, flags ...string) string {
	words := []string{"gavel", name, c.line.arguments[0]}
	if len(c.line.command) == 0 {
		words = append(words, c.line.arguments[1])
	}
	for _, flag := range judgingFlags() {
		words = append(words, c.given(flag.Names()[0])...)
	}
	if words = append(words, flags...); len(c.line.command) > 0 {
		words = append(append(words, "--"), c.line.command...)
	}
	return terminal.CommandLine(words...)
}
