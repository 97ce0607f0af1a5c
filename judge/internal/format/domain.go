package format

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// Domain says which of the numbers between its bounds a variable may have.
type Domain struct{}

// isPrime reports whether x is a prime.
func (env *Env) isPrime(x bigint.Int) bool { return x.Big().ProbablyPrime(0) }
