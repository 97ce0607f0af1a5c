package program

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

const (
	everything = "bits/stdc++.h"
	// buildsBeforeHeader is how many builds go by before the header is precompiled,
	// which takes as long as two of them. Someone who builds little never waits for it.
	buildsBeforeHeader = 3
)

// opensWithEverything reports whether a source includes bits/stdc++.h before all
// else. After a macro or a pragma the header may mean something different.
func opensWithEverything(source string) bool {
	for {
		source = strings.TrimLeft(source, " \t\n")
		var comment string
		switch {
		case strings.HasPrefix(source, "//"):
			comment, source, _ = strings.Cut(source, "\n")
		case strings.HasPrefix(source, "/*"):
			comment, source, _ = strings.Cut(source[2:], "*/")
		default:
			line, _, _ := strings.Cut(source, "\n")
			line = strings.Join(strings.Fields(line), "")
			return strings.HasPrefix(line, "#include<"+everything+">") || strings.HasPrefix(line, `#include"`+everything+`"`)
		}
		if strings.Contains(comment+"\n", "\\\n") {
			return false // a continued line moves the end of the comment
		}
	}
}

func (b *Bundle) canUseHeader() bool {
	return b.Language.prepare == precompiledHeader &&
		!slices.ContainsFunc(b.Files, func(f File) bool { return b.IsSource(f) && !opensWithEverything(string(f.Data)) })
}

// ExpectBuilds announces bundles that are about to be built, of which some may be nil. If they
// would get the header precompiled anyway, the first of them has it too.
func (b *Builder) ExpectBuilds(bundles []*Bundle) {
	users := 0
	for _, bundle := range bundles {
		if bundle != nil && bundle.canUseHeader() {
			users++
		}
	}
	if users > buildsBeforeHeader {
		b.headerDue.Store(true)
	}
}

// precompileHeader adds a folder with the precompiled header to the search path,
// where GCC looks for it first and checks that it fits the flags.
func (b *Builder) precompileHeader(ctx context.Context, job *buildJob) error {
	if !job.bundle.canUseHeader() || strings.Contains(job.chain.Version, "clang") {
		return nil
	}
	flags := job.values["flags"]
	key := store.Key("precompiled header", job.chain.identity, store.Key(flags...).String())
	foreseen := b.headerDue.Load() && len(job.bundle.Flags) == 0
	if _, ok := b.cache.Lookup(key); !ok && !foreseen {
		if due, err := b.countBuild(key); !due {
			return err
		}
	}
	dir, err := b.cache.Folder(ctx, key, func(dir string) error {
		// The wrapper is what a second #include of the header finds.
		if err := store.Bytes([]byte("#include_next <" + everything + ">\n")).Save(filepath.Join(dir, everything)); err != nil {
			return err
		}
		header := buildJob{bundle: job.bundle, chain: job.chain, values: job.values, show: job.show, hide: job.hide, dir: dir}
		_, err := b.step(ctx, &header, slices.Concat([]string{job.chain.Path}, flags, []string{"-x", "c++-header", "-o", everything + ".gch", everything}))
		return err
	})
	if _, failed := errors.AsType[*Failure](err); failed {
		return nil // the build goes on without it
	} else if err != nil {
		return err
	}
	job.values["flags"] = slices.Concat(flags, []string{"-isystem", dir})
	job.show = append(job.show, dir)
	return nil
}

// countBuild notes a build that could have used the header, and reports whether enough have.
func (b *Builder) countBuild(header store.Digest) (due bool, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i := range buildsBeforeHeader {
		mark := store.Key(header.String(), strconv.Itoa(i))
		if _, ok := b.cache.Lookup(mark); !ok {
			return false, b.cache.Put(mark, store.Blob{})
		}
	}
	return true, nil
}
