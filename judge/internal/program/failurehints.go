package program

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// failureHints names the likely causes of a failed build that the compiler cannot: files that the build did not
// get, and characters that were pasted from a page or a document into a line that the compiler complains of.
func failureHints(b *Bundle, found libraries, log string) []string {
	hints := append(withheldHints(b.withheld, log), linkedHeaderHints(found.of(headerPath), log)...)
	if len(hints) == 0 {
		hints = missingHeaderHints(log)
	}
	for _, pasted := range []struct{ characters, hint string }{
		{"“”‘’", "has curly quotes, as web pages and word processors write them; retype them as \" or '"},
		{"\u00a0\u200b", "has an invisible no-break or zero-width space, as web pages use them; retype the spaces"},
		{"−–—", "has a typographic dash; retype it as -"},
	} {
		for _, file := range lists.Filter(b.Files, b.IsSource) {
			line := blamedLine(file.Data, pasted.characters, log)
			if line > 0 {
				hints = append(hints, fmt.Sprintf("%s:%d %s", file.Name, line, pasted.hint))
				break
			}
		}
	}
	if len(b.leftOut) > 0 {
		hints = append(hints, "left out as no part of the program: "+strings.Join(fileNames(b.leftOut), ", "))
	}
	return hints
}

// missingHeader matches the messages of GCC and of clang.
var missingHeader = text.LazyRegexp(`error: (?:(\S+): No such file or directory|'(\S+)' file not found)`)

// deniedHeader matches what GCC and clang say of a header that Landlock keeps from them.
var deniedHeader = text.LazyRegexp(`error: (?:cannot open file ')?(/.+?)'?: Permission denied`)

// linkedHeaderHints explains a header that an include folder has only through a link that leads out of it.
func linkedHeaderHints(includeFolders []string, log string) []string {
	missing := missingHeader().FindStringSubmatch(log)
	denied := deniedHeader().FindStringSubmatch(log)
	for _, folder := range includeFolders {
		var path string
		switch {
		case missing != nil:
			path = filepath.Join(folder, missing[1]+missing[2])
		case denied != nil:
			path = denied[1]
		}
		isInFolder := within(path, folder) && isRegular(path)
		if isInFolder && !within(realPath(path), realPath(folder)) {
			return []string{"a build does not follow a link out of " + folder +
				"; name the folder that it leads to as an include folder too"}
		}
	}
	return nil
}

// missingHeaderHints says what to do about the first header that the compiler could not find.
func missingHeaderHints(log string) []string {
	match := missingHeader().FindStringSubmatch(log)
	if match == nil {
		return nil
	}
	header := match[1] + match[2]
	switch strings.ToLower(header) {
	case standardHeader:
		return []string{"only GCC's C++ library has bits/stdc++.h: build as C++ with g++ (on macOS, brew install gcc), " +
			"or include the standard headers by name"}
	case `bits\stdc++.h`:
		return []string{"write bits/stdc++.h with a forward slash"}
	case "conio.h":
		return []string{"conio.h is only on Windows and DOS: remove it with the calls of getch() and clrscr(), " +
			"which a judged program does not need"}
	case "windows.h":
		return []string{`windows.h is only on Windows: remove it with calls such as Sleep() and system("pause"), ` +
			"and use the standard library"}
	}
	if strings.HasPrefix(header, "atcoder/") {
		return []string{"to use the AtCoder Library, put the absolute path of its folder in CPLUS_INCLUDE_PATH"}
	}
	return nil
}

// blamedLine is the number of the first line that has one of the characters and that the log names, or 0.
func blamedLine(source []byte, characters, log string) int {
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if !bytes.ContainsAny(line, characters) {
			continue
		}
		for _, form := range []string{":%d:", ":%d\n", "line %d\n", "line %d:", "line %d,"} {
			if strings.Contains(log, fmt.Sprintf(form, number)) {
				return number
			}
		}
	}
	return 0
}
