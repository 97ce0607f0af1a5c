package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/classroom"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// programsAgainst returns the programs in each folder or zip that --against names, read with --roster and --encoding.
// It opens the engine, and must be the first to do so, because it chooses the sandbox and what that hides.
// cleanUp is never nil, and removes the zips that were unpacked.
func (c *call) programsAgainst(p *problem.Problem) (programs []harden.Program, findings []diag.Finding, cleanUp func(), err error) {
	cleanUp = func() {}
	paths := c.flags.StringSlice("against")
	options, err := c.workOptions(p)
	if err != nil || len(paths) == 0 {
		return nil, nil, cleanUp, err
	}
	if err := c.guardAgainst(paths); err != nil {
		return nil, nil, cleanUp, err
	}
	e, err := c.openEngine()
	if err != nil {
		return nil, nil, cleanUp, err
	}
	options.Languages = e.Programs.Languages
	options.Scratch, err = e.Cache.Scratch()
	if err != nil {
		return nil, nil, cleanUp, err
	}
	cleanUp = func() { store.RemoveAll(options.Scratch) }

	findings = slices.Concat(options.Roster.Warnings(), c.weakSandboxWarnings())
	var errs []error
	for _, path := range paths {
		options.Submissions = path
		list := programList{options: options, private: p.Private(), namesPath: len(paths) > 1}
		errs = append(errs, list.read(c.ctx))
		programs = append(programs, list.programs...)
		findings = append(findings, list.findings...)
	}
	return programs, findings, cleanUp, errors.Join(errs...)
}

// workOptions returns what the flags say about how to read a class.
func (c *call) workOptions(p *problem.Problem) (classroom.WorkOptions, error) {
	options := classroom.WorkOptions{Problem: p}
	err := parseFlag(c.flags, "encoding", &options.Encoding, text.ParseEncoding)
	if err != nil || !c.flags.IsSet("roster") {
		return options, err
	}
	if !c.flags.IsSet("against") {
		return options, diag.Errorf(diag.Pos{}, "--roster names the students, but there are no submissions").
			WithHint("add --against SUBMISSIONS")
	}
	options.Roster, err = classroom.ReadRoster(c.flags.String("roster"), options.Encoding)
	return options, err
}

// guardAgainst hides the paths from every program. If they plainly hold a class, it also makes the strict sandbox the
// default, as "gavel grade" does. A folder may hold the user's own programs, which run on any host.
func (c *call) guardAgainst(paths []string) error {
	if c.flags.IsSet("roster") || slices.ContainsFunc(paths, isZipFile) {
		c.preferStrictSandbox()
	}
	var errs []error
	for _, path := range paths {
		target, err := filepath.EvalSymlinks(path)
		if err == nil {
			target, err = filepath.Abs(target)
		}
		if err != nil {
			errs = append(errs, diag.FileError(path, err))
			continue
		}
		c.engineOptions.Secrets = append(c.engineOptions.Secrets, target)
	}
	return errors.Join(errs...)
}

// weakSandboxWarnings warns if other people's programs would not be contained, unless the user chose the sandbox.
func (c *call) weakSandboxWarnings() []diag.Finding {
	uncontained := c.engine.Sandbox.Enforced().Uncontained()
	if len(uncontained) == 0 || c.flags.IsSet("sandbox") {
		return nil
	}
	const message = "the programs of --against run in a sandbox that cannot contain: %s"
	warning := diag.Warningf(diag.Pos{}, message, strings.Join(uncontained, ", "))
	warning.Hint = `for code that you do not trust, add --sandbox strict; "gavel doctor" says what this host lacks`
	return []diag.Finding{warning}
}

func isZipFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(path), ".zip")
}
