package sourcename

import (
	"path"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

func TestMatch(t *testing.T) {
	candidates := []Candidate{
		{ID: "a-theatre-square", URL: "https://judge.example/contest/1985/problem/A"},
		{ID: "b1-easy", URL: "https://judge.example/problemset/problem/1985/B1?lang=en"},
		{ID: "b2-hard"},
		{ID: "c-frog", URL: "https://judge.example/contests/abc300/tasks/abc300_c"},
		{ID: "d-one"},
		{ID: "d-two"},
		{ID: "sum"},
		{ID: "sum-of-two"},
		{ID: "Tree"},
		{ID: "tree"},
		{ID: "mainframe"},
		{ID: "2048"},
		{ID: "rose"},
		{ID: "rosé", Aliases: []string{"exercício1"}},
	}
	for source, want := range map[string]string{
		"a": "a-theatre-square", "A": "a-theatre-square", "a2": "a-theatre-square", "a_brute": "a-theatre-square",
		"1985a": "a-theatre-square", "1985_A_slow": "a-theatre-square", "1986a": "", "1985B1": "b1-easy", "abc300_c": "c-frog",
		"ATheatreSquare": "a-theatre-square", "A_Theatre": "a-theatre-square", "theatre_square": "a-theatre-square",
		"b2": "b2-hard", "b": "b1-easy b2-hard", "b3": "", "d": "d-one d-two", "d_fast": "d-one d-two",
		"sum": "sum", "SUM": "sum", "sum_fast": "sum", "sum_of": "sum-of-two", "sum_of_two_2": "sum-of-two", "su": "sum sum-of-two",
		"tree": "tree", "TREE": "Tree tree", "_2048": "2048", "main": "", "mainf": "mainframe", "zzz": "", "_": "",
		"a/main": "a-theatre-square", "A/Main": "a-theatre-square", "a/dp": "a-theatre-square", "d/sol2": "d-one d-two",
		"sum/a": "sum", "a/c": "c-frog", "src/main": "", "su/dp": "",
		"rose": "rose", "Rosé": "rosé", "rose\u0301": "rosé", "rose\u0301_fast": "rosé", "ann_exerci\u0301cio1": "rosé",
	} {
		folder, stem := path.Split(source)
		found := Match(Source{Stem: stem, Folder: strings.TrimSuffix(folder, "/")}, candidates)
		if got := strings.Join(lists.Map(found, func(c Candidate) string { return c.ID }), " "); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
