package syntax_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

const schemaPath = "../../../../docs/schema/input.schema.json"

func TestSchemaAgreesWithParse(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	formattest.Must(t, err)
	good := formattest.RareFormats()
	for _, p := range formattest.Problems() {
		good = append(good, p.Format)
	}
	for _, r := range formattest.Rules() {
		good = append(good, r.Small())
	}
	bad := []string{"[]", "{}", "lines: []", "lines: [n]", "{lines: [line: x], line: x}", "{constants: {1a: 1}, lines: [line: x]}"}
	for _, tests := range []string{"{}", "3", "{count: 1, until: x}", "{count: 1, max: 2}", "{until: x, sum: 3}"} {
		bad = append(bad, "{lines: [line: x], tests: "+tests+"}")
	}
	for _, item := range []string{
		"{}", "{line: x, text: y}", "lien: x", "line: [[x]]", "line: [{name: x}]", "line: [{chars: a}]", "line: [{values: 1, length: 2}]",
		"array: {length: 1}", "array: {values: 1}", "array: {length: 1, values: 1, sorted: up}", "array: {length: 1, values: 1, distinct: 1}",
		"array: {name: a b, length: 1, values: 1}", "matrix: {rows: 1, cols: 1, values: 1, sorted: true}", "grid: {rows: 1, cols: 1}",
		"grid: {rows: 1, cols: 1, chars: ab, count: {ab: 1}}", "repeat: {count: 1}", "repeat: {line: x}", "repeat: {count: 1, line: x, lines: [line: x]}",
		"choice: []", "choice: [x]", "tree: {vertices: 2, edges: 1}", "tree: {vertices: 2, first: 2}", "graph: {vertices: 2}", "string: {length: 1}",
		"string:", "then:", "{line: x, state: {a: 1}}", "tree: {vertices: 2, reachable: {form: 1}}",
	} {
		bad = append(bad, "lines:\n  - "+item)
	}
	for _, source := range slices.Concat(good, bad) {
		var value any
		formattest.Must(t, yaml.Unmarshal([]byte(source), &value))
		_, byParse := formattest.TryParse(source)
		want, bySchema := slices.Contains(good, source), schema.Validate(value)
		if (bySchema == nil) != want || (byParse == nil) != want {
			t.Errorf("%q: want valid = %v\nschema: %v\nParse: %v", source, want, bySchema, byParse)
		}
	}
}

func TestFormatsInTheManualWork(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/format.md")
	formattest.Must(t, err)
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	for _, example := range examples {
		root, err := yamlnode.Parse("format.md", example[1])
		formattest.Must(t, err)
		f := syntax.Parse(root.Fields("input")["input"])
		formattest.Must(t, root.Err())
		formattest.Generate(t, f, generate.Options{Scale: 10})
	}
}

func TestDeclarationsInTheGalleryWork(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/format.md")
	formattest.Must(t, err)
	gallery, _, _ := strings.Cut(string(page), "## Reference")
	rows := regexp.MustCompile("(?m)^\\| .* \\| `(.*)` \\|$").FindAllStringSubmatch(gallery, -1)
	if len(rows) < 20 {
		t.Fatalf("only %d rows were found", len(rows))
	}
	for _, row := range rows {
		f := formattest.Parse(t, formattest.Lines("line: [n m q k in 3..50]", strings.ReplaceAll(row[1], `\|`, "|")))
		formattest.Generate(t, f, generate.Options{Scale: 10})
	}
}
