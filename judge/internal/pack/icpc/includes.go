package icpc

import (
	"cmp"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// readIncludes reads include/, which has a folder for each language with the files that are built
// with every submission in it.
func readIncludes(files *packageFiles) map[string]problem.Include {
	includes := map[string]problem.Include{}
	for _, e := range files.list(files.path("include")) {
		id := languageIDs(e.name)[0]
		// A plain language sorts before its variants, such as python3numpy, and so wins over them.
		_, taken := includes[id]
		if !e.isDir || taken {
			continue
		}
		include := problem.Include{Paths: []string{e.path}}
		entryPoint := entryPointAmong(files.topFiles(e))
		if id != problem.AnyLanguage {
			include.Entry = entryPoint
		}
		includes[id] = include
	}
	return includes
}

// entryPointAmong returns the included class or file that a program starts from, or "".
func entryPointAmong(included []entry) string {
	entryPoint := ""
	for _, file := range included {
		switch file.name {
		case "Main.java":
			entryPoint = "Main"
		case "Main.kt", "main.kt":
			entryPoint = "MainKt"
		case "__main__.py", "main.py", "main.js", "main.rs", "main.sh":
			entryPoint = cmp.Or(entryPoint, file.name)
		}
	}
	return entryPoint
}
