package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/cluster"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func workerCommand() command {
	return command{
		name:    "worker",
		summary: "judge for the grade and verify of other machines",
		details: `It runs under --sandbox strict until it is stopped, and then finishes its jobs or
hands them back. NATS_USER and NATS_PASSWORD, or NATS_TOKEN, keep secrets out of the URL.`,
		examples: []string{"gavel worker --nats nats://judge.example:4222", "gavel worker --nats tls://judge.example --creds gavel.creds -j 8"},
		flags: append(serverFlags(),
			valueFlag("name", "the `NAME` that its results carry (default: the host's, and the process id)"),
			valueFlag("languages", "take only this `LIST`, such as c,cpp (default: all that are installed)"),
			valueFlag("grace", "when stopped, let jobs go on for this `TIME` (default: 500ms)")),
		run: runWorker,
	}
}

func runWorker(c *call) (int, error) {
	options, err := workerOptions(c.flags)
	if err != nil {
		return 0, err
	}
	c.preferStrictSandbox()
	c.engineOptions.Secrets = options.SecretFiles()
	e, err := c.openEngine()
	if err != nil {
		return 0, err
	}
	options.Toolchains, err = workerToolchains(c, e)
	if err != nil {
		return 0, err
	}
	c.warn(e.Warnings...)
	c.setDisplay(terminal.WorkerLog{Printer: c.out})
	// After a signal, the worker is not abandoned until it has had the time to finish its jobs or hand them back.
	const handBackTime = 2 * time.Second
	graceful, cancel := interrupt.WithGrace(c.ctx, options.Grace+handBackTime)
	defer cancel()
	endHold := c.hold.begin()
	context.AfterFunc(graceful, endHold)
	jobs, err := cluster.Work(c.ctx, e, options)
	if err != nil {
		return 0, err
	}
	return exitOK, c.report(json.Worker(options.Name, jobs), func() {
		e.Emit(engine.Notice{Text: "stopped after " + text.Count(jobs, "job")})
	})
}

func workerOptions(flags flagValues) (cluster.WorkerOptions, error) {
	host, _ := os.Hostname() // Without it, the process id is still a name.
	options := cluster.WorkerOptions{
		Server: flags.server(),
		Name:   cmp.Or(flags.String("name"), fmt.Sprintf("%s-%d", host, os.Getpid())),
		Grace:  500 * time.Millisecond,
	}
	options.URL = cmp.Or(options.URL, os.Getenv("NATS_URL"))
	if options.URL == "" {
		return options, diag.Errorf(diag.Pos{}, "--nats is missing").WithHint("usage: gavel worker --nats URL")
	}
	err := parseFlag(flags, "grace", &options.Grace, units.ParseDuration)
	return options, err
}

// workerToolchains describes the toolchain of each language that the worker takes, by the language's
// id. A language that does not work is left out, unless --languages asks for it.
func workerToolchains(c *call, e *engine.Engine) (map[string]string, error) {
	wanted := e.Programs.Languages
	if c.flags.IsSet("languages") {
		wanted = nil
		for name := range strings.SplitSeq(c.flags.String("languages"), ",") {
			language, err := e.Programs.Languages.Named(strings.TrimSpace(name))
			if err != nil {
				return nil, flagError("languages", err)
			}
			wanted = append(wanted, language)
		}
	}
	toolchains := map[string]string{}
	defer c.status.Set("")
	for _, language := range wanted {
		c.showStage("looking for " + language.Name)
		toolchain, err := e.Programs.Toolchain(c.ctx, language)
		if err == nil {
			libraries := strings.Join(e.Programs.LibraryPaths(language), ":")
			toolchains[language.ID] = fmt.Sprint(toolchain.Version, e.Sandbox.Enforced().Layers.Names()) + libraries
		} else if c.flags.IsSet("languages") || c.ctx.Err() != nil {
			return nil, err
		}
	}
	if len(toolchains) == 0 {
		return nil, errors.New(`no language is installed; "gavel doctor" lists them`)
	}
	// A job that is built by make asks for that as it does for a language.
	gnuMake, err := e.Programs.Toolchain(c.ctx, program.MakeLanguage())
	if err == nil {
		toolchains[program.MakeLanguage().ID] = gnuMake.Version
	}
	return toolchains, nil
}
