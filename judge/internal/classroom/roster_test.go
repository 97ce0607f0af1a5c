package classroom

import (
	"encoding/csv"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/htmlindex"
	"pgregory.net/rapid"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func people(r *Roster) string {
	var all []string
	for _, p := range r.people {
		all = append(all, strings.TrimSuffix(p.Name+"#"+p.ID, "#"))
	}
	return strings.Join(all, " | ")
}

func inUTF16(s string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestRostersAsTheyAreSaved(t *testing.T) {
	const both = "Zoé Lee#07 | Bo Wu#8"
	for name, c := range map[string]struct{ saved, want string }{
		"Excel UTF-8":   {"\xef\xbb\xbfName,ID\r\nZoé Lee,07\r\nBo Wu,8\r\n,\r\n", both},
		"Excel legacy":  {"Name;ID\r\nZo\xe9 Lee;07\r\nBo Wu;8\r\n", both},
		"Excel Unicode": {inUTF16("Name\tID\r\nZoé Lee\t07\r\nBo Wu\t8\r\n"), both},
		"Excel for Mac": {"Name,ID\rZoé Lee,07\rBo Wu,8", both},
		"sep":           {"sep=;\nName;ID\nZoé Lee;07\nBo Wu;8\n", both},
		"a title":       {"CS1, autumn\n\nName;ID\nZoé Lee;07\nBo Wu;8\n", both},
		"as numbers":    {"Name,ID\nZoé Lee,07\nBo Wu,8.0\nTotal,15\n", both},
		"German":        {"Name;Vorname;Matrikelnummer\nLee;Zoé;07\nWu;Bo;8\n", both},
		"no headings":   {"07,Zoé,Lee\n8,Bo,Wu\n", both},
		"twice":         {"\"name\",\"id\"\n\"Zoé\nLee\",\"07\"\nBo Wu,8\nBo Wu,8\n", both},
		"Moodle":        {"\"First name\",\"Last name\",\"ID number\",\"Email address\"\nZoé,Lee,07,z@example.org\nBo,Wu,8,b@example.org\n", both},
		"worksheet":     {"Identifier,\"Full name\",Status\n\"Participant 07\",\"Zoé Lee\",x\n\"Participant 8\",\"Bo Wu\",x\n", both},
		"Canvas":        {"Student,ID,SIS User ID\n    Points Possible,,\n\"Lee, Zoé\",7,x1\n\"Student, Test\",9,\n", "Lee, Zoé#7"},
		"one column":    {"Name\nLee, Zoé\nLee, Bo\nLee, Bo\n", "Lee, Zoé | Lee, Bo | Lee, Bo"},
		"a nickname":    {"name,id\nBo \"B\" Wu,AB 12\n", `Bo "B" Wu#AB 12`},
		"open quote":    {"name,id\n\"Zoé Lee,07\nBo Wu,8\n", "r.csv:2: not valid CSV"},
		"a workbook":    {"PK\x03\x04", "r.csv: the roster is not text"},
		"empty":         {"name\n", "r.csv: the roster has no students"},
	} {
		r, err := ReadRoster(filepath.Join(tree{"r.csv": c.saved}.write(t), "r.csv"), "")
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %s", name, err, c.want)
		} else if err == nil && people(r) != c.want {
			t.Errorf("%s: got %s, want %s", name, people(r), c.want)
		}
	}
}

func TestNoRosterIsGarbledInSilence(t *testing.T) {
	const refused, warned = "refused", "warned"
	for _, c := range []struct {
		encoding      text.Encoding
		name, unnamed string // unnamed is what happens when the encoding is not named
	}{
		{"windows-1252", "Jürgen Weiß", warned},
		{"windows-1252", "Þórður Guðríðarson", warned},
		{"windows-1252", "Conceição O’Neill", warned},
		{"windows-1250", "Łukasz Wójcik", warned},
		{"windows-1251", "Иван Ли", refused},
		{"windows-1253", "Νίκος", refused},
		{"shift_jis", "佐藤 花子", refused},
		{"gbk", "王伟", refused},
	} {
		codec, err := htmlindex.Get(string(c.encoding))
		must(t, err)
		saved, err := codec.NewEncoder().Bytes([]byte("Name;ID\r\n" + c.name + ";1\r\n"))
		must(t, err)

		r, err := parseRoster("r.csv", saved, c.encoding)
		must(t, err)
		if people(r) != c.name+"#1" || len(r.warnings) > 0 {
			t.Errorf("%s: got %s, %v", c.name, people(r), r.warnings)
		}

		r, err = parseRoster("r.csv", saved, "")
		got, findings := refused, diag.Findings(err)
		if err == nil {
			got, findings = warned, r.warnings
		}
		if got != c.unnamed || len(findings) != 1 || !strings.Contains(findings[0].Hint, "--encoding") {
			t.Errorf("%s was %s: %v", c.name, got, findings)
		}
	}
}

func TestTheRosterSaysWhoIsWho(t *testing.T) {
	const m = "_assignsubmission_file/"
	for _, c := range []struct {
		name, roster string
		files        tree
		want         string
	}{
		{"absent and unknown", "name,id\nAnn Lee,5\nBo Wu,1", named("Lee Ann_1"+m+"a.py", "Cy_5"+m+"c.py"), "Ann Lee#5 a.py | Bo Wu#1 | Cy#5 c.py"},
		{"namesakes", "name,id\nAnn,5\nAnn,6", named("Ann_1"+m+"a.py", "Ann_2"+m+"b.py"), "Ann#1? a.py | Ann#2? b.py"},
		{"one of two namesakes", "name,id\nAnn,5\nAnn,6", named("Ann_1" + m + "a.py"), "Ann? | Ann#1? a.py"},
		{"a namesake by number", "name,id\nAnn,5\nAnn,6", named("ann_5_90_a.py", "ann_9_91_b.py"), "Ann#5 a.py | Ann#6 b.py"},
		{"a namesake not listed", "name,id\nAnn,5", named("ann_5_90_a.py", "ann_9_91_b.py"), "Ann#5 a.py | ann#9 b.py"},
		{"turned round", "name\nAnn Lee\nLee Ann", named("Lee Ann_1" + m + "a.py"), "Ann Lee | Lee Ann#1 a.py"},
		{"blind marking", "Identifier,Full name\nParticipant 1,Ann\nParticipant 2,Bo", named("Participant_2" + m + "a.py"), "Ann#1 | Bo#2 a.py"},
		{"another assignment's numbers", "Identifier,Full name\nParticipant 1,Ann\nParticipant 2,Bo", named("Ann_2" + m + "a.py"), "Ann#1 a.py | Bo#2"},
		{"Canvas drops letters", "name\n\"Müller, Zoé\"", named("mllerzo_5_90_a.py"), "Müller, Zoé#5 a.py"},
		{"two ways in", "name,email\nAnn Lee,al7@example.org", named("al7.py", "Ann Lee/r.pdf"), "Ann Lee al7.py"},
		{"a dropped zero", "name,id\nAnn,123", named("0123.py", "9.py"), "Ann#123 0123.py | 9 9.py"},
		{"resembling", "name,id\nAnn M. Lee,1\nBo Wu,20231", named("ann lee.py", "hw3_20231.py"), "Ann M. Lee#1? ann lee.py | Bo Wu#20231? hw3_20231.py"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := parseRoster("r.csv", []byte(c.roster), "")
			must(t, err)
			if got := brief(read(t, c.files.write(t), r, "maze")); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestRowsAreAsManyAsPeople(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var saved strings.Builder
		w := csv.NewWriter(&saved)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		records := [][]string{{"Name", "ID"}}
		var rows []Row
		var submissions []*submission
		for i, name := range rapid.SliceOfN(rapid.SampledFrom([]string{"Ann Lee", "Lee Ann", "Lee, Ann", "Ann", "Zoé", "Zoe", `Bo "B"; Wu`}), 1, 9).Draw(t, "names") {
			id := string(rune('1' + i))
			records = append(records, []string{name, id})
			if rapid.Bool().Draw(t, "submits") {
				student := Student{Name: name, ID: rapid.SampledFrom([]string{id, "10" + id}).Draw(t, "id")}
				submissions = append(submissions, &submission{Student: student, origin: moodle})
				rows = append(rows, Row{Student: student, Entries: []Entry{{File: id}}})
			}
		}
		_ = w.WriteAll(records) // to memory
		r, err := parseRoster("r.csv", []byte(saved.String()), "")
		if err != nil {
			t.Fatal(err)
		}
		rows = r.apply(rows, submissions, []string{"p"})
		judged := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Entries[0].File == "" })
		misplaced := slices.ContainsFunc(judged, func(r Row) bool { return !r.Total().Unclear && r.ID != r.Entries[0].File })
		if len(rows) != len(records)-1 || len(judged) != len(submissions) || misplaced {
			t.Fatalf("%d people have the rows %s", len(records)-1, brief(rows))
		}
	})
}

func FuzzRoster(f *testing.F) {
	for _, saved := range []string{"name,id\nAnn,1\n", "sep=;\nLee;Ann;a@b\n", "\"a\nb", "Identifier\nParticipant 4", "\t\n;"} {
		f.Add([]byte(saved))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := parseRoster("r.csv", data, "")
		if err != nil {
			return
		}
		rows := r.apply(nil, nil, []string{"p"})
		if len(rows) != len(r.people) || slices.ContainsFunc(rows, func(r Row) bool { return r.Name == "" }) {
			t.Errorf("%s became %s", people(r), brief(rows))
		}
	})
}
