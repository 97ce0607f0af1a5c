package program

import (
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// CheckedKind is one of the builds with which a program in C or C++ is checked for memory errors.
// Each is a debug build with settings of its own, and with memcheck/runtime.c linked in.
type CheckedKind int

// These are the kinds of checked build.
const (
	// Thorough is not optimized, since an optimizer removes unused blocks and stores, and their faults with them.
	// Its uninitialized memory holds a pattern.
	Thorough CheckedKind = iota
	// Quick is optimized. It is for a program that is too slow or too deep for Thorough, or that links only when optimized.
	// Its CompilerWarnings say where a variable may have no value, which a compiler finds out only as it optimizes.
	Quick
	// Zeroed is Thorough with zeros in uninitialized memory. Where the two behave differently, the program reads such memory.
	Zeroed

	checkedKinds = iota
)

// checkedBuilds has those of a program's checked builds that have been asked for. Its variants share them.
type checkedBuilds struct {
	mu     sync.Mutex
	builds [checkedKinds]*Program
}

// CanBeChecked reports whether the program has checked builds, as those in C and C++ do.
func (p *Program) CanBeChecked() bool { return p.checked != nil && p.Language.isCFamily() }

// CheckedBuild returns a checked build of a program that CanBeChecked, and makes it the first time. It may have a Failure.
// If no checked build works on this host, the error is a *BrokenToolchainError.
func (b *Builder) CheckedBuild(ctx context.Context, p *Program, kind CheckedKind) (*Program, error) {
	p.checked.mu.Lock()
	defer p.checked.mu.Unlock()
	if p.checked.builds[kind] == nil {
		built, err := b.compileChecked(ctx, p, kind)
		if err != nil {
			return nil, err
		}
		p.checked.builds[kind] = built
	}
	variant := *p.checked.builds[kind]
	variant.variables = p.variables
	return &variant, nil
}

func (b *Builder) compileChecked(ctx context.Context, p *Program, kind CheckedKind) (*Program, error) {
	bundle := *p.Bundle
	if p.Debug != nil {
		bundle = *p.Debug.source
	}
	toolchain, err := b.Toolchain(ctx, bundle.Language)
	if err != nil {
		return nil, err
	}
	const cause = `"memcheck" needs the sanitizers, and they fail on a trivial program`
	runtime, err := b.compileCheckedRuntime(ctx, &bundle, p.private)
	if failure, failed := errors.AsType[*Failure](err); failed {
		return nil, toolchain.broken(bundle.Language, `"memcheck" needs Linux, and a compiler that takes GNU C`, failure.Log)
	}
	if err != nil {
		return nil, err
	}
	bundle.Language = bundle.Language.forChecking(kind, toolchain.Version, runtime)
	bundle.wantsDebug = true
	bundle.wantsBriefLog = false
	bundle.anyStandard = false
	built, err := b.compileForDebugging(ctx, &bundle, p.private)
	if err != nil {
		return nil, err
	}
	if built.Debug.SanitizerTrouble != "" {
		return nil, toolchain.broken(bundle.Language, cause, built.Debug.SanitizerTrouble)
	}
	return built, nil
}

//go:embed memcheck/runtime.c
var checkedRuntime string

// checkedRuntimeWork describes the compiling of the checkedRuntime.
type checkedRuntimeWork struct {
	source    string
	toolchain *Toolchain
}

// compileCheckedRuntime returns the path of the checkedRuntime's object file, as the compiler of a bundle makes it.
func (b *Builder) compileCheckedRuntime(ctx context.Context, bundle *Bundle, private []string) (string, error) {
	const source, object = "runtime.c", "runtime.o"
	hello, work, err := b.plan(ctx, bundle.hello(), private)
	if err != nil {
		return "", err
	}
	key := keyOf(checkedRuntimeWork{source: checkedRuntime, toolchain: work.toolchain})
	dir, err := b.cache.Folder(ctx, key, func(dir string) error {
		if err := store.Bytes([]byte(checkedRuntime)).Save(filepath.Join(dir, source)); err != nil {
			return err
		}
		flags := strings.Fields("-x c -std=gnu11 -O2 -fPIE -fno-builtin -fno-stack-protector -w -c")
		args := slices.Concat([]string{work.toolchain.Path}, flags, []string{source, "-o", object})
		if _, err := b.newJob(work, dir, hello.hide).run(ctx, args); err != nil {
			return err
		}
		return normalizeFolder(dir)
	})
	return filepath.Join(dir, object), err
}

// forChecking returns a copy of the language whose debug build is a checked build. The runtime is the path of its object file.
func (l *Language) forChecking(kind CheckedKind, version, runtime string) *Language {
	checking := *l
	checking.sanitize = append(l.checkedFlags(kind, version), "-Xlinker", runtime)
	checking.debug = debugSettings{
		without: strings.Fields(droppedFromCheckedBuilds),
		env:     checkedEnv(kind),
	}
	checking.tools = slices.Clone(l.tools)
	asGlob := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(filepath.Dir(runtime))
	checking.tools[0].show = append(slices.Clip(l.tools[0].show), asGlob)
	return &checking
}

// checkedFlags are the flags of a checked build with a version of the compiler.
func (l *Language) checkedFlags(kind CheckedKind, version string) []string {
	// The two checks that are left out fail what works everywhere: memcpy(NULL, p, 0), and a local array of length 0.
	const checks = "-g -fno-omit-frame-pointer -fno-lto -fsanitize=address,undefined -fno-sanitize=nonnull-attribute,vla-bound " +
		"-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS= " +
		"-Wl,--wrap=main,--wrap=exit,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit"
	// These macros undo the usual ways in which a source opts out of the checks.
	const noOptingOut = "-U__SANITIZE_ADDRESS__ -Dno_sanitize(...)=unused -D__no_sanitize__(...)=unused " +
		"-Dno_sanitize_address=unused -D__no_sanitize_address__=unused -Dno_sanitize_undefined=unused " +
		"-Dno_address_safety_analysis=unused -Ddisable_sanitizer_instrumentation=unused " +
		"-D__asan_default_options=unused_asan_options -D__ubsan_default_options=unused_ubsan_options " +
		"-D__asan_default_suppressions=unused_asan_suppressions -D__asan_on_error=unused_asan_on_error"
	flags := strings.Fields(checks + " " + noOptingOut)
	if l.isCPP() {
		// A copy constructor reads every member, even a bool or an enum that has no value yet and is never used.
		flags = append(flags, "-fno-sanitize=bool,enum")
	}
	fill := "pattern"
	switch kind {
	case Thorough:
		flags = append(flags, "-O0", "-w")
	case Quick:
		flags = append(flags, "-O2", "-fno-optimize-sibling-calls", "-fno-builtin-malloc", "-fno-builtin-calloc", "-Wno-error", "-Wuninitialized")
	case Zeroed:
		flags = append(flags, "-O0", "-w")
		fill = "zero"
	}
	const firstGCCThatFills = 12
	if gccMajor(version) >= firstGCCThatFills || strings.Contains(version, "clang") {
		flags = append(flags, "-ftrivial-auto-var-init="+fill)
	}
	return flags
}

// checkedEnv has the options of the sanitizers in a checked build.
func checkedEnv(kind CheckedKind) template {
	const common = `abort_on_error=1 allow_addr2line=1 print_summary=0 stack_trace_format="    #%n %L"`
	address := common + " detect_leaks=0 detect_odr_violation=0 allocator_may_return_null=1 print_legend=0" +
		" handle_abort=1 handle_sigill=1 handle_sigtrap=1 max_malloc_fill_size=1048576 quarantine_size_mb=64"
	if kind == Zeroed {
		address += " malloc_fill_byte=0"
	}
	if kind == Quick {
		address += " detect_stack_use_after_return=0"
	} else {
		// Each call searches all of the sanitizer's own frames once they are used up, so deep recursion needs them to be few.
		address += " detect_stack_use_after_return=1 max_uar_stack_size_log=16"
	}
	return template{"ASAN_OPTIONS=" + address, "UBSAN_OPTIONS=print_stacktrace=1 " + common}
}

// WithFullStacks returns a variant of a checked build that knows who called a library's function, such as getline,
// which allocated a block. It allocates much more slowly.
func (p *Program) WithFullStacks() *Program {
	variant := *p
	variant.env = p.env.withAppended("ASAN_OPTIONS", " ", "fast_unwind_on_malloc=0")
	return &variant
}

// sanitizerName matches the names by which a source can speak to the sanitizers, or to the checkedRuntime.
var sanitizerName = text.LazyRegexp(
	`\b(?:__(?:asan|ubsan|lsan|sanitizer|wrap|real)_\w+|\w*no_sanitize\w*|__SANITIZE_\w+|address_sanitizer|(?:A|UB)SAN_OPTIONS)\b`)

// NamesSanitizers reports whether the submission's own files have a name by which they may be evading the checks.
func (p *Program) NamesSanitizers() bool {
	return slices.ContainsFunc(p.Bundle.Files, func(f File) bool {
		return !f.Included && !p.Bundle.IsData(f) && sanitizerName().Match(f.Data)
	})
}
