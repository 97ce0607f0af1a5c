package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

func TestFlagsMayStandAnywhereBeforeTheDashes(t *testing.T) {
	for typed, want := range map[string]string{
		"run p a.c":                       `[run] ["p" "a.c"] [] false`,
		"-j 2 run --time 1s p a.c --json": `[run --jobs=2 --time=1s --json] ["p" "a.c"] [] true`,
		"run p -j4 a.c -v -memory=64":     `[run --jobs=4 --verbose --memory=64] ["p" "a.c"] [] false`,
		"run p a.c --time -1 --case n=1":  `[run --time=-1 --case=n=1] ["p" "a.c"] [] false`,
		"run p -- python3 --json -- x":    `[run] ["p" ""] [python3 --json -- x] false`,
		"diff - -- -b":                    `[diff] ["-" "-b"] [] false`,
		"help run":                        `[run --help] [] [] false`,
		"run -h":                          `[run --help] [] [] false`,
		"version":                         `[--version] [] [] false`,
		"init":                            `[init] [] [] false`,
	} {
		l, err := parseCommandLine(strings.Fields(typed))
		if got := fmt.Sprintf("%v %q %v %v", l.flags, l.arguments, l.command, l.json); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", typed, got, err, want)
		}
	}
}

func TestBadUsageIsNamed(t *testing.T) {
	for typed, want := range map[string]string{
		"rnu":                `unknown command "rnu"`,
		"--bogus":            "unknown flag --bogus",
		"run":                "PROBLEM is missing",
		"run -- true":        "PROBLEM is missing",
		"run p":              "PROGRAM is missing",
		"run p --":           `a command must follow "--"`,
		"run p a.c b.c":      `unexpected argument "b.c"`,
		"run p a.c -- true":  `unexpected argument "a.c"`,
		"run p a.c --time":   "--time needs a value",
		"run p a.c --tme=1s": "unknown flag --tme",
		"list --fail-fast":   "unknown flag --fail-fast",
	} {
		_, err := parseCommandLine(strings.Fields(typed))
		if fault, ok := errors.AsType[*diag.Error](err); !ok || fault.Message != want || fault.Hint == "" {
			t.Errorf("%s: got %v, want %s with a hint", typed, err, want)
		}
	}
}

func TestEveryExampleInTheHelpCanBeTyped(t *testing.T) {
	for _, cmd := range commands() {
		if len(cmd.examples) == 0 {
			t.Errorf("%s has no example", cmd.name)
		}
		for _, example := range cmd.examples {
			words := strings.Fields(strings.NewReplacer("<(", " ", ")", " ) ").Replace(example))
			words = words[slices.Index(words, "gavel")+1:]
			if end := slices.IndexFunc(words, func(w string) bool { return slices.Contains([]string{"|", ">", "<", "#", ")"}, w) }); end >= 0 {
				words = words[:end]
			}
			if _, err := parseCommandLine(words); err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

// The commands index their arguments without looking, so a line that passes must have them.
func FuzzCommandLine(f *testing.F) {
	for _, typed := range []string{"run p a.c -j2", "--json run p -- a b", "help help", "diff - -- -b", "-j", "run --case= -"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		l, err := parseCommandLine(strings.Split(typed, " "))
		if err != nil {
			if _, usage := errors.AsType[*diag.Error](err); !usage {
				t.Fatalf("%v is not a usage error", err)
			}
			return
		}
		if len(l.flags) == 0 || isFlag(l.flags[0]) || slices.Contains(l.flags, "--help") {
			return
		}
		cmd, err := commandNamed(l.flags[0])
		if required := len(strings.Fields(cmd.arguments)) - strings.Count(cmd.arguments, "["); err != nil || len(l.arguments) < required {
			t.Fatalf("%q is given the arguments %q", l.flags, l.arguments)
		}
	})
}
