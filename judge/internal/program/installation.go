package program

import (
	"os"
	"path/filepath"
	"strings"
)

// neededPaths lists what the sandbox must show for a tool at path, which leads to the file target.
func (t tool) neededPaths(path, target string) []string {
	show := installation(path, target)
	for _, glob := range t.show {
		matches, _ := filepath.Glob(glob) // A malformed pattern matches nothing.
		show = append(show, matches...)
	}
	return show
}

// installation lists the files and folders that a tool was installed with, beyond the system's own.
func installation(path, target string) []string {
	show := []string{path}
	prefix := filepath.Dir(filepath.Dir(target))
	env := filepath.Dir(filepath.Dir(path))
	if isRegular(filepath.Join(env, "pyvenv.cfg")) {
		show = append(show, env)
		show = append(show, virtualEnvHome(env)...)
	}
	if brew, _, ok := strings.Cut(target, "/Cellar/"); ok {
		return append(show, brew)
	}
	if strings.HasPrefix(target, "/usr/") {
		return show
	}
	show = append(show, sharedLibraries(target)...)
	// Conda's JDK lies in lib/jvm, and loads libraries from all over its environment.
	if conda := condaPrefixOf(target); conda != "" {
		prefix = conda
	} else if filepath.Base(filepath.Dir(target)) != "bin" {
		return show
	}
	// A prefix that is not the tool's own also holds the user's files.
	home, _ := os.UserHomeDir() // Without a home, no prefix is one.
	if prefix == "/" || sameFile(prefix, home) || filepath.Base(prefix) == ".local" {
		for _, folder := range []string{"bin", "lib", "lib64", "libexec", "include"} {
			show = append(show, filepath.Join(prefix, folder))
		}
		return show
	}
	return append(show, prefix)
}

// condaPrefixOf returns the conda environment that a file is installed in, or "".
func condaPrefixOf(target string) string {
	for dir := filepath.Dir(target); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, err := os.Stat(filepath.Join(dir, "conda-meta"))
		isActive := filepath.Dir(target) == filepath.Join(dir, "bin") && sameFile(dir, os.Getenv("CONDA_PREFIX"))
		if err == nil || isActive {
			return dir
		}
	}
	return ""
}

// condaEnv is what the scripts of a conda environment need to find their programs, whether or not it is active.
func condaEnv(prefix string) template {
	if prefix == "" {
		return nil
	}
	return template{"CONDA_PREFIX=" + prefix}
}

// virtualEnvHome is the installation that a Python virtual environment borrows its library from.
func virtualEnvHome(env string) []string {
	config, _ := os.ReadFile(filepath.Join(env, "pyvenv.cfg")) // Python reports a file that is unreadable.
	for line := range strings.Lines(string(config)) {
		if bin, ok := strings.CutPrefix(strings.TrimSpace(line), "home = "); ok {
			return []string{bin, filepath.Join(filepath.Dir(bin), "lib")}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, err := os.Stat(a)
	if err != nil {
		return false
	}
	infoB, err := os.Stat(b)
	return err == nil && os.SameFile(infoA, infoB)
}
