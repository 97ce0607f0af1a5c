package program

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// withOneThread adds the variables that hold numeric libraries to one thread, unless env sets them. Such a library
// starts a thread for each of the host's cores, and their waiting counts as the program's CPU time.
func withOneThread(env template) template {
	for _, name := range []string{
		"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS",
		"VECLIB_MAXIMUM_THREADS", "NUMEXPR_NUM_THREADS", "NUMBA_NUM_THREADS", "POLARS_MAX_THREADS", "RAYON_NUM_THREADS",
	} {
		if !env.sets(name) {
			env = append(env, name+"=1")
		}
	}
	return env
}

// sets reports whether a list of NAME=VALUE has a name.
func (t template) sets(name string) bool {
	return slices.ContainsFunc(t, func(variable string) bool { return strings.HasPrefix(variable, name+"=") })
}

// valueOf returns the value of a name in a list of NAME=VALUE, or "".
func (t template) valueOf(name string) string {
	for _, variable := range t {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}

// with returns a list of NAME=VALUE in which the changes replace the variables of the same names.
func (t template) with(changes template) template {
	isKept := func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !changes.sets(name)
	}
	return slices.Concat(lists.Filter(t, isKept), changes)
}

// withAppended returns a list of NAME=VALUE in which a variable ends in one more item, after a separator.
func (t template) withAppended(name, separator, item string) template {
	value := t.valueOf(name)
	if value != "" {
		value += separator
	}
	return t.with(template{name + "=" + value + item})
}
