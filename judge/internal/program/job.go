package program

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// buildWork describes a build. The cache keeps the result under its key, and a
// buildJob works from it alone, so nothing that shapes a build is missing from the key.
type buildWork struct {
	bundle    *Bundle // with the names that the compiler needs
	toolchain *Toolchain
	libraries libraries
	values    values
	env       template
	// isContained keeps a build that could read the host's files apart from one that could not.
	isContained bool
}

// shown lists what the build sees besides the system and its own folder.
func (w buildWork) shown() []string {
	return slices.Concat(w.toolchain.show, w.libraries.shownToBuild())
}

// mostLogged is how much of a failing tool's standard output is kept.
const mostLogged = 16 << 10

// buildJob runs the steps of a buildWork in one folder.
type buildJob struct {
	buildWork
	builder    *Builder
	dir        string
	show, hide []string
	started    time.Time
	// inherited are the dependencies of what was built beforehand for this build.
	inherited []dependency
	// log is what the steps that succeeded wrote to standard error.
	log string
	// made is the program that a Makefile has made, relative to dir, and calls are its calls of compilers.
	made  string
	calls []compilerCall
}

func (b *Builder) newJob(work buildWork, dir string, hide []string) *buildJob {
	job := &buildJob{buildWork: work, builder: b, dir: dir, show: work.shown(), hide: hide, started: time.Now()}
	job.values = work.values.withMemory(b.Limits.Memory, b.Limits.Memory, b.Limits.Memory)
	job.values.set("dir", dir)
	return job
}

func (j *buildJob) addFlags(flags ...string) {
	j.values["flags"] = slices.Concat(j.values["flags"], flags)
}

// build fills the job's folder. A source that does not compile is a *Failure. The
// Builder does not cache that, so that installing a missing library is enough to mend it.
func (j *buildJob) build(ctx context.Context) error {
	for _, file := range j.bundle.Files {
		if strings.HasPrefix(file.Name, dependenciesFile) {
			continue // It would pass for the compiler's report.
		}
		if err := store.Bytes(file.Data).Save(filepath.Join(j.dir, file.Name)); err != nil {
			return err
		}
	}
	if j.bundle.Language.ID == Scripts {
		// The scripts run each other, so they must be executable before the build.
		if err := normalizeFolder(j.dir); err != nil {
			return err
		}
	}
	run := j.runSteps
	switch {
	case j.bundle.Rules.Make != nil:
		run = j.runMake
	case j.bundle.Language.prepare == rustEditions:
		run = j.runUnderSomeEdition
	case j.bundle.Language.isCPP():
		run = j.runWithIntegerTypes
	}
	if j.bundle.Language.isForDebugging && j.bundle.Language.isCPP() {
		if err := j.useShortRangeChecks(ctx); err != nil {
			return err
		}
	}
	if err := run(ctx); err != nil {
		return err
	}
	if err := j.checkForbidden(ctx); err != nil {
		return err
	}
	return j.finish()
}

func (j *buildJob) runSteps(ctx context.Context) error {
	steps, err := j.prepare(ctx)
	if err != nil {
		return err
	}
	j.log = ""
	for _, args := range steps {
		if _, err := j.run(ctx, args); err != nil {
			return err
		}
	}
	return nil
}

// finish makes the job's folder fit for the cache.
func (j *buildJob) finish() error {
	if err := normalizeFolder(j.dir); err != nil {
		return err
	}
	// Only gavel may write this file, and a build may have run the program's own scripts.
	if err := os.RemoveAll(filepath.Join(j.dir, dependenciesFile)); err != nil {
		return err
	}
	if err := j.saveRecord(); err != nil {
		return err
	}
	if j.bundle.runsOwnCommands() {
		return nil
	}
	return j.saveDependencies()
}

// prepare does the language's preparation, and returns the commands that are left to run.
func (j *buildJob) prepare(ctx context.Context) ([][]string, error) {
	language := j.bundle.Language
	isProject := j.bundle.isProject()
	var steps [][]string
	var err error
	switch {
	case language.prepare == precompiledHeader:
		err = j.usePrecompiledHeader(ctx)
	case language.prepare == goLibrary && isProject:
		steps, err = j.planGoModule(ctx)
	case language.prepare == goLibrary:
		err = errors.Join(j.useGoLibrary(ctx, nil), j.useEmbeddedFiles())
	case language.prepare == nodeModules:
		err = j.checkJavaScript(ctx)
	}
	if err != nil {
		return nil, err
	}
	if steps != nil {
		return steps, nil
	}
	j.addFlags(j.values["log_flags"]...) // These come last, so that the same precompiled header serves.
	templates := language.build
	if isProject {
		templates = language.project
	}
	for _, step := range templates {
		steps = append(steps, step.expand(j.values))
	}
	return steps, nil
}

// run runs one command of a build, and returns the start of its standard output.
// If the command does not succeed, the error is a *Failure or a *BrokenToolchainError.
func (j *buildJob) run(ctx context.Context, args []string) ([]byte, error) {
	const mostRead = 4 << 20
	if err := resolveFirstWord(args, j.dir); err != nil {
		return nil, err
	}
	var output store.Spool
	defer output.Close()
	limits := j.builder.Limits
	env := j.env.expand(j.values)
	if j.bundle.Language.isCFamily() && j.bundle.Rules.Make == nil {
		env = append(env, reportingEnv()...)
		args = withoutReportingOptions(args)
	}
	facts, err := j.builder.sandbox.Run(ctx, sandbox.Command{
		Process: sandbox.Process{Args: args, Env: env, Dir: j.dir, Show: j.show, Hide: j.hide, Limits: limits},
		Stdout:  &output,
	})
	if err != nil {
		return nil, err
	}
	printed, err := output.Blob().Head(mostRead)
	if err != nil {
		return nil, err
	}
	if facts.Succeeded() {
		j.log += strings.ReplaceAll(facts.Stderr, j.dir+"/", "")
		return printed, nil
	}
	log := string(printed[:min(len(printed), mostLogged)]) + facts.Stderr
	log = strings.ReplaceAll(log, j.dir+"/", "")
	cause := j.bundle.hostCause(facts, log)
	if cause != "" {
		return nil, j.toolchain.broken(j.bundle.Language, cause, log)
	}
	return nil, buildFailure(facts, limits, log)
}

// normalizeFolder leaves only plain files and folders, which anyone in the sandbox can read and run.
// A build cannot always set modes itself, and it must not leave links for gavel to follow.
func normalizeFolder(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir() && !entry.Type().IsRegular():
			return os.Remove(path)
		}
		return os.Chmod(path, 0o755)
	})
}
