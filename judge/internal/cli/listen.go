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
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// maxRefusalsShown keeps a page that posts in a loop from filling the terminal.
const maxRefusalsShown = 20

func listenCommand() command {
	return command{
		name: "listen", summary: "create the problems that Competitive Companion sends",
		details:  "Outside a workspace, this folder becomes one. No file is ever overwritten.",
		examples: []string{"gavel listen", "gavel listen --once --port 10043"},
		flags: []cli.Flag{
			valueFlag("port", fmt.Sprintf("listen on `PORT`, not %d; 0 picks a free one", companion.DefaultPort)),
			switchFlag("once", "stop after one problem or contest"),
		},
		run: listen,
	}
}

func listen(c *call) (int, error) {
	port := companion.DefaultPort
	if err := parseFlag(c, "port", &port, wholeNumber(0, math.MaxUint16)); err != nil {
		return 0, err
	}
	root, err := spec.FindWorkspace(".")
	if err != nil {
		if root, err = os.Getwd(); err != nil {
			return 0, err
		}
	}
	listener, err := companion.Listen(port)
	if err != nil {
		return 0, err
	}
	// Also with --json, since a script must learn the port before the end.
	fmt.Fprintf(os.Stderr, "listening on localhost:%d for Competitive Companion; problems go to %s\n", listener.Port, text.Visible(root))

	var problems []companion.Problem
	refused, ok := 0, true
	err = listener.Serve(c.ctx, companion.Options{
		Root: root, Once: c.flags.Bool("once"),
		Received: func(p companion.Problem) {
			problems, ok = append(problems, p), ok && p.Status != companion.Failed
			terminal.Received(c.out, p)
		},
		Refused: func(reason error) {
			if refused++; refused <= maxRefusalsShown {
				c.warn([]diag.Finding{diag.Warningf(diag.Pos{}, "refused a request: %v", reason)})
			} else if refused == maxRefusalsShown+1 {
				c.warn([]diag.Finding{diag.Warningf(diag.Pos{}, "more requests are being refused, and are not shown")})
			}
		},
	})
	if err != nil {
		return 0, err
	}
	code := exitCodeIf(ok)
	if c.ctx.Err() != nil {
		code = exitInterrupted
	}
	return code, c.report(func() json.Document { return json.Listen(listener.Port, root, problems, refused) }, func() {})
}
