package cluster

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

// The parts of a job and its outcome are made of other packages' types, so a rename there could change the protocol
// unnoticed. The file lists their fields as released. Their order matters too, since a job's name is a hash of its JSON.
func TestThePartsOfAJobKeepTheirJSONFields(t *testing.T) {
	got := slices.Concat(
		jsonFields("problem", reflect.TypeFor[problemSnapshot]()),
		jsonFields("submission", reflect.TypeFor[program.PackedSource]()),
		jsonFields("options", reflect.TypeFor[jobOptions]()),
		jsonFields("result", reflect.TypeFor[resultMessage]()),
	)
	released, err := os.ReadFile("testdata/fields.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(released)), "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d: got %q, want %q", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("got %d fields, want %d", len(got), len(want))
	}
}

// jsonFields has a line for each value in a type's JSON, with its path and its kind.
func jsonFields(path string, t reflect.Type) []string {
	switch {
	case t.Kind() == reflect.Pointer:
		return jsonFields(path, t.Elem())
	case t.Implements(reflect.TypeFor[json.Marshaler]()), t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return []string{path + " custom"}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return jsonFields(path+"[]", t.Elem())
	case t.Kind() == reflect.Map:
		return jsonFields(path+"{}", t.Elem())
	case t.Kind() != reflect.Struct:
		return []string{fmt.Sprint(path, " ", t.Kind())}
	}
	var lines []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" {
			lines = append(lines, jsonFields(path, field.Type)...)
		} else if field.IsExported() && name != "-" {
			lines = append(lines, jsonFields(path+"."+cmp.Or(name, field.Name), field.Type)...)
		}
	}
	return lines
}
