package cli

import (
	"fmt"
	"math"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/companion"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxRefusalsShown keeps a page that posts in a loop from filling the terminal.
const maxRefusalsShown = 20

func listenCommand() command {
	return command{
		name:    "listen",
		summary: "create the problems that Competitive Companion sends",
		details: `Outside a workspace, this folder becomes one. No file is ever overwritten.

Each problem also gets a source, if there is a template.EXT in the workspace or
in ~/.config/gavel. Its {{name}}, {{url}}, {{contest}}, {{id}}, {{time_limit}},
{{memory_limit}} and {{class}} are filled in.`,
		examples: []string{"gavel listen", "gavel listen --template ~/cp/base.cpp", "gavel listen --once --port 10043"},
		flags: []cli.Flag{
			valueFlag("port", fmt.Sprintf("listen on `PORT`, not %d; 0 picks a free one", companion.DefaultPort)),
			switchFlag("once", "stop after one problem or contest"),
			valueFlag("template", "make each problem's source from this `FILE`"),
			switchFlag("no-template", "make no sources"),
		},
		run: listen,
	}
}

func listen(c *call) (int, error) {
	port := companion.DefaultPort
	err := parseFlag(c.flags, "port", &port, wholeNumber(0, math.MaxUint16))
	if err != nil {
		return 0, err
	}
	root, err := spec.FindWorkspace(".")
	if err != nil {
		root, err = os.Getwd()
	}
	if err != nil {
		return 0, err
	}
	store.UndoUnfinished(root)
	err = store.CheckFolderWritable(root)
	if err != nil {
		return 0, err
	}
	template, err := chooseTemplate(c, root)
	if err != nil {
		return 0, err
	}
	listener, err := companion.Listen(port)
	if err != nil {
		return 0, err
	}
	// This is printed with --json too, because a script must learn the port before the command ends.
	fmt.Fprintf(os.Stderr, "listening on localhost:%d for Competitive Companion; problems go to %s\n",
		listener.Port, text.Visible(root))
	if template != nil {
		c.err.Line("sources are made from " + diag.Path(template.Path))
		c.warn(template.Warnings()...)
	}

	var problems []companion.Problem
	refused := 0
	code := exitOK
	err = listener.Serve(c.ctx, companion.Options{
		Root:      root,
		Once:      c.flags.Bool("once"),
		Template:  template,
		SourceDir: sourceFolder(root),
		Received: func(p companion.Problem) {
			problems = append(problems, p)
			if p.Status == companion.Failed {
				code = exitFailed
			}
			terminal.Received(c.out, p, commandToRun(p))
		},
		Refused: func(reason error) {
			refused++
			if refused <= maxRefusalsShown {
				c.warn(diag.Warningf(diag.Pos{}, "refused a request: %v", reason))
			} else if refused == maxRefusalsShown+1 {
				c.warn(diag.Warningf(diag.Pos{}, "more requests are being refused, and are not shown"))
			}
		},
	})
	if err != nil {
		return 0, err
	}
	if c.ctx.Err() != nil {
		code = exitInterrupted
	}
	// A person has seen each problem arrive, so only a script needs a report.
	return code, c.report(json.Listen(listener.Port, root, problems, refused), func() {})
}
