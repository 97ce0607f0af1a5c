package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

func debugFlag() cli.Flag {
	return switchFlag("debug", "build with warnings, sanitizers and -DLOCAL, under looser limits")
}

// findTheLine is what comes before a suggested command with --debug.
const findTheLine = "find the line: "

// debugWouldTellMore reports whether a result is a crash that --debug could explain.
func (c *call) debugWouldTellMore(built *program.Program, result engine.Result) bool {
	return result.Verdict == problem.RuntimeError && built.Language != nil && c.flags.IsSet("debug") && !c.flags.Bool("debug")
}

// debugSuggestions has the command that repeats a run's first failure with --debug, if that would tell more.
func (c *call) debugSuggestions(report *engine.Report) []string {
	failure := report.FirstFailure()
	if failure == nil || !c.debugWouldTellMore(report.Program, *failure) {
		return nil
	}
	return []string{findTheLine + c.suggestCommand("run", "--case", failure.Name, "--debug")}
}

// suggestDebugReplay prints the command that replays an example with --debug, if that would tell more.
func (c *call) suggestDebugReplay(built *program.Program, example *stress.Example, replay string) {
	if c.debugWouldTellMore(built, example.Result) {
		c.out.Suggestion(findTheLine + replay + " --debug")
	}
}
