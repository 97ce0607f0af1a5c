package harden

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/check"
)

// plannedFile is a list of tests to be proposed as one case.
type plannedFile struct {
	name, why string
	tests     []check.Test
	// repetitive says that the file repeats a few tests, so that its second half adds nothing to its first.
	repetitive bool
}

// planRareFiles returns the files that cover the combinations which the problem's cases lack.
func planRareFiles(table *answerTable) []plannedFile {
	const maxFiles = 12
	chosen, neighbours := chooseTests(table)
	chosen = chosen[:min(len(chosen), maxFiles*table.testsPerFile)]
	var files []plannedFile
	for chunk := range slices.Chunk(chosen, table.testsPerFile) {
		files = append(files, rareFile(chunk))
	}

	// Neighbours get a file of their own only if there are enough to show that the problem turns on them.
	if table.testsPerFile > 1 && neighbours >= table.testsPerFile/4 {
		if file, ok := neighbourFile(table); ok {
			files = append(files, file)
		}
	}
	return files
}

// chosenTest is a test with the combination that it was chosen for.
type chosenTest struct {
	check.Test
	reason combination
}

// chooseTests returns an example of each combination that the cases lack. If a file holds many tests, it puts the
// neighbours of each rare combination beside the example, and also returns how many neighbours those are.
func chooseTests(table *answerTable) (chosen []chosenTest, neighbours int) {
	choose := func(test classifiedTest, reason combination) {
		if !slices.ContainsFunc(chosen, func(c chosenTest) bool { return bytes.Equal(c.Text, test.Text) }) {
			chosen = append(chosen, chosenTest{Test: test.Test, reason: reason})
		}
	}
	covered := map[combination]bool{}
	for _, c := range table.uncovered() {
		if covered[c] {
			continue
		}
		entry := table.entries[c]
		choose(entry.example, c)
		switch {
		case table.testsPerFile == 1:
			// Every test costs a whole case, so it counts for all the combinations that it has.
			for _, also := range table.combinationsOf(entry.example) {
				covered[also] = true
			}
		case table.isRare(c):
			for _, n := range entry.neighbours {
				choose(n.of, c)
				choose(n.test, c)
				neighbours++
			}
		}
	}
	return chosen, neighbours
}

// rareFile returns the file that holds some of the chosen tests.
func rareFile(chosen []chosenTest) plannedFile {
	first := chosen[0].reason
	last := chosen[len(chosen)-1].reason
	file := plannedFile{name: "rare", why: fmt.Sprintf("the answer is %s", first)}
	if len(chosen) > 1 {
		file.why = fmt.Sprintf("each kind of answer at each value, and near misses beside the rare ones: from %s to %s", first, last)
	}
	for _, c := range chosen {
		file.tests = append(file.tests, c.Test)
	}
	return file
}

// neighbourFile fills a file by repeating a few neighbours of the rarest combinations. On such a test, a program
// that searches for the rare answer has the most to rule out, so the file catches searches that prune too little.
func neighbourFile(table *answerTable) (file plannedFile, ok bool) {
	rarestFirst := table.uncovered()
	slices.SortStableFunc(rarestFirst, table.compareCounts)
	var tests []check.Test
	for _, c := range rarestFirst {
		if !table.isRare(c) {
			continue
		}
		for _, n := range table.entries[c].neighbours {
			// A neighbour that is shorter than the example is likely to be easier.
			if len(n.test.Text) >= len(n.of.Text) {
				tests = append(tests, n.test.Test)
			}
		}
	}
	if len(tests) == 0 {
		return plannedFile{}, false
	}

	maxDifferent := table.testsPerFile/12 + 1
	tests = tests[:min(len(tests), maxDifferent)]
	return plannedFile{
		name:       "near_misses",
		why:        "a full file of near misses beside the rarest answers",
		tests:      slices.Repeat(tests, table.testsPerFile)[:table.testsPerFile],
		repetitive: true,
	}, true
}
