package diag

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAnErrorNamesAsMuchOfItsPlaceAsIsKnown(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for pos, want := range map[Pos]string{
		{}: "bad", {File: "a"}: "a: bad", {File: "a", Line: 2}: "a:2: bad", {File: "a", Column: 3}: "a: bad",
		{filepath.Join(dir, "b", "a"), 2, 3}: "b/a:2:3: bad", {File: "/a"}: "/a: bad",
	} {
		if got := Errorf(pos, "bad").Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	_, err := os.Open("absent")
	if got := FileError("absent", err).Error(); got != "absent: no such file or directory" {
		t.Errorf("got %q", got)
	}
}

func TestFindingsKeepEachFaultsPlaceAndHint(t *testing.T) {
	fault := Errorf(Pos{File: "a", Line: 1}, "bad").WithHint("mend it")
	got := Findings(errors.Join(fault, errors.Join(errors.New("plain"), fmt.Errorf("the reference: %w", fault))))
	want := []Finding{
		{SeverityError, fault.Pos, "bad", "mend it"},
		{SeverityError, Pos{}, "plain", ""},
		{SeverityError, Pos{}, "the reference: a:1: bad", "mend it"},
	}
	if !slices.Equal(got, want) || Findings(nil) != nil {
		t.Errorf("got %+v", got)
	}
}

func TestSuggestGuessesOnlyWhatIsClose(t *testing.T) {
	known := []string{"time", "memory", "c"}
	for word, want := range map[string]string{
		"memroy": `did you mean "memory"?`, "TIME": `did you mean "time"?`, "times": `did you mean "time"?`,
		"x": "the choices are time, memory, c", "output": "the choices are time, memory, c",
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
	if near, far := DidYouMean("tmie", known), DidYouMean("output", known); near != `did you mean "time"?` || far != "" {
		t.Errorf("got %q and %q", near, far)
	}
	if got := Suggest("output", slices.Repeat(known, 10)); got != "" {
		t.Errorf("a long list is offered: %s", got)
	}
}

func TestDidYouMeanCountsLettersInAnyAlphabet(t *testing.T) {
	for word, want := range map[string]string{"сумам": `did you mean "сумма"?`, "число": ""} {
		if got := DidYouMean(word, []string{"сумма"}); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
