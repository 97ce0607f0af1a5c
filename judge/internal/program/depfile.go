package program

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// These are the files in a build's folder in which compilers report what they read.
const (
	makeRulesFile  = ".dependencies.d"   // rules for make, from GCC and rustc
	headerListFile = ".dependencies.txt" // a path on each line, from clang
)

// reportingEnv asks GCC and clang for those files. Unlike options, variables
// reach them through any build command, and cover several sources at once.
func reportingEnv() template {
	return template{"SUNPRO_DEPENDENCIES=" + makeRulesFile, "CC_PRINT_HEADERS=1", "CC_PRINT_HEADERS_FILE=" + headerListFile}
}

// withoutReportingOptions drops the options that ask for a report in another file, as flags copied
// from a makefile do. With them, GCC would ignore the variable.
func withoutReportingOptions(args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		switch args[i] {
		case "-MD", "-MMD", "-MP":
		case "-MF", "-MT", "-MQ":
			i++ // The next word is the option's value.
		default:
			kept = append(kept, args[i])
		}
	}
	return kept
}

// takeReportedFiles returns the absolute paths in the compiler's reports, and removes the reports.
func (j *buildJob) takeReportedFiles() ([]string, error) {
	rules, rulesErr := takeFile(filepath.Join(j.dir, makeRulesFile))
	list, listErr := takeFile(filepath.Join(j.dir, headerListFile))
	reported := prerequisites(rules)
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, "\n", "")
	for line := range strings.Lines(list) {
		reported = append(reported, unescape.Replace(line))
	}
	for i, path := range reported {
		if !filepath.IsAbs(path) {
			reported[i] = realPath(j.dir + "/" + path)
		}
	}
	return reported, errors.Join(rulesErr, listErr)
}

// takeFile reads and removes a file. One that is missing is empty.
func takeFile(path string) (string, error) {
	if !isRegular(path) {
		return "", nil
	}
	data, err := store.File(path).Head(int64(maxBundleSize))
	return string(data), errors.Join(err, os.Remove(path))
}

var makeWord = text.LazyRegexp(`(?:\\[ #]|[^ \n])+`)

// prerequisites lists the files that rules for make depend on.
func prerequisites(rules string) []string {
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	var files []string
	for rule := range strings.Lines(strings.ReplaceAll(rules, "\\\n", " ")) {
		if strings.HasPrefix(rule, "#") {
			continue
		}
		_, needed, _ := strings.Cut(rule, ": ")
		for _, word := range makeWord().FindAllString(needed, -1) {
			files = append(files, unescape.Replace(word))
		}
	}
	return files
}
