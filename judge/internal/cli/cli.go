// Package cli is gavel's command line. Each command has a file: flags in, a
// workflow called, a report out.
package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
)

const appSummary = "judge solutions to programming problems"

// The exit codes.
const (
	exitOK          = 0
	exitFailed      = 1 // the thing judged failed
	exitUsage       = 2 // bad usage or a bad spec
	exitJudgeError  = 3
	exitInterrupted = 130
)

// command is one of gavel's commands.
type command struct {
	name, summary string
	// arguments is the usage line. "[X]" is optional, "X..." repeats, and a
	// PROGRAM may be replaced by a command after "--".
	arguments string
	details   string
	examples  []string
	flags     []cli.Flag
	run       func(*call) (exitCode int, err error)
}

func commands() []command {
	return []command{
		runCommand(), diffCommand(), stressCommand(), shrinkCommand(),
		validateCommand(), addCommand(), genCommand(), verifyCommand(), hardenCommand(),
		importCommand(), exportCommand(), listenCommand(), gradeCommand(), workerCommand(),
		listCommand(), initCommand(), newCommand(), doctorCommand(), completionCommand(), manCommand(),
	}
}

// Main runs the command line args, without the program's name, and returns the exit code.
func Main(args []string) int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	// A second signal ends gavel at once; the supervisors clean up by themselves.
	context.AfterFunc(ctx, stop)
	// A reader that leaves, as head does, must not cut the clean-up short.
	signal.Ignore(syscall.SIGPIPE)

	if len(args) > 0 && args[0] == completeCommand {
		complete(os.Stdout, args[1:])
		return exitOK
	}
	line, err := parseLine(args)
	c := newCall(ctx, line)
	defer c.close()
	code := exitUsage
	if err == nil {
		code, err = c.dispatch()
	}
	if err != nil {
		return c.fail(err)
	}
	return code
}

func (c *call) dispatch() (code int, err error) {
	var help strings.Builder
	app := &cli.App{
		Name: "gavel", Usage: appSummary, Version: version(),
		Writer: &help, HideHelpCommand: true, CustomAppHelpTemplate: appHelp,
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, cmd := range commands() {
		app.Commands = append(app.Commands, &cli.Command{
			Name: cmd.name, Usage: cmd.summary, ArgsUsage: cmd.arguments, Description: cmd.description(),
			Flags: cmd.allFlags(), HideHelpCommand: true, CustomHelpTemplate: commandHelp,
			OnUsageError: func(_ *cli.Context, err error, _ bool) error { return usageError(cmd, "%v", err) },
			Action: func(flags *cli.Context) (err error) {
				c.flags = flags
				if err = c.checkShared(); err == nil {
					code, err = cmd.run(c)
				}
				return err
			},
		})
	}
	app.DisableSliceFlagSeparator = true
	if err = app.RunContext(c.ctx, append([]string{"gavel"}, c.line.flags...)); err == nil && help.Len() > 0 {
		err = c.printText(help.String())
	}
	return code, err
}

// fail reports an error, and returns its exit code.
func (c *call) fail(err error) int {
	code := exitJudgeError
	if _, usersFault := errors.AsType[*diag.Error](err); usersFault {
		code = exitUsage
	}
	if c.ctx.Err() != nil {
		code, err = exitInterrupted, errors.New("interrupted")
	}
	c.status.Close()
	if c.line.json {
		_ = json.Write(os.Stdout, json.Error(err)) // the exit code still tells
		return code
	}
	terminal.Findings(c.err, diag.Findings(err))
	if fault, ok := errors.AsType[*engine.Fault](err); ok {
		terminal.Detail(c.err, explain.Explainer{}.Fault(fault), fault.Log)
	}
	return code
}

func exitCodeOf(verdict problem.Verdict) int {
	switch verdict {
	case problem.Accepted:
		return exitOK
	case problem.JudgeError:
		return exitJudgeError
	default:
		return exitFailed
	}
}

func exitCodeIf(ok bool) int {
	if ok {
		return exitOK
	}
	return exitFailed
}

// releaseVersion is set by the linker, in .ci/release, and never changes.
var releaseVersion string

// version is the release's, or else what the go tool recorded of the module: a tag, or a commit.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
