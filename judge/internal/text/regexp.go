package text

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles a pattern when it is first used, which keeps the start of every command fast.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
