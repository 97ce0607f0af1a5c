// Package python writes standalone Python programs that do what gavel does itself, for judges that do not have gavel.
// Validator translates an input format, and Checker writes a built-in comparer. Both follow the ICPC protocol.
package python

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

//go:embed scripts/reader.py
var readerScript string

// ruleScripts holds the functions for rules that only some formats have.
//
//go:embed scripts/rules
var ruleScripts embed.FS

// constantsPrefix marks an argument as meant for the translated format. A package gives a group's arguments to every
// validator, so the scripts around the other validators drop the arguments that start with it.
const constantsPrefix = "constants:"

// GroupArg returns the argument that makes the validator also check the tighter bounds of a group's format.
func GroupArg(f *format.Format) string {
	return constantsPrefix + strings.Join(strings.Fields(strings.Join(f.Overrides(), ",")), "")
}

// Validator returns a program that accepts the same inputs as the format whole. Constants are folded into a format
// when it is parsed, so the format of each group becomes a function of its own, which GroupArg selects.
func Validator(whole *format.Format, groups []*format.Format) string {
	w := &writer{loose: whole.Loose}
	w.include("expressions.py")
	if whole.Loose {
		w.include("spacing.py")
	}
	w.function("whole", whole)
	table := []string{`"": whole`}
	var known []string
	for _, f := range groups {
		arg := GroupArg(f)
		if slices.Contains(known, arg) {
			continue
		}
		known = append(known, arg)
		name := fmt.Sprint("group_", len(known))
		w.function(name, f)
		table = append(table, quote(arg)+": "+name)
	}
	fmt.Fprintf(w, "\n\nFORMATS = {\n    %s,\n}\n\nif __name__ == \"__main__\":\n    main()\n", strings.Join(table, ",\n    "))
	return readerScript + strings.Join(w.included, "") + w.String()
}

// writer holds the program so far. Most of its methods write the statements that read one kind of item of a format.
// The functions that those statements call, and the reader r, are defined in scripts/reader.py and scripts/rules.
type writer struct {
	strings.Builder
	depth int // the level of indentation
	loops int // the number of repeats so far in this function, which keeps their variables apart

	loose    bool
	included []string // the scripts that the statements so far need
}

// include adds a file of scripts/rules to the program, unless that has it already.
func (w *writer) include(name string) {
	content, err := ruleScripts.ReadFile("scripts/rules/" + name)
	if err != nil {
		panic(err) // The files are embedded, so only a mistake in gavel can cause this.
	}
	script := "\n\n" + string(content)
	if !slices.Contains(w.included, script) {
		w.included = append(w.included, script)
	}
}

func (w *writer) line(format string, args ...any) {
	w.WriteString(strings.Repeat("    ", w.depth) + fmt.Sprintf(format, args...) + "\n")
}

func (w *writer) indented(body func()) {
	w.depth++
	before := w.Len()
	body()
	if w.Len() == before {
		w.line("pass")
	}
	w.depth--
}

func (w *writer) function(name string, f *format.Format) {
	w.line("\n\ndef %s(r):", name)
	w.loops = 0
	w.indented(func() { w.block(f.Body) })
}

func (w *writer) block(items []format.Item) {
	for _, item := range items {
		switch item := item.(type) {
		case *format.Line:
			w.fields(item)
		case *format.Grid:
			w.grid(item)
		case *format.Adjacency:
			w.adjacency(item)
		case *format.Repeat:
			w.repeat(item)
		case *format.Choice:
			w.choice(item)
		case *format.Assert:
			w.assert(item)
		case *format.Update:
			w.update(item)
		case *format.Tally:
			w.bounded(item.Var, variable(item.Counter))
		}
	}
}
