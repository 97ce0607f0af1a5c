package classroom

import (
	"strconv"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// rowsOf reads rows that are written as "name,id,verdict,score", with spaces between them.
func rowsOf(t *testing.T, list string) []Row {
	var rows []Row
	for row := range strings.FieldsSeq(list) {
		cells := strings.Split(row, ",")
		score, err := strconv.ParseFloat(cells[3], 64)
		must(t, err)
		entry := Entry{Verdict: problem.Verdict(cells[2]), Score: score}
		rows = append(rows, Row{Student: Student{Name: cells[0], ID: cells[1]}, Entries: []Entry{entry}})
	}
	return rows
}

func TestCompareListsTheMarksThatChanged(t *testing.T) {
	describe := func(m *Mark) string {
		if m == nil {
			return "-"
		}
		return m.Student + m.ID + ":" + string(m.Verdict)
	}
	for _, c := range []struct{ name, before, after, want string }{
		{"nothing", "Ann,1,AC,100 Bo,2,JE,0", "Bo,2,JE,0 Ann,1,AC,100", ""},
		{"the score", "Ann,1,WA,50", "Ann,1,WA,60", "Ann1:WA>Ann1:WA"},
		{"the verdict", "Ann,1,WA,0", "Ann,1,TLE,0", "Ann1:WA>Ann1:TLE"},
		{"marked at last", "Ann,1,JE,0", "Ann,1,WA,0", "Ann1:JE>Ann1:WA"},
		{"a roster gave the id", "zoe,,AC,100", "Zoé,7,AC,100", ""},
		{"a roster gave the name", "leeann,7,AC,100", "Ann,7,AC,100", ""},
		{"namesakes", "Ann,1,AC,100 Ann,2,WA,0", "Ann,2,WA,0 Ann,1,AC,100", ""},
		{"one more namesake", "Ann,2,WA,0", "Ann,1,AC,100 Ann,2,WA,0", "->Ann1:AC"},
		{"no ids", "Ann,,AC,100", "Bo,,AC,100", "->Bo:AC Ann:AC>-"},
	} {
		var old []Mark
		for _, row := range rowsOf(t, c.before) {
			old = append(old, row.Mark())
		}
		sheet := Sheet{Rows: rowsOf(t, c.after)}
		sheet.Compare(old)
		var changes []string
		for _, change := range sheet.Changes {
			changes = append(changes, describe(change.Before)+">"+describe(change.After))
		}
		if got := strings.Join(changes, " "); got != c.want || sheet.Changes == nil {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
