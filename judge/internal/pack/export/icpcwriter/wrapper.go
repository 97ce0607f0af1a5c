package icpcwriter

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// wrapper is a validator that consists of a build script, a run script, and the programs that those call, each in a
// subfolder. It lets a judge use programs that follow another protocol, or that it would not know how to build.
type wrapper struct {
	out        *export.Package
	folder     string
	build, run []string // the lines of the two scripts
}

// addProgram adds a program's files, and defines a shell function that runs it. Its folder and the function are named after its role.
func (w *wrapper) addProgram(p *export.Program) error {
	entry, err := entryOf(p)
	if err != nil {
		return err
	}
	name := string(p.Role)
	commands, ok := commandsFor(p.Bundle, name, entry)
	if !ok {
		return export.Refuse(p.Source.Path, "write it in one of gavel's built-in languages",
			"a judge cannot be told how to build a %s in %s", p.Role, p.Bundle.Language.Name)
	}
	addProgramFiles(w.out, path.Join(w.folder, name), usedFiles(p.Bundle))
	w.out.Need(commands.needs...)
	if commands.build != "" {
		w.build = append(w.build, "(cd "+name+" && "+commands.build+")")
	}

	// The program's own arguments go before a case's, but after the three paths that a checker or an interactor gets.
	var body string
	args := shellWords(p.Args)
	switch {
	case args == "":
		body = commands.run
	case p.Role == problem.ValidatorRole:
		body = commands.run + " " + args
	default:
		body = `a=$1 b=$2 c=$3; shift 3; ` + commands.run + ` "$a" "$b" "$c" ` + args
	}
	w.run = append(w.run, name+"() { "+body+` "$@"; }`)
	return nil
}

// addScripts adds the two scripts. The run script ends with adapter, which calls the functions that were defined.
func (w *wrapper) addScripts(adapter string) {
	build := slices.Concat([]string{"#!/bin/sh", "set -e", `cd "$(dirname "$0")"`}, w.build, []string{"[ -x run ] || chmod +x run\n"})
	run := slices.Concat([]string{"#!/bin/sh", `here=$(dirname "$0")`}, w.run, []string{adapter})
	w.out.AddScript(w.folder+"/build", strings.Join(build, "\n"))
	w.out.AddScript(w.folder+"/run", strings.Join(run, "\n"))
	w.out.Need("sh")
}

// entryOf returns the file or the class that a program starts from, or "" if its language needs none.
func entryOf(p *export.Program) (string, error) {
	switch p.Bundle.Language.ID {
	case "java", "kotlin":
		return p.MainClass, nil
	case "c", "cpp", "go", program.Scripts:
		return "", nil
	}
	if p.Bundle.Entry != "" {
		return p.Bundle.Entry, nil
	}
	names := sourceNames(p.Bundle)
	if len(names) > 1 {
		names = slices.DeleteFunc(names, func(name string) bool {
			stem := strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
			return stem != "main" && stem != "__main__" && stem != "index"
		})
	}
	if len(names) != 1 {
		return "", export.Refuse(p.Source.Path, `give it "entry:" in the spec`,
			"it is unclear which source the %s starts from", p.Role)
	}
	return names[0], nil
}

// shellCommands build and run one program of a wrapper.
type shellCommands struct {
	build string // runs in the program's subfolder; "" if there is nothing to build
	run   string // runs in any folder
	needs []string
}

// commandsFor returns the commands for the program in the subfolder role, or false if its language is unknown.
// What is built goes into the wrapper's folder, because that is the only one that is sure to be writable.
func commandsFor(b *program.Bundle, role, entry string) (shellCommands, bool) {
	sources := shellWords(lists.Map(sourceNames(b), func(name string) string { return "./" + name }))
	dir := `"$here"/` + role
	output := " ../" + role + ".built " // as the build script names it
	built := dir + ".built"             // as the run script names it

	compiled := func(tool, build string) (shellCommands, bool) {
		return shellCommands{build: build, run: built, needs: []string{tool}}, true
	}
	onJVM := func(compiler, flags, classPath string) (shellCommands, bool) {
		run := "java -Xss64m -cp " + classPath + " " + shellWord(entry)
		return shellCommands{build: compiler + " " + flags + sources, run: run, needs: []string{"java", compiler}}, true
	}
	switch b.Language.ID {
	case "c":
		return compiled("cc", "cc -O2 -std=gnu17 -DONLINE_JUDGE -pthread -o"+output+sources+" -lm")
	case "cpp":
		return compiled("c++", "c++ -O2 -std=gnu++20 -DONLINE_JUDGE -pthread -o"+output+sources)
	case "go":
		if fileIndex(b.Files, "go.mod") >= 0 {
			sources = "./" + shellWord(path.Dir(b.Entry))
		}
		// A judge may build with a minimal PATH, and with no home folder for Go's cache.
		command := "go build -o" + output + sources
		retry := `GOCACHE="$PWD/../.cache" ` + command + " && rm -rf ../.cache"
		return compiled("go", "PATH=$PATH:/usr/local/go/bin && { "+command+" || { "+retry+"; }; }")
	case "rust":
		return compiled("rustc", "rustc -O --edition 2021 -o"+output+"./"+shellWord(entry))
	case "java":
		return onJVM("javac", "-encoding UTF-8 -d"+output, built)
	case "kotlin":
		return onJVM("kotlinc", "-include-runtime -d ../"+role+".jar ", dir+".jar")
	case program.Scripts:
		build := "cp -R ." + output + "&& cd" + output + "&& { [ ! -e build ] || ./build; }"
		return shellCommands{build: build, run: built + "/run"}, true
	}
	interpreters := map[string]string{
		"python": "python3", "pypy": "python3", program.Python2: "python2", "javascript": "node", "shell": "bash",
	}
	tool, ok := interpreters[b.Language.ID]
	return shellCommands{run: tool + " " + dir + "/" + shellWord(entry), needs: []string{tool}}, ok
}

// shellWord quotes a word for the shell, if it needs that.
func shellWord(word string) string {
	isSpecial := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune("./_-", r) }
	if word != "" && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func shellWords(words []string) string { return strings.Join(lists.Map(words, shellWord), " ") }
