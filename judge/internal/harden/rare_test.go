package harden

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func checkPlan(t *testing.T, table *answerTable, want ...string) {
	t.Helper()
	var got []string
	for _, file := range planRareFiles(table) {
		var texts []string
		for _, test := range file.tests {
			texts = append(texts, string(test.Text))
		}
		got = append(got, fmt.Sprintf("%s %v: %s", file.name, texts, file.why))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestNothingIsPlannedForWhatTheCasesHave(t *testing.T) {
	table := newAnswerTable(4)
	table.add(testAt("case", 2, "NO"), true)
	table.add(testAt("found", 2, "NO"), false)
	checkPlan(t, table)
}

func TestALoneTestCoversAllItsCombinations(t *testing.T) {
	table := newAnswerTable(1)
	table.add(testAt("case", 3, "NO"), true)
	table.add(testAt("yes", 1, "YES"), false)
	table.add(testAt("no", 5, "NO"), false)
	table.add(testAt("middle", 2, "NO"), false)
	checkPlan(t, table, "rare [yes]: the answer is YES", "rare [no]: the answer is NO at n = max")
}

func TestNeighboursGoBesideARareAnswer(t *testing.T) {
	const many = "each kind of answer at each value, and near misses beside the rare ones"
	for _, c := range []struct {
		name         string
		testsPerFile int
		miss         string
		want         []string
	}{
		{"they fill a file too", 4, "miss", []string{
			"rare [hit miss other]: " + many + ": from YES to NO at n = 4",
			"near_misses [miss miss miss miss]: a full file of near misses beside the rarest answers",
		}},
		{"but not if they are shorter than the hit", 2, "m", []string{
			"rare [hit m]: " + many + ": from YES to YES at n = 2",
			"rare [other]: the answer is NO at n = 4",
		}},
		{"or too few", 8, "miss", []string{
			"rare [hit miss other]: " + many + ": from YES to NO at n = 4",
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			hit := testAt("hit", 2, "YES")
			miss := testAt(c.miss, 2, "NO")
			table := yesNoTable(c.testsPerFile)
			table.add(testAt("case", 2, "NO"), true)
			table.add(testAt("other", 4, "NO"), false)
			table.add(hit, false)
			table.add(miss, false)
			table.addNeighbour(combination{kind: "YES", variable: "n", value: 2}, neighbour{test: miss, of: hit})
			checkPlan(t, table, c.want...)
		})
	}
}

func TestAtMostTwelveRareFilesArePlanned(t *testing.T) {
	table := newAnswerTable(1)
	for i := range 20 {
		table.add(testAt(fmt.Sprint(i), 3, fmt.Sprint("kind ", i)), false)
	}
	if got := len(planRareFiles(table)); got != 12 {
		t.Errorf("%d files are planned", got)
	}
}
