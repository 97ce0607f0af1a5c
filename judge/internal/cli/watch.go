package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// watchInterval is the least time between two looks at the files. They are polled, because that
// sees a save however an editor makes it, and on any file system.
const watchInterval = 150 * time.Millisecond

const clearScreen = "\x1b[H\x1b[2J"

// watch is "run --watch". It judges again after each change, until it is interrupted.
func watch(c *call) (int, error) {
	if c.asJSON {
		return 0, diag.Errorf(diag.Pos{}, "--watch cannot go with --json, which prints exactly one object")
	}
	if c.flags.IsSet("input") && isStream(c.flags.String("input")) {
		return 0, diag.Errorf(diag.Pos{}, "--watch needs an --input that it can read again").WithHint("put the input in a file")
	}
	paths, err := watchedPaths(c)
	if err != nil {
		return 0, err
	}
	for {
		judgeUntilChange(c, paths)
		if c.ctx.Err() != nil {
			c.out.Line("") // The terminal has echoed ^C where the prompt would go.
			return exitInterrupted, nil
		}
		// While the spec is broken, the last good list of paths is kept.
		current, err := watchedPaths(c)
		if err == nil {
			paths = current
		}
	}
}

// judgeUntilChange judges once, and returns when a file changes. A change also stops the judging.
func judgeUntilChange(c *call, paths []string) {
	if isTerminal(os.Stdout) {
		fmt.Fprint(c.status.Above(os.Stdout), clearScreen)
	}
	unchanged, cancel := context.WithCancel(c.ctx)
	stamp := store.Stamp(paths...)
	go func() {
		defer cancel()
		awaitChange(unchanged, paths, stamp)
	}()

	_, err := judgeOnce(unchanged, c)
	c.status.Set("")
	if unchanged.Err() != nil {
		return
	}
	if err != nil {
		terminal.Findings(c.err, diag.Findings(err))
	}
	c.out.Line("")
	c.out.Line("watching for changes; Ctrl-C stops")
	<-unchanged.Done()
}

// watchedPaths lists the files of the problem and of the program, and that of --input.
func watchedPaths(c *call) ([]string, error) {
	p, err := c.loadProblem()
	if err != nil {
		return nil, err
	}
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	source := c.programSource()
	bundle, err := e.NewBuilder(p).Read(source)
	if err != nil {
		return nil, err
	}
	paths := slices.Concat(p.Sources(), []string{source.Path}, source.Command)
	if c.flags.IsSet("input") {
		paths = append(paths, c.flags.String("input"))
	}
	if bundle != nil {
		for _, file := range bundle.Files {
			paths = append(paths, file.Origin)
		}
	}
	return paths, nil
}

// awaitChange returns once the files have changed and then stayed as they are for a moment.
func awaitChange(ctx context.Context, paths []string, original store.Digest) {
	previous := original
	pause := watchInterval
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		began := time.Now()
		current := store.Stamp(paths...)
		if current != original && current == previous {
			return
		}
		previous = current
		// Looking at many cases is slow, and must leave most of the time to judging them.
		pause = max(watchInterval, 10*time.Since(began))
	}
}
