package program

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// gccVersion matches the first line of GCC's --version, as in "g++-14 (Homebrew GCC 14.2.0) 14.2.0".
var gccVersion = text.LazyRegexp(`^\S*(?:gcc|g\+\+|cc|c\+\+)\S* \(.*\) (\d+)\.`)

// gccMajor is the major version of GCC, or 0 for another compiler.
func gccMajor(version string) int {
	match := gccVersion().FindStringSubmatch(version)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(match[1]) // The pattern allows only digits.
	return major
}

// isPedantic reports whether the user wants the compiler to refuse all that the standard forbids.
// Lenient flags would override that.
func (l *Language) isPedantic() bool {
	return slices.Contains(l.buildWords(), "-pedantic-errors")
}

// lenientFlags make a newer compiler accept the code that GCC 12 only warns of,
// so that a verdict does not depend on the age of the host. They go before the language's flags.
func lenientFlags(l *Language, version string) []string {
	if !l.isCFamily() || l.isPedantic() {
		return nil
	}
	if strings.Contains(version, "clang") {
		return lenientClangFlags(l)
	}
	major := gccMajor(version)
	switch {
	case l.isCPP() && major >= 15:
		return []string{"-Wno-template-body"}
	case !l.isCPP() && major >= 14:
		return []string{"-fpermissive"}
	}
	return nil
}

func lenientClangFlags(l *Language) []string {
	if slices.Contains(l.flags, "-Werror") {
		return nil // In clang, each flag below would win over it.
	}
	warnings := []string{
		"implicit-int", "implicit-function-declaration", "int-conversion", "return-mismatch", "return-type",
		"incompatible-pointer-types", "incompatible-function-pointer-types",
	}
	if l.isCPP() {
		warnings = []string{"register", "c++11-narrowing"}
	}
	flags := []string{"-Wno-unknown-warning-option"}
	for _, warning := range warnings {
		flags = append(flags, "-Wno-error="+warning)
	}
	return flags
}

// integerName matches the names of types and limits from stdint.h.
const integerName = `(?:u?int\w+_t|U?INT\d+_M[AI][XN])`

// missingIntegerType matches the messages of GCC and of clang about such a name.
var missingIntegerType = text.LazyRegexp(
	`error: .*['‘]` + integerName + `['’] (?:was not declared|does not name|has not been)|` +
		`error: (?:unknown type name|use of undeclared identifier) '` + integerName + `'`)

// runWithIntegerTypes builds C++, and tries again with stdint.h if the source lacks a type such as uint64_t.
// Up to GCC 12, iostream and string brought that header along.
func (j *buildJob) runWithIntegerTypes(ctx context.Context) error {
	err := j.runSteps(ctx)
	failure, failed := errors.AsType[*Failure](err)
	lacksType := failed && missingIntegerType().MatchString(failure.Log)
	isNewer := gccMajor(j.toolchain.Version) > 12 || strings.Contains(j.toolchain.Version, "clang")
	if !lacksType || !isNewer || j.bundle.Language.isPedantic() || j.bundle.Rules.ReplacesFlags {
		return err
	}
	j.addFlags("-include", "stdint.h")
	return j.runSteps(ctx)
}

// preferRealGCC returns the newest g++-N or gcc-N among the installed programs, if found is
// Apple's clang under GCC's name, which lacks bits/stdc++.h. Otherwise it returns found.
func preferRealGCC(system, found string, installed func() []string) string {
	isApples := system == "darwin" && (found == "/usr/bin/g++" || found == "/usr/bin/gcc")
	if !isApples {
		return found
	}
	best, newest := found, 0
	for _, path := range installed() {
		suffix, isNamedAlike := strings.CutPrefix(filepath.Base(path), filepath.Base(found)+"-")
		// MacPorts writes g++-mp-14.
		major, err := strconv.Atoi(strings.TrimPrefix(suffix, "mp-"))
		if isNamedAlike && err == nil && major > newest {
			best, newest = path, major
		}
	}
	return best
}

// compilersOnPath lists the programs on PATH that are named like a version of GCC.
func compilersOnPath() []string {
	var paths []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // A folder that cannot be read has no compilers.
		for _, entry := range entries {
			name := entry.Name()
			if strings.HasPrefix(name, "g++-") || strings.HasPrefix(name, "gcc-") {
				paths = append(paths, lookPath([]string{name}))
			}
		}
	}
	return paths
}
