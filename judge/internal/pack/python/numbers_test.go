package python

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestDerivedValidatorKnowsPrimesAndPermutationsOfDomains(t *testing.T) {
	python := startPython(t)
	python.load(t, Validator(formattest.Parse(t, formattest.Lines("line: p in -9..10^30", "assert: prime(p)")), nil))
	for number, want := range map[string]bool{
		"-7": false, "1": false, "2": true, "53": true, "61": true, "3481": false, "3491": true, "4759123141": false,
		"3825123056546413051": false, "18446744073709551557": true, "18446744073709551629": false,
	} {
		if python.accepts(t, "fault", []byte(number+"\n")) != want {
			t.Errorf("%s: want %v", number, want)
		}
	}

	r := rand.New(rand.NewPCG(4, 4))
	for range 20 {
		values, allowed := formattest.RandomValues(r)
		python.load(t, Validator(formattest.Parse(t, formattest.Lines("line: n in 0..99", "array: {length: n, permutation: true, values: "+values+"}")), nil))
		for _, some := range [][]int{allowed, allowed[1:], allowed[:len(allowed)-1]} {
			input := fmt.Sprintf("%d\n%s\n", len(some), strings.Trim(fmt.Sprint(some), "[]"))
			if python.accepts(t, "fault", []byte(input)) != (len(some) == len(allowed)) {
				t.Errorf("%s: Python is wrong about %q", values, input)
			}
		}
	}
}
