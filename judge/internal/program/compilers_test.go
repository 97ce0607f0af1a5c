package program

import (
	"slices"
	"strings"
	"testing"
)

func TestNewCompilersAreToldToTakeOldCode(t *testing.T) {
	languages := parseEmbedded(builtinLanguages)
	for _, c := range []struct{ language, version, want string }{
		{"c", "gcc (Debian 12.2.0-14+deb12u1) 12.2.0", ""},
		{"c", "cc (GCC) 14.2.1 20240910 (Red Hat 14.2.1-3)", "-fpermissive"},
		{"c", "gcc-15 (Homebrew GCC 15.1.0) 15.1.0", "-fpermissive"},
		{"c", "x86_64-linux-gnu-gcc (Ubuntu 15.2.0-4ubuntu4) 15.2.0", "-fpermissive"},
		{"cpp", "g++ (GCC) 14.2.0", ""},
		{"cpp", "g++ (GCC) 15.1.0", "-Wno-template-body"},
		{"c", "Apple clang version 17.0.0 (clang-1700.0.13.5)", "-Wno-error=implicit-int"},
		{"cpp", "Ubuntu clang version 18.1.3 (1ubuntu1)", "-Wno-error=register"},
		{"c", "tcc version 0.9.27 (x86_64 Linux)", ""},
		{"rust", "cc (GCC) 15.1.0", ""},
	} {
		got := lenientFlags(languages.withID(c.language), c.version)
		if c.want == "" && got != nil || c.want != "" && !slices.Contains(got, c.want) {
			t.Errorf("%s with %s: got %q, want %q", c.language, c.version, got, c.want)
		}
	}
}

func TestMacOSPrefersARealGCC(t *testing.T) {
	const brewed = "/brew/g++-9 /brew/gcc-15 /brew/g++-14 /brew/gcc-ar-16 /other/g++-14"
	for _, c := range []struct{ system, found, installed, want string }{
		{"darwin", "/usr/bin/g++", brewed, "/brew/g++-14"},
		{"darwin", "/usr/bin/gcc", brewed, "/brew/gcc-15"},
		{"darwin", "/usr/bin/g++", "/ports/g++-mp-13", "/ports/g++-mp-13"},
		{"darwin", "/usr/bin/g++", "", "/usr/bin/g++"},
		{"darwin", "/own/g++", brewed, "/own/g++"},
		{"darwin", "/usr/bin/clang++", brewed, "/usr/bin/clang++"},
		{"linux", "/usr/bin/g++", brewed, "/usr/bin/g++"},
	} {
		got := preferRealGCC(c.system, c.found, func() []string { return strings.Fields(c.installed) })
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestClangsMissingHeaderGetsAHint(t *testing.T) {
	hints := missingHeaderHints("a.cpp:1:10: fatal error: 'bits/stdc++.h' file not found\n")
	if len(hints) != 1 || !strings.Contains(hints[0], "brew install gcc") {
		t.Errorf("the hints are %q", hints)
	}
}

func TestPedanticErrorsWinOverLenience(t *testing.T) {
	c := parseEmbedded(builtinLanguages).withID("c")
	c.flags = []string{"-std=c99", "-pedantic-errors"}
	for _, version := range []string{"gcc (GCC) 15.1.0", "clang version 20.1.0"} {
		if got := lenientFlags(c, version); got != nil {
			t.Errorf("%s: got %q", version, got)
		}
	}
}

func TestMissingIntegerTypesAreRecognized(t *testing.T) {
	for log, want := range map[string]bool{
		"a.cpp:5:12: error: 'uint64_t' was not declared in this scope": true,
		"a.cpp:2:1: error: ‘uint32_t’ does not name a type":            true,
		"a.cpp:5:12: error: unknown type name 'uint64_t'":              true,
		"a.cpp:5:12: error: use of undeclared identifier 'INT64_MAX'":  true,
		"a.cpp:5:12: error: 'total' was not declared in this scope":    false,
	} {
		if got := missingIntegerType().MatchString(log); got != want {
			t.Errorf("%s: got %v", log, got)
		}
	}
}
