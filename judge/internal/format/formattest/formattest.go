// Package formattest holds example formats and helpers for the tests of the format packages.
package formattest

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// EachFormat runs a subtest on the formats of Problems, RareFormats and Rules.
func EachFormat(t *testing.T, test func(t *testing.T, f *format.Format)) {
	EachRule(t, func(t *testing.T, _ Rule, f *format.Format) { test(t, f) })
	EachProblem(t, func(t *testing.T, _ Problem, f *format.Format) { test(t, f) })
	for i, source := range RareFormats() {
		t.Run(fmt.Sprint("rare ", i), func(t *testing.T) { test(t, Parse(t, source)) })
	}
}

// FirstFault returns the first fault of an error, with its place and hint.
func FirstFault(err error) string {
	if err == nil {
		return "no error"
	}
	first := diag.Findings(err)[0]
	return first.Pos.String() + ": " + first.Message + " / " + first.Hint
}

// Lines makes a format of some entries, the first on line 2.
func Lines(entries ...string) string { return "lines:\n- " + strings.Join(entries, "\n- ") }

// TryParse parses the value of "input:" as the file f.yaml.
func TryParse(source string) (*format.Format, error) {
	n, err := yamlnode.Parse("f.yaml", []byte(source))
	if err != nil {
		return nil, err
	}
	f := syntax.Parse(n)
	return f, n.Err()
}

// Parse is TryParse for a format that must have no faults.
func Parse(t testing.TB, source string) *format.Format {
	t.Helper()
	f, err := TryParse(source)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Check checks an input that has no name.
func Check(f *format.Format, input string) error {
	return check.Input(context.Background(), f, "", strings.NewReader(input), nil)
}

// Valid reports whether an input fits a format.
func Valid(f *format.Format, input []byte) bool {
	return check.Bytes(context.Background(), f, input) == nil
}

// EachProblem runs a subtest on each of Problems.
func EachProblem(t *testing.T, test func(t *testing.T, p Problem, f *format.Format)) {
	for _, p := range Problems() {
		t.Run(p.name, func(t *testing.T) { test(t, p, Parse(t, p.Format)) })
	}
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Integers returns the tokens of an input that are integers.
func Integers(input []byte) (all []int64) {
	for word := range bytes.FieldsSeq(input) {
		if n, err := strconv.ParseInt(string(word), 10, 64); err == nil {
			all = append(all, n)
		}
	}
	return all
}

// Generate makes an input, with pins written as NAME=VALUE.
func Generate(t testing.TB, f *format.Format, o generate.Options, pins ...string) []byte {
	t.Helper()
	o.Pins = Pins(t, pins...)
	input, err := generate.Input(t.Context(), f, o)
	if err != nil {
		t.Fatal(err)
	}
	return input
}

// Pins parses pins written as NAME=VALUE.
func Pins(t testing.TB, written ...string) (pins []format.Pin) {
	t.Helper()
	for _, s := range written {
		pin, err := format.ParsePin(s)
		if err != nil {
			t.Fatal(err)
		}
		pins = append(pins, pin)
	}
	return pins
}
