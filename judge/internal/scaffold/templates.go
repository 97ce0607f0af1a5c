package scaffold

import (
	"embed"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Templates end in .tmpl so that Go's tools leave them alone. Each Kind has a folder, and so has the example of Init.
//
//go:embed templates
var templates embed.FS

// Kind is a kind of problem that there is a template for.
type Kind string

// These are the kinds.
const (
	// StdinKind is a program that reads standard input and prints its answer.
	StdinKind Kind = "stdin"
	// FileKind is a program that takes arguments, reads and writes files, and has an exit status.
	FileKind Kind = "file"
	// FunctionKind is a function that the problem's driver calls.
	FunctionKind Kind = "function"
)

// Kinds lists the names of the kinds, starting with the default.
func Kinds() []string { return []string{string(StdinKind), string(FileKind), string(FunctionKind)} }

// language is what the templates need to know of a language.
type language struct {
	id, extension string
	// include is the language's entry under "include:" in the spec of a function.
	include string
	// signature is that of the function, for the statement.
	signature string
}

// languages lists those that have templates, best first.
func languages() []language {
	return []language{
		{"cpp", ".cpp", `"@ID@/driver.cpp"`, "int larger(int a, int b)"},
		{"python", ".py", `{files: "@ID@/driver.py", entry: driver.py, submission: solution.py}`, "def larger(a, b)"},
		{"go", ".go", `"@ID@/driver.go"`, "func larger(a, b int) int"},
		{"c", ".c", `"@ID@/driver.c"`, "int larger(int a, int b)"},
		{"java", ".java", `{files: "@ID@/driver.java", entry: Driver}`, "class Solution { static int larger(int a, int b) }"},
		{"shell", ".sh", `{files: "@ID@/driver.sh", entry: driver.sh, submission: solution.sh}`, "larger A B"},
	}
}

// Languages lists the ids of the languages that a reference can be written in, best first.
func Languages() []string { return lists.Map(languages(), func(l language) string { return l.id }) }

func findLanguage(id string) (language, error) {
	i := slices.Index(Languages(), id)
	if i < 0 {
		return language{}, diag.Errorf(diag.Pos{}, "there is no template in the language %q", id).WithHint(diag.Suggest(id, Languages()))
	}
	return languages()[i], nil
}

// template names an embedded file, and the path in the workspace that it is written to.
type template struct{ name, path string }

// problemTemplates lists the files that every problem has. Their templates are in folder.
func problemTemplates(folder, id string, l language) []template {
	return []template{
		{folder + "/spec.yaml", "problems/" + id + ".yaml"},
		{folder + "/statement.md", "problems/" + id + ".md"},
		{folder + "/samples.yaml", "cases/" + id + "/samples.yaml"},
		{folder + "/main" + l.extension, "reference/" + id + "/main" + l.extension},
	}
}

// kindTemplates lists the files of a new problem of some kind.
func kindTemplates(kind Kind, id string, l language) []template {
	folder := string(kind)
	wanted := problemTemplates(folder, id, l)
	if kind == FileKind || kind == FunctionKind {
		wanted = append(wanted, template{folder + "/hidden.yaml", "cases/" + id + "/hidden.yaml"})
	}
	if kind == FunctionKind {
		wanted = append(wanted, template{folder + "/driver" + l.extension, "problems/" + id + "/driver" + l.extension})
	}
	return wanted
}

// content returns the template with its placeholders filled in.
func (t template) content(id string, l language) ([]byte, error) {
	data, err := templates.ReadFile("templates/" + t.name + ".tmpl")
	if err != nil {
		return nil, err
	}
	filled := strings.NewReplacer("@LANGUAGE@", l.id, "@INCLUDE@", l.include, "@SIGNATURE@", l.signature).Replace(string(data))
	return []byte(strings.ReplaceAll(filled, "@ID@", id)), nil
}
