package program

import (
	"slices"
	"strings"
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
