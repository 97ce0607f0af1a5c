package classroom

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// stem is a name without its extension.
func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// hasExtension reports whether a name has one of the space-separated extensions, in any letter case.
func hasExtension(name, extensions string) bool {
	return isOneOf(strings.ToLower(path.Ext(name)), extensions)
}

func isZip(name string) bool { return hasExtension(name, ".zip") }

// isHidden reports whether a file or a folder is hidden, or is one that a system or a tool keeps for itself.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || isOneOf(strings.ToLower(name), "__macosx __pycache__ thumbs.db desktop.ini node_modules")
}

// isJunk reports whether a file or a folder is hidden, or was left behind by an editor or a build.
func isJunk(name string) bool {
	isAutosave := strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
	isLockOrBackup := strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~")
	return isHidden(name) || isAutosave || isLockOrBackup || hasExtension(name, ".bak .swp .orig .tmp .o .obj .class .pyc .dsym")
}

// isGenerated reports whether a folder within a student's work holds a build or a Python virtual environment.
func isGenerated(dir string) bool {
	name := strings.ToLower(filepath.Base(dir))
	if isOneOf(name, "target cmakefiles site-packages") || strings.HasPrefix(name, "cmake-build-") {
		return true
	}
	_, err := os.Lstat(filepath.Join(dir, "pyvenv.cfg"))
	return err == nil
}

var (
	browserCopyNumber = text.LazyRegexp(` ?\((\d{1,3})\)$`)
	canvasCopyNumber  = text.LazyRegexp(`-(\d{1,2})$`)
)

// copyNumber splits "maze (2).py" into "maze.py" and 2. With hyphens set, it splits "maze-2.py" too.
func copyNumber(name string, hyphens bool) (original string, number int) {
	patterns := []*regexp.Regexp{browserCopyNumber()}
	if hyphens {
		patterns = []*regexp.Regexp{canvasCopyNumber(), browserCopyNumber()}
	}
	base := stem(name)
	for _, pattern := range patterns {
		m := pattern.FindStringSubmatch(base)
		if m == nil || len(m[0]) >= len(path.Base(base)) {
			continue // A name such as "(1).py" has nothing left without its number.
		}
		n, _ := strconv.Atoi(m[1]) // It has at most three digits.
		number += n
		base = strings.TrimSuffix(base, m[0])
	}
	return base + path.Ext(name), number
}

func withoutCopyNumber(name string) string {
	original, _ := copyNumber(name, false)
	return original
}
