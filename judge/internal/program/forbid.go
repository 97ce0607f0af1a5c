package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/forbid"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// usesForbidden starts the Reason of a program that compiles, and uses a name that the problem forbids.
const usesForbidden = "it uses what the problem forbids: "

// IsForbiddenUse reports whether the source compiles, and breaks Rules.Forbidden. A nil failure does not.
func (f *Failure) IsForbiddenUse() bool {
	return f != nil && strings.HasPrefix(f.Reason, usesForbidden)
}

// CanForbid reports whether a build in the language checks Rules.Forbidden. A nil language does not.
func (l *Language) CanForbid() bool {
	return l != nil && (l.isCFamily() || l.prepare == javaClasses || l.hasExtension(".py") && l.ID != "python2")
}

const maxCheckTime = 15 * time.Minute

// forbidCheck is the last step of a build whose rules forbid something.
type forbidCheck struct {
	*buildJob
	names []string
	// scratch is a folder within the job's, for the files that the tools read and write.
	scratch string
	// root is the job's folder. It follows no link out of that, since a build may have left one.
	root *os.Root
}

// checkForbidden returns a *Failure if the program that the job has built uses a forbidden name.
// If that cannot be found out, the error is no *Failure, so that the program is neither refused nor let through.
func (j *buildJob) checkForbidden(ctx context.Context) error {
	language := j.bundle.Language
	if len(j.bundle.Rules.Forbidden) == 0 || !language.CanForbid() {
		return nil
	}
	scratch, err := os.MkdirTemp(j.dir, ".forbid")
	if err != nil {
		return err
	}
	defer store.RemoveAll(scratch)
	root, err := os.OpenRoot(j.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // A root holds nothing that is yet to be written.
	job := *j                           // What the tools print must stay out of the build's log.
	c := forbidCheck{buildJob: &job, names: j.bundle.Rules.Forbidden, scratch: scratch, root: root}
	find := c.findInPython
	if language.isCFamily() {
		find = c.findInC
	} else if language.isJVM() {
		find = c.findInJava
	}
	// Each tool has the limits of a build, but a program may have many sources.
	timed, cancel := context.WithTimeout(ctx, maxCheckTime)
	defer cancel()
	uses, err := find(timed)
	if err != nil && ctx.Err() == nil && timed.Err() != nil {
		err = errors.New("it takes more than " + units.Duration(maxCheckTime))
	}
	if failure, failed := errors.AsType[*Failure](err); failed {
		// The log may quote the teacher's files, so only the line that says what is wrong is kept.
		err = errors.New(firstError(failure))
	}
	if err != nil {
		return fmt.Errorf(`cannot check the program against "forbid": %w`, err)
	}
	if len(uses) == 0 {
		return nil
	}
	return j.bundle.forbiddenFailure(forbid.Sorted(uses))
}

// forbiddenFailure names the first use of each name in its reason, and quotes the uses in its log.
func (b *Bundle) forbiddenFailure(uses []forbid.Use) *Failure {
	const mostNamed, mostQuoted = 5, 50
	byName := lists.GroupBy(uses, func(use forbid.Use) string { return use.What })
	named := lists.Map(byName, func(same []forbid.Use) string { return same[0].What + " at " + same[0].Place() })
	sources := map[string][]byte{}
	for _, file := range b.Files {
		sources[file.Name] = file.Data
	}
	var log strings.Builder
	for _, use := range uses[:min(len(uses), mostQuoted)] {
		fmt.Fprintf(&log, "%s: error: %s is forbidden\n", use.Place(), use.What)
		line, _ := quotedLine(sources[use.File], use.Line)
		if line != "" {
			fmt.Fprintf(&log, "    %s\n", line)
		}
	}
	if len(uses) > mostQuoted {
		log.WriteString(restLeftOut)
	}
	return &Failure{Reason: usesForbidden + text.ListSome(named, mostNamed), Log: log.String()}
}

// save writes a file in the scratch folder, and returns its path.
func (c forbidCheck) save(name string, data []byte) (string, error) {
	path := filepath.Join(c.scratch, name)
	return path, c.replace(path, data)
}

// replace writes a file within the job's folder.
func (c forbidCheck) replace(path string, data []byte) error {
	name := c.nameOf(path)
	if err := c.root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := c.root.RemoveAll(name); err != nil {
		return err
	}
	return c.root.WriteFile(name, data, 0o644)
}

// read returns a plain file within the job's folder, which may be as large as a bundle.
func (c forbidCheck) read(path string) (string, error) {
	info, err := c.root.Lstat(c.nameOf(path))
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > int64(maxBundleSize) {
		return "", fmt.Errorf("%s is no plain file of at most %s", filepath.Base(path), maxBundleSize)
	}
	data, err := c.root.ReadFile(c.nameOf(path))
	return string(data), err
}

// nameOf makes a path relative to the job's folder.
func (c forbidCheck) nameOf(path string) string { return strings.TrimPrefix(path, c.dir+"/") }
