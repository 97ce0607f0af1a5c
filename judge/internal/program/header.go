package program

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const (
	// standardHeader includes the whole C++ library, which takes most of the time of a small build.
	standardHeader = "bits/stdc++.h"
	// buildsBeforeHeader is how many builds go by before the header is precompiled,
	// which takes as long as two of them. Someone who builds little never waits for it.
	buildsBeforeHeader = 3
)

var leadingComments = text.LazyRegexp(`^(?:[ \t\n]|//.*|(?s:/\*.*?\*/))*`)

// startsWithStandardHeader reports whether a source includes bits/stdc++.h before all
// else. After a macro or a pragma the header may mean something different.
func startsWithStandardHeader(source string) bool {
	comments := leadingComments().FindString(source)
	if strings.Contains(comments, "\\\n") {
		return false // A continued line moves the end of a comment.
	}
	line, _, _ := strings.Cut(source[len(comments):], "\n")
	line = strings.Join(strings.Fields(line), "")
	return strings.HasPrefix(line, "#include<"+standardHeader+">") || strings.HasPrefix(line, `#include"`+standardHeader+`"`)
}

func (b *Bundle) canUsePrecompiledHeader() bool {
	// A sanitizer names the line of a crash. With the header precompiled, GCC 12 numbers the lines of some sources one too low.
	if b.isInstrumented() {
		return false
	}
	if b.Rules.ReplacesFlags || b.Rules.Make != nil {
		return false // The source must be taken or refused as the compiler alone would do it.
	}
	allowsHeader := func(f File) bool { return startsWithStandardHeader(string(f.Data)) }
	return b.Language.prepare == precompiledHeader && lists.All(b.linkedSources(), allowsHeader)
}

// ExpectBuilds announces bundles that are about to be built, of which some may be nil. If there
// are so many that the header would be precompiled on the way, it is precompiled for the first.
func (b *Builder) ExpectBuilds(bundles []*Bundle) {
	users := lists.Filter(bundles, func(bundle *Bundle) bool { return bundle != nil && bundle.canUsePrecompiledHeader() })
	if len(users) > buildsBeforeHeader {
		b.expectsHeaderUsers.Store(true)
	}
}

// headerWork describes the precompiling of the header.
type headerWork struct {
	toolchain *Toolchain
	libraries libraries
	flags     []string
	env       template
}

// precompile fills dir, with the sandbox and the limits of the job that wants the header.
func (w headerWork) precompile(ctx context.Context, user *buildJob, dir string) error {
	// This wrapper is what a second #include of the header finds.
	wrapper := store.Bytes([]byte("#include_next <" + standardHeader + ">\n"))
	if err := wrapper.Save(filepath.Join(dir, standardHeader)); err != nil {
		return err
	}
	work := user.buildWork
	work.bundle = &Bundle{Language: user.bundle.Language}
	work.values = w.toolchain.values
	job := user.builder.newJob(work, dir, user.hide)
	output := []string{"-x", "c++-header", "-o", standardHeader + ".gch", standardHeader}
	if _, err := job.run(ctx, slices.Concat([]string{w.toolchain.Path}, w.flags, output)); err != nil {
		return err
	}
	return job.finish()
}

// usePrecompiledHeader adds a folder with the precompiled header to the search path,
// where GCC looks for it first and checks that it fits the flags.
func (j *buildJob) usePrecompiledHeader(ctx context.Context) error {
	if !j.bundle.canUsePrecompiledHeader() || strings.Contains(j.toolchain.Version, "clang") {
		return nil
	}
	b := j.builder
	work := headerWork{toolchain: j.toolchain, libraries: j.libraries, flags: j.values["flags"], env: j.env}
	key := keyOf(work)
	_, isCached := b.cache.Lookup(key)
	isExpected := b.expectsHeaderUsers.Load() && len(j.bundle.Flags) == 0
	if !isCached && !isExpected {
		isDue, err := b.countHeaderUse(key)
		if err != nil {
			return err
		}
		if !isDue {
			return nil
		}
	}
	precompile := func(dir string) error { return work.precompile(ctx, j, dir) }
	dir, dependencies, err := b.currentFolder(ctx, key, j.view(j.hide), precompile)
	if _, failed := errors.AsType[*Failure](err); failed {
		return nil // The build goes on without the header.
	}
	if err != nil {
		return err
	}
	j.addFlags("-isystem", dir)
	j.inherited = dependencies // GCC does not report the files that went into the header.
	j.show = append(j.show, dir)
	return nil
}

// headerUse names an empty cache entry that records one build which could have used a header.
type headerUse struct {
	header store.Digest
	number int
}

// countHeaderUse records a build that could have used the header, and reports whether enough came before it.
func (b *Builder) countHeaderUse(header store.Digest) (isDue bool, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i := range buildsBeforeHeader {
		key := keyOf(headerUse{header: header, number: i})
		if _, ok := b.cache.Lookup(key); !ok {
			return false, b.cache.Put(key, store.Blob{})
		}
	}
	return true, nil
}
