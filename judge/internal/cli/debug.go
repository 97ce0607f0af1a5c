package cli

import (
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/stress"
)

func debugFlag() cli.Flag {
	return switchFlag("debug", "build with warnings, sanitizers and -DLOCAL; relax the limits")
}

// checkDebugFlag refuses --debug where the verdict or the time must be the judge's.
func (f flagValues) checkDebugFlag() error {
	return f.refuseTogether([][2]string{{"gradescope", "debug"}, {"slow", "debug"}})
}

// debugNotes says what --debug could not do for a program.
func debugNotes(built *program.Program) []diag.Finding {
	var note diag.Finding
	switch {
	case built.Language == nil:
		note = diag.Warningf(diag.Pos{}, "--debug does nothing for an executable or a command")
		note.Hint = "give gavel the source"
	case !built.Language.CanDebug():
		note = diag.Warningf(diag.Pos{}, "--debug does nothing for %s", built.Language.Name)
		note.Hint = `a language's "debug" key in ` + diag.Path(program.LanguagesFile()) + " says what it should do"
	case built.Debug != nil && built.Debug.SanitizerTrouble != "":
		note = diag.Warningf(diag.Pos{}, "--debug goes on without the sanitizers, which do not work here: %s", built.Debug.SanitizerTrouble)
		note.Hint = "install the compiler's runtimes for them: libasan and libubsan for GCC, or compiler-rt for clang"
	default:
		return nil
	}
	return []diag.Finding{note}
}

// printDebugBuild prints what there is to say of a build under --debug. It also has the printer show more of what
// the program writes to standard error, since that is where its own debugging output goes.
func (c *call) printDebugBuild(built *program.Program) {
	if built == nil || !c.flags.Bool("debug") {
		return
	}
	c.warn(debugNotes(built)...)
	if built.Debug == nil {
		return
	}
	const logLines = 40
	c.out.ShowLogLines(logLines)
	if c.flags.Bool("verbose") {
		c.out.ShowLogLines(math.MaxInt32)
	}
}

// printCompilerWarnings prints a program's warnings if they are likely to be wanted: when the user asks for more, and
// when the problem says how to build, as a course does.
func (c *call) printCompilerWarnings(built *program.Program) {
	if built == nil || built.Bundle == nil {
		return
	}
	rules := built.Bundle.Rules
	if built.Debug != nil || c.flags.Bool("verbose") || rules.ReplacesFlags || rules.Make != nil {
		terminal.CompilerWarnings(c.out, built)
	}
}

// withDebugBuild adds to a command's document what there is to say of its build under --debug.
func (c *call) withDebugBuild(document json.Document) json.Document {
	if c.built == nil || !c.flags.Bool("debug") {
		return document
	}
	return json.Merged(document, json.Debug(c.built, debugNotes(c.built)))
}

// findTheCause comes before a suggested command with --debug.
const findTheCause = "find the cause: "

// debugWouldTellMore reports whether a result is a crash of which --debug may tell more. Sanitizers can find an
// earlier fault even if the line is known. Other debug builds can add only the line.
func (c *call) debugWouldTellMore(built *program.Program, result engine.Result) bool {
	if result.Verdict != problem.RuntimeError || !built.Language.CanDebug() || c.flags.Bool("debug") {
		return false
	}
	if built.Language.HasSanitizers() {
		return result.Memcheck.Fault == "" // The memory check has named the cause already.
	}
	if result.Detail == nil {
		return false
	}
	if crash := result.Detail.Crash; crash != nil {
		return len(crash.Stack) == 0
	}
	return strings.Contains(result.Message, "killed by ")
}

// debugSuggestions has the command that repeats a run's first failure with --debug, if that would tell more.
func (c *call) debugSuggestions(report *engine.Report) []string {
	failure := report.FirstFailure()
	if failure == nil || !c.debugWouldTellMore(report.Program, *failure) {
		return nil
	}
	return []string{findTheCause + c.suggestCommand("run", "--case", failure.Name, "--debug")}
}

// suggestDebugReplay prints the command that replays an example with --debug, if that would tell more.
func (c *call) suggestDebugReplay(built *program.Program, example *stress.Example, replay string) {
	if c.debugWouldTellMore(built, example.Result) && !c.flags.Bool("slow") {
		c.out.Suggestion(findTheCause + replay + " --debug")
	}
}
