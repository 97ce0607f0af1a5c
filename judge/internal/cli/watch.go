package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Polling sees a save however an editor makes it, on any file system.
const watchInterval = 150 * time.Millisecond

// watch judges again after each change, until it is interrupted.
func (c *call) watch() (int, error) {
	if c.line.json {
		return 0, diag.Errorf(diag.Pos{}, "--watch cannot go with --json, which prints exactly one object")
	}
	var paths []string
	for first := true; ; first = false {
		found, err := c.watchedPaths()
		if err != nil && first {
			return 0, err
		} else if err == nil {
			paths = found // while the spec is broken, the last good list serves
		}
		if isTerminal(os.Stdout) {
			fmt.Fprint(c.status.Above(os.Stdout), "\x1b[H\x1b[2J")
		}
		round, changed := context.WithCancel(c.ctx)
		stamp := store.Stamp(paths...)
		go func() {
			defer changed()
			awaitChange(round, paths, stamp)
		}()
		if _, err := c.judge(round); err != nil && round.Err() == nil {
			terminal.Findings(c.err, diag.Findings(err))
		}
		c.status.Set("")
		if round.Err() == nil {
			c.out.Line("")
			c.out.Line("watching for changes; Ctrl-C stops")
		}
		<-round.Done()
		if c.ctx.Err() != nil {
			c.out.Line("") // the terminal has echoed ^C where the prompt would go
			return exitInterrupted, nil
		}
	}
}

func (c *call) watchedPaths() ([]string, error) {
	p, err := c.problem()
	if err != nil {
		return nil, err
	}
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	source := c.source()
	bundle, err := e.NewBuilder(p).Read(source)
	if err != nil {
		return nil, err
	}
	paths := append(append(p.Sources(), source.Path), source.Command...)
	if bundle != nil {
		for _, file := range bundle.Files {
			paths = append(paths, file.Origin)
		}
	}
	return paths, nil
}

// awaitChange returns once the files have changed and then stayed as they are for a moment.
func awaitChange(ctx context.Context, paths []string, start store.Digest) {
	for last, pause := start, watchInterval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		began := time.Now()
		now := store.Stamp(paths...)
		if now != start && now == last {
			return
		}
		// Looking at many cases must not compete with judging them.
		last, pause = now, max(watchInterval, 10*time.Since(began))
	}
}
