package explain

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
)

// sandboxHints names the guards of the sandbox that an honest program may have run into. It
// goes by what the program printed, and by its source where such a failure is often silent.
func sandboxHints(failed *engine.Attempt) []string {
	enforced := failed.Submission.Prepared.Engine.Sandbox.Enforced()
	inNamespaces := enforced.Layers.Has(sandbox.Namespaces)
	hasFilter := enforced.Layers.Has(sandbox.Seccomp)
	hasHostRules := hasFilter && !inNamespaces // The filter denies more where there are no namespaces.
	underLandlock := enforced.Files() && !inNamespaces
	lacksNewLandlock := !enforced.Layers.Has(sandbox.LandlockScope)

	says := phraseFinder(failed.Facts.Stderr)
	mentions := sourcePhraseFinder(failed.Submission.Program.Bundle)
	wasDenied := says("Permission denied", "permission denied", "EACCES", "AccessDenied")
	const seeDoctor = "; `gavel doctor` says how to get a sandbox with namespaces, where this works"

	var hints []string
	hintIf := func(applies bool, hint string) {
		if applies {
			hints = append(hints, hint)
		}
	}
	hintIf(says("not allowed to raise maximum limit", "current limit exceeds maximum limit", "cannot modify limit"),
		"a program cannot raise a limit past the sandbox's or the host's; its stack may already grow to the memory limit")
	hintIf(says("can't start new thread", "unable to create native thread", "failed to spawn thread"),
		fmt.Sprintf("the sandbox allows at most %d processes and threads", sandbox.MaxTasks))
	hintIf(says("Too many open files", "too many open files"),
		fmt.Sprintf("the sandbox allows at most %d open files", sandbox.MaxOpenFiles))
	hintIf(inNamespaces && says("Read-only file system", "read-only file system"),
		"a program can write only in its working folder, and in the folder that the variable TMPDIR names")
	hintIf(enforced.Network() && says("gaierror", "UnknownHostException", "getaddrinfo"),
		"the sandbox has no network, and so cannot look up hosts")
	hintIf(inNamespaces && hasFilter && wasDenied && says("socket", "Socket"),
		"the sandbox has no network, and allows at most Unix stream sockets in the program's own folders")
	hintIf(inNamespaces && mentions(".cpus()", "/proc/cpuinfo", "/proc/meminfo"),
		"the sandbox hides the hardware: there is no /proc/cpuinfo or /proc/meminfo, and Node's os.cpus() is empty")

	hintIf(hasHostRules && wasDenied && says("socket", "Socket"),
		"this host's sandbox denies sockets, which multiprocessing may need, since it cannot keep them private"+seeDoctor)
	hintIf(underLandlock && wasDenied && says("SemLock", "shared_memory.py", "/dev/shm"),
		"this host's sandbox has no /dev/shm, which multiprocessing needs"+seeDoctor)
	hintIf(!inNamespaces && says("getpwuid", "getgrgid", "uv_os_get_passwd", "cannot find name for"),
		"this host's sandbox has no user database; the variable USER has the user's name")
	hintIf(underLandlock && mentions(`"/tmp`, `'/tmp`, " /tmp/", ">/tmp/"),
		"in this host's sandbox a program cannot write in /tmp; use the working folder, or the one that TMPDIR names")
	hintIf(hasHostRules && wasDenied && mentions("chmod"),
		"in this host's sandbox chmod does nothing"+seeDoctor)
	hintIf(hasHostRules && lacksNewLandlock && mentions("kill(", "kill $", ".terminate("),
		"in this host's sandbox a program cannot signal a child process"+seeDoctor)
	hintIf(hasHostRules && lacksNewLandlock && mentions(" truncate(", "os.truncate(", "resize_file("),
		"this host's sandbox may not let a program shorten a file by its name"+seeDoctor)
	return hints
}

// sourcePhraseFinder returns a function that reports whether a program's source has any of some phrases.
func sourcePhraseFinder(bundle *program.Bundle) func(phrases ...string) bool {
	return func(phrases ...string) bool {
		if bundle == nil {
			return false
		}
		return slices.ContainsFunc(bundle.Files, func(file program.File) bool {
			return bundle.IsSource(file) && phraseFinder(string(file.Data))(phrases...)
		})
	}
}
