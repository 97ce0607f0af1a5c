package compare

import (
	"os"
	"strings"
	"testing"
)

// optionsNamed reads a heading of testdata/exercises.txt, such as "lines ignore_prompts".
func optionsNamed(heading string) Options {
	var o Options
	for name := range strings.FieldsSeq(heading) {
		keys, isSwitch := WithSwitch(name)
		switch {
		case isSwitch:
			o = o.With(Leniency{IgnoreCase: keys.IgnoreCase, IgnorePrompts: keys.IgnorePrompts, IgnoreDebug: keys.IgnoreDebug})
		case name == "tolerance":
			o.Absolute = 0.01
		default:
			o.Mode = Mode(name)
		}
	}
	return o
}

// The top of testdata/exercises.txt explains its rows.
func TestFirstYearExercises(t *testing.T) {
	table, err := os.ReadFile("testdata/exercises.txt")
	if err != nil {
		t.Fatal(err)
	}
	var o Options
	for i, row := range strings.Split(string(table), "\n") {
		if heading, found := strings.CutPrefix(row, "== "); found {
			o = optionsNamed(heading)
			continue
		}
		if row == "" || row[0] == '#' {
			continue
		}
		fields := append(strings.Split(strings.ReplaceAll(row, "⏎", "\n"), " | "), "", "")
		verdict, answer, output, input, otherAnswers := fields[0], fields[1]+"\n", fields[2]+"\n", fields[3]+"\n", fields[4]
		cases := []Example{{Input: memory(input), Answer: memory(answer)}}
		for other := range strings.SplitSeq(otherAnswers, ";") {
			cases = append(cases, Example{Input: memory(nil), Answer: memory(other)})
		}
		checker := o
		if o.Mode == Contains {
			checker.Rivals, err = FindRivals(cases, o)
			if err != nil {
				t.Fatal(err)
			}
		}
		m := mustCompare(t, answer, output, checker)
		if m == nil && verdict != "pass" {
			t.Errorf("line %d, %v: %s", i+1, o, row)
		}
		if m != nil && verdict == "pass" {
			t.Errorf("line %d, %v: %s\t(%s)", i+1, o, row, m.Message)
		}
	}
}
