package bench

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/testenv"
)

// inferenceLoad is a set of cases to infer a format from.
type inferenceLoad struct {
	name  string
	cases int
	// input makes the text of one case.
	input func(random *rand.Rand) []byte
}

func randomArray(length int, largest int64) func(*rand.Rand) []byte {
	return func(random *rand.Rand) []byte {
		input := fmt.Appendln(nil, length)
		for range length {
			input = append(strconv.AppendInt(input, 1+random.Int64N(largest), 10), ' ')
		}
		input[len(input)-1] = '\n'
		return input
	}
}

func randomTree(random *rand.Rand) []byte {
	vertices := 200_000 - random.IntN(1000)
	input := fmt.Appendln(nil, vertices)
	order := random.Perm(vertices)
	for i := 1; i < vertices; i++ {
		input = fmt.Appendln(input, order[i]+1, order[random.IntN(i)]+1)
	}
	return input
}

func randomQueries(random *rand.Rand) []byte {
	const length, queries = 200_000, 620_000
	input := fmt.Appendln(nil, length, queries)
	for range queries {
		left := 1 + random.IntN(length)
		if random.IntN(2) == 0 {
			input = fmt.Appendln(input, 1, left, left+random.IntN(length-left+1))
		} else {
			input = fmt.Appendln(input, 2, left, random.IntN(1e9))
		}
	}
	return input
}

func smallTests(count int) func(*rand.Rand) []byte {
	return func(random *rand.Rand) []byte {
		input := fmt.Appendln(nil, count)
		for range count {
			input = append(input, randomArray(1+random.IntN(10), 999)(random)...)
		}
		return input
	}
}

func BenchmarkInfer(b *testing.B) {
	wc := testenv.Tool(b, "wc")
	// All but the first have about 100 MB.
	loads := []inferenceLoad{
		{"samples", 3, smallTests(4)},
		{"arrays", 51, randomArray(200_000, 1e9)},
		{"one array", 1, randomArray(10_100_000, 1e9)},
		{"trees", 39, randomTree},
		{"queries", 10, randomQueries},
		{"small tests", 43, smallTests(100_000)},
		{"one array of digits", 1, randomArray(50_000_000, 9)},
	}
	for _, load := range loads {
		b.Run(load.name, func(b *testing.B) {
			s := newSite(b)
			random := rand.New(rand.NewPCG(1, 2))
			counting := []string{"-w"}
			for i := range load.cases {
				counting = append(counting, s.write(filepath.Join("cases", fmt.Sprint(i, ".in")), string(load.input(random))))
			}
			args := []string{"infer", s.path("cases")}
			s.race(s.timer(args...), func() time.Duration { return s.run(exec.Command(wc, counting...)) }, "x-wc")
			s.reportMemory(args...)
		})
	}
}
