package program

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

//go:embed makewrapper.sh
var makeWrapper string

// callsFile is where the wrappers record the calls of the compilers, in the folder of the build.
const callsFile = ".calls"

// callsVariable tells the wrappers the path of the callsFile, so that the same wrappers serve every build.
const callsVariable = "GAVEL_CALLS"

// wrapperScripts has the scripts that go first on make's PATH, by their names. A Makefile may
// set its own CC and CFLAGS, so there is no other way to give flags to each call of a compiler.
type wrapperScripts map[string]string

// useWrappers returns a folder with the job's wrappers, and shows it to the build.
func (j *buildJob) useWrappers(ctx context.Context) (string, error) {
	scripts := wrapperScripts{"make": "#!/bin/sh\nexec " + text.JoinWords(j.values["make"]) + ` "$@"` + "\n"}
	if j.bundle.isInstrumented() {
		scripts["strip"] = "#!/bin/sh\n" // A report needs the symbols to name a line.
	}
	for name, compiler := range j.toolchain.compilers {
		scripts[name] = j.wrapperScript(name, compiler)
	}
	dir, err := j.builder.cache.Folder(ctx, keyOf(scripts), func(dir string) error {
		for name, script := range scripts {
			if err := store.Bytes([]byte(script)).Save(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
		return normalizeFolder(dir)
	})
	j.show = append(j.show, dir)
	return dir, err
}

// wrapperScript is the wrapper of the compiler that a Makefile calls by a name.
func (j *buildJob) wrapperScript(name string, compiler fileStamp) string {
	var script strings.Builder
	fmt.Fprintf(&script, "#!/bin/sh\ncompiler=%s\ncalls=$%s\n", text.JoinWords([]string{compiler.path}), callsVariable)
	isCPP := ""
	if strings.Contains(name, "++") {
		isCPP = "yes"
	}
	fmt.Fprintf(&script, "is_cpp=%s\n", isCPP)
	fmt.Fprintf(&script, "is_dropped() { case $1 in %s) ;; *) false ;; esac; }\n", strings.Join(j.bundle.droppedPatterns(), " | "))

	added := slices.Concat(j.values["flags"], j.values["log_flags"])
	if strings.Contains(filepath.Base(compiler.target), "clang") {
		added = append(added, "-Qunused-arguments") // Flags for compiling also reach the calls that only link.
	}
	forC, forCPP := j.bundle.flagsForMake()
	for _, language := range []struct {
		suffix string
		flags  []string
	}{{"c", forC}, {"cpp", forCPP}} {
		compiling, linking := splitLinkerFlags(slices.Concat(language.flags, added))
		fmt.Fprintf(&script, "run_%s() { run \"$@\" %s; }\n", language.suffix, text.JoinWords(compiling))
		fmt.Fprintf(&script, "link_%s() { run \"$@\" %s; }\n", language.suffix, text.JoinWords(slices.Concat(compiling, linking)))
	}
	return script.String() + makeWrapper
}

// flagsForMake returns the problem's flags for the calls that compile C and C++. A program in C gets the flags of C
// whichever compiler its Makefile calls.
func (b *Bundle) flagsForMake() (forC, forCPP []string) {
	own := b.problemFlags(b.Rules.Flags)
	if b.Language.isCPP() {
		return b.problemFlags(b.Rules.FlagsForC), own
	}
	return own, own
}

// compilerCall is one call of a compiler that a Makefile has made.
type compilerCall struct {
	// dir is the absolute path of the folder that it ran in.
	dir string
	// args start with the compiler's path, and end with gavel's flags.
	args []string
}

// takeCompilerCalls reads and removes the record of the wrappers. The Makefile could have written it, so it is not to be trusted.
func (j *buildJob) takeCompilerCalls() ([]compilerCall, error) {
	path := filepath.Join(j.dir, callsFile)
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	record, err := takeFile(path)
	var calls []compilerCall
	for call := range strings.SplitSeq(record, "\x00\x00") {
		words := strings.Split(call, "\x00")
		if len(words) > 1 {
			calls = append(calls, compilerCall{dir: words[0], args: words[1:]})
		}
	}
	return calls, err
}
