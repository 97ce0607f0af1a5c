package spec

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

const (
	schemaDir  = "../../../docs/schema/"
	specSchema = schemaDir + "problem.schema.json"
	setSchema  = schemaDir + "cases.schema.json"
)

var update = flag.Bool("update", false, "rewrite the files in docs/schema")

// checkAgreement saves each document as file and holds both the loader and the schema to its verdict.
func checkAgreement(t *testing.T, schemaPath, file string, good, bad []string) {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	must(t, err)
	for _, document := range slices.Concat(good, bad) {
		var value any
		must(t, yaml.Unmarshal([]byte(document), &value))
		bySchema := schema.Validate(value)
		_, byLoader := Load("p", tree{file: document, "problems/r.c": "", "problems/d/1.in": ""}.workspace(t))
		want := slices.Contains(good, document)
		if (bySchema == nil) != want || (byLoader == nil) != want {
			t.Errorf("%q: want valid = %v\nschema: %v\nloader: %v", document, want, bySchema, byLoader)
		}
	}
}

func TestSpecSchemaAgreesWithLoader(t *testing.T) {
	good := []string{
		"", "version: 1", "name: 1984", "raw: true", "limits:", "limits: {time: 1.5, memory: 256, output: 1 GiB}",
		"limits: {time: 500ms, memory: 256MB}", "limits: {time: 2 Seconds, memory: .5g}", "checker: ignore_case",
		"checker: {}", "checker: {tolerance: 1.0e-6, exact_integers: true}", "checker: {mode: lines, relative_tolerance: '1e-6'}",
		"checker: {mode: exact, ignore_case: false}", "reference: r.c", "reference: {path: r.c, language: cpp, entry: x}",
		"cases: d", "cases: [d/1.in]", "input: {lines: [{line: [n in 1..5]}]}", "validator: r.c", "generator: [r.c, {program: r.c, args: 5 x}]",
		"validator: {program: r.c, protocol: icpc, args: [a b]}", "checker: r.c", "checker: {program: r.c, protocol: icpc, score: percent}",
		"{interactor: r.c, passes: 2}", "files: {input: a, output: b}", "include: {c: r.c, go: {files: [d], entry: x, submission: y}}",
		"limits: {time_multipliers: {python: 2.5}}", "{cases: d, groups: [{name: 1, points: 5, scoring: min}, {name: b, cases: 1, points: 0, requires: 1}]}",
	}
	for _, mode := range compare.Modes() {
		good = append(good, "checker: "+mode, "checker: {mode: "+mode+"}")
	}
	checkAgreement(t, specSchema, "problems/p.yaml", good, []string{
		"[]", "text", "nam: x", "name:", "name: ''", "name: [x]", "version: 2", "version: 0", "raw: maybe", "limits: 1",
		"limits: {time: 0}", "limits: {time: -1s}", "limits: {time: 0s}", "limits: {time: 1 week}", "limits: {time: 100000}",
		"limits: {memory: -1}", "limits: {memory: 268435456}", "limits: {memory: lots}", "limits: {memory: }", "limits: {stack: 1}",
		"checker:", "checker: float", "checker: [tokens]", "checker: {mode: ignore_case}", "checker: {tolerance: 0}",
		"checker: {tolerance: tiny}", "checker: {mode: exact, tolerance: 0.1}", "checker: {mode: exact, ignore_case: true}",
		"checker: {exact_integers: true}", "reference:", "reference: {language: c}", "reference: [r.c]", "cases: []", "cases: [{input: 1}]",
		"input: 5", "input: {line: []}", "validator: {args: x}", "validator: {program: r.c, protocol: kattis}", "generator: {program: r.c, protocol: icpc}",
		"checker: {protocol: icpc}", "checker: {program: r.c, tolerance: 1}", "interactor: {program: r.c, score: half}", "passes: 0",
		"files: {input: a/b}", "include: {c: {entry: x}}", "limits: {time_multipliers: {c: 0}}", "groups: []", "groups: [{name: a}]",
		"groups: [{name: a, points: -1}]", "solutions: {a: {verdcit: WA}}",
	})
}

func TestCaseSetSchemaAgreesWithLoader(t *testing.T) {
	checkAgreement(t, setSchema, "cases/p/s.yaml", []string{
		"", "cases:", "{version: 1, cases: []}", "cases: [{input: }]", "cases: [{name: 7, input: 010, output: null}]",
		"cases: [{name: a b, input: true, output: ''}]", "cases: [{generate: ../../problems/r.c 5}]",
		"{cases: [{input: 1, accept: 1, reject: [2, 3]}], invalid_inputs: [{input: x}]}",
	}, []string{
		"- input: 1", "tests: []", "version: 2", "cases: x", "cases: [x]", "cases: [~]", "cases: [{}]", "cases: [{output: 1}]",
		"cases: [{input: [1]}]", "cases: [{input: 1, answer: 1}]", "cases: [{name: a/b, input: 1}]",
		"cases: [{name: '', input: 1}]", `cases: [{name: "a\nb", input: 1}]`, "cases: [{input: 1, generate: ../../problems/r.c}]", "cases: [{generate: {}}]",
		"invalid_inputs: [{input: 1, output: 1}]", "cases: [{input: 1, accept: {a: b}}]",
	})
}

func TestPublishedSchemasAreCurrent(t *testing.T) {
	files, err := Schemas()
	must(t, err)
	for _, file := range files {
		path := schemaDir + file.Name
		if *update {
			must(t, os.WriteFile(path, file.JSON, 0o644))
		}
		published, err := os.ReadFile(path)
		must(t, err)
		if !bytes.Equal(published, file.JSON) {
			t.Errorf("docs/schema/%s is stale: run go generate ./judge/internal/spec", file.Name)
		}
	}
}

func TestSchemaShowsTheDefaultLimits(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(specSchema + "#/definitions/limits")
	must(t, err)
	var written string
	for _, key := range []string{"time", "memory", "output"} {
		written += fmt.Sprintf("  %s: %v\n", key, *compiled.Properties[key].Default)
	}
	equal(t, tree{"problems/p.yaml": "limits:\n" + written}.load(t).Limits, problem.DefaultLimits())
}
