package icpc

import (
	"path"
	"strings"
)

// matches reports whether a glob, which may have "*" and "{a,b}", matches a name or a folder around it.
func matches(glob, name string) bool {
	for _, pattern := range expandBraces(strings.TrimSuffix(glob, "/")) {
		for part := name; part != "." && part != "/"; part = path.Dir(part) {
			matched, _ := path.Match(pattern, part) // A malformed pattern can still match as plain text.
			if matched || pattern == part {
				return true
			}
		}
	}
	return false
}

// expandBraces returns a pattern for each choice that the braces of a glob allow. It gives up after
// a number of steps that no real glob comes near, because the choices multiply.
func expandBraces(glob string) []string {
	const maxSteps = 10_000
	var expanded []string
	pending := []string{glob}
	for steps := 0; len(pending) > 0 && steps < maxSteps; steps++ {
		pattern := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		// The first brace that closes belongs to an innermost pair.
		head, tail, closed := strings.Cut(pattern, "}")
		opening := strings.LastIndexByte(head, '{')
		if !closed || opening < 0 {
			expanded = append(expanded, pattern)
			continue
		}
		for choice := range strings.SplitSeq(head[opening+1:], ",") {
			pending = append(pending, head[:opening]+choice+tail)
		}
	}
	return expanded
}
