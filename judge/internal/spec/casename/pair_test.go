package casename

import (
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// The tests of package spec have the examples of each rule. These hold for any names.

func filesAt(paths []string) []File {
	return lists.Map(lists.Unique(paths), func(name string) File {
		folder, base := path.Split(name)
		folder = strings.TrimSuffix(folder, "/")
		return File{Dir: path.Join("/cases", folder), Folder: folder, Name: base}
	})
}

// uses counts how often each file appears among the cases, the ambiguities and the unused files.
func uses(pairing Pairing) map[File]int {
	var all []File
	for _, c := range pairing.Cases {
		all = append(all, c.Input)
		all = append(all, c.Answers...)
	}
	for _, ambiguity := range pairing.Ambiguities {
		all = append(all, ambiguity.Answer)
		all = append(all, ambiguity.Inputs...)
	}
	for _, unused := range pairing.Unused {
		all = append(all, unused.File)
	}
	counts := map[File]int{}
	for _, f := range all {
		counts[f]++
	}
	return counts
}

// checkPairing checks that no file is used twice, and that no .in, .ans or .out file is passed over in silence.
func checkPairing(t *testing.T, paths []string, hasSpec bool) {
	t.Helper()
	files := filesAt(paths)
	pairing := Pair(slices.Clone(files), Options{InIsAlwaysInput: hasSpec, IsProgram: func(File) bool { return false }})
	counts := uses(pairing)
	for _, f := range files {
		// An ambiguity is an error, and names only the first of its answers.
		mustAppear := nativeRole(f.Name) != noRole && len(pairing.Ambiguities) == 0
		if counts[f] > 1 || mustAppear && counts[f] == 0 {
			t.Fatalf("among %q, %s appears %d times in %+v", paths, f.Path(), counts[f], pairing)
		}
	}
}

func randomPaths(random *rand.Rand) []string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	paths := make([]string, 1+random.IntN(8))
	for i := range paths {
		paths[i] = pick("", "", "", "in/", "out/", "1/", "large_input/") +
			pick("1", "1", "2", "input", "output", "input1", "expected_output1", "I", "O", "a", "notes", "lib") +
			pick("", "", ".in", ".in", ".out", ".ans", ".a", ".1", ".txt") +
			pick("", "", "", "", ".txt", ".dat", ".out", ".old", ".gz", ".cpp")
	}
	return paths
}

func TestEveryFileIsAccountedForOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		checkPairing(t, randomPaths(random), i%2 == 0)
	}
}

func FuzzPair(f *testing.F) {
	f.Add("1.in\n1.ans\n1.in.old\nin/1.in\nout/1.in", true)
	f.Add("I.1\nO.1\ninput/input00.txt\noutput/expected_output00.txt\n01\n01.a", false)
	f.Fuzz(func(t *testing.T, listing string, hasSpec bool) {
		// The search for cases gives clean paths, and leaves out hidden files.
		isFound := func(name string) bool {
			return fs.ValidPath(name) && !strings.Contains(name, "\x00") && !strings.Contains("/"+name, "/.")
		}
		checkPairing(t, lists.Filter(strings.Split(listing, "\n"), isFound), hasSpec)
	})
}
