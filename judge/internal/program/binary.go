package program

import (
	"bytes"
	"debug/elf"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// checkExecutable returns the first bytes of a file, or an error that says why this host cannot run it.
func checkExecutable(path string) (head []byte, err error) {
	at := diag.Pos{File: path}
	info, err := os.Stat(path)
	if err != nil {
		return nil, diag.FileError(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, diag.Errorf(at, "not a regular file")
	}
	head, err = store.File(path).Head(512)
	if err != nil {
		return nil, err
	}
	startsWith := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	var system string
	switch {
	case startsWith("#!"):
		system = runtime.GOOS
	case startsWith(elf.ELFMAG):
		system = "linux"
	case startsWith("\xcf\xfa\xed\xfe") || startsWith("\xca\xfe\xba\xbe") && filepath.Ext(path) != ".class":
		system = "darwin"
	case startsWith("MZ"):
		system = "windows"
	default:
		return nil, diag.Errorf(at, "neither an executable nor a source file in a known language").
			WithHint(`name its language with --language, or give the command that runs it after "--"`)
	}
	const rebuild = "give gavel the source, or build it again on this machine"
	if system != runtime.GOOS {
		names := map[string]string{"linux": "Linux", "darwin": "macOS", "windows": "Windows"}
		return nil, diag.Errorf(at, "this is a %s program, which cannot run here", names[system]).WithHint(rebuild)
	}
	if startsWith(elf.ELFMAG) {
		if fault := checkELF(path); fault != nil {
			return nil, fault.WithHint(rebuild)
		}
	}
	if err := unix.Access(path, unix.X_OK); err != nil {
		return nil, diag.Errorf(at, "not executable").WithHint("run: chmod +x " + diag.Path(path))
	}
	return head, nil
}

func checkELF(path string) *diag.Error {
	at := diag.Pos{File: path}
	file, err := elf.Open(path)
	if err != nil {
		return diag.Errorf(at, "the executable is damaged: %v", err)
	}
	defer file.Close() //nolint:errcheck // only read
	native, known := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[runtime.GOARCH]
	machine := func(m elf.Machine) string { return strings.ToLower(strings.TrimPrefix(m.String(), "EM_")) }
	loader := loaderOf(file)
	switch {
	case known && file.Machine != native:
		return diag.Errorf(at, "built for the %s architecture, and this machine is %s", machine(file.Machine), machine(native))
	case file.Type != elf.ET_EXEC && file.Type != elf.ET_DYN:
		return diag.Errorf(at, "an object file that has not been linked")
	case loader != "" && !isRegular(loader):
		return diag.Errorf(at, "it needs the loader %s, which this machine does not have", loader)
	}
	return nil
}

// loaderOf is the path of the dynamic loader that an executable asks for, or "".
func loaderOf(file *elf.File) string {
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			name, _ := io.ReadAll(io.LimitReader(segment.Open(), 4096)) // A damaged name is reported as a missing loader.
			return strings.TrimRight(string(name), "\x00")
		}
	}
	return ""
}

// sharedLibraries lists the libraries that an executable finds through its own
// search path or LD_LIBRARY_PATH. Only real libraries are listed, so a crafted
// executable cannot have other files shown to it.
func sharedLibraries(executable string) []string {
	const most = 200
	found := []string{executable}
	search := filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))
	for i := 0; i < len(found) && i < most; i++ {
		file, err := elf.Open(found[i])
		if err != nil {
			continue
		}
		// Each fails only when there is no such entry to read.
		rpath, _ := file.DynString(elf.DT_RPATH)
		runpath, _ := file.DynString(elf.DT_RUNPATH)
		needed, _ := file.DynString(elf.DT_NEEDED)
		needed = append(needed, loaderOf(file))
		_ = file.Close() // It was only read.
		origin := strings.NewReplacer("$ORIGIN", filepath.Dir(found[i]), "${ORIGIN}", filepath.Dir(found[i]))
		for _, list := range slices.Concat(rpath, runpath) {
			search = append(search, filepath.SplitList(origin.Replace(list))...)
		}
		for _, name := range needed {
			for _, dir := range append(search, "") {
				path := filepath.Join("/", dir, name)
				if !slices.Contains(found, path) && isLibrary(path) {
					found = append(found, path)
				}
			}
		}
	}
	return found[1:]
}

func isLibrary(path string) bool {
	if !strings.Contains(filepath.Base(path), ".so") || !isRegular(path) {
		return false
	}
	head, _ := store.File(path).Head(int64(len(elf.ELFMAG)))
	return string(head) == elf.ELFMAG
}
