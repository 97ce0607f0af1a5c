package harden

import (
	"fmt"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
)

func TestLearnKeepsTheLatestNeighbours(t *testing.T) {
	f := formattest.Parse(t, "tests: {count: 1..9}\n"+formattest.Lines("line: [n in 1..5]"))
	search := answerSearch{format: f, table: newAnswerTable(9)}
	search.learn(t.Context(), draft{input: []byte("1\n3\n")}, []byte("YES\n"))

	yes := combination{kind: "YES", variable: "n", value: 3}
	entry := search.table.entries[yes]
	from := parent{combination: yes, example: entry.example}
	mutations := draft{input: []byte("5\n1\n2\n3\n4\n5\n"), parents: []parent{from, from, from, from, from}}
	search.learn(t.Context(), mutations, []byte("NO\nNO\nYES\nNO\nNO\n"))

	got := ""
	for _, n := range entry.neighbours {
		got += fmt.Sprintf("%q to %q; ", n.of.Text, n.test.Text)
	}
	if want := `"3\n" to "2\n"; "3\n" to "4\n"; "3\n" to "5\n"; `; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if entry.count != 2 || entry.covered {
		t.Errorf("the count is %d and covered is %t, want 2 and false", entry.count, entry.covered)
	}
}
