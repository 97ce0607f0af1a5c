package export

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/markup"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const maxStatement = 4 * units.MiB

// statementLanguage reads the code in a name such as problem.sv.tex, or Polygon's folder.
func statementLanguage(statement string) string {
	if m := regexp.MustCompile(`^problem\.([a-z]{2,3}(-[A-Z]{2})?)\.\w+$`).FindStringSubmatch(filepath.Base(statement)); m != nil {
		return m[1]
	}
	codes := map[string]string{"russian": "ru", "chinese": "zh", "ukrainian": "uk", "spanish": "es", "portuguese": "pt", "french": "fr", "german": "de"}
	if code, ok := codes[filepath.Base(filepath.Dir(statement))]; ok {
		return code
	}
	return "en"
}

// addStatement keeps the statement's form if the version has it. Markdown becomes LaTeX for the legacy one.
func (e *exporter) addStatement() error {
	source, folder := e.Problem.Statement, e.spelled("statement", "problem_statement")
	name := folder + "/problem." + statementLanguage(source)
	form, body := strings.ToLower(filepath.Ext(source)), ""
	switch form {
	case ".pdf":
		e.add(name+form, store.File(source))
		return nil
	case ".md", ".tex":
		data, err := store.TextFile(source).Head(int64(maxStatement) + 1)
		if err != nil {
			return err
		} else if units.Size(len(data)) > maxStatement {
			return cannotExport(source, "", "a statement may have at most %s", maxStatement)
		}
		body = e.withPictures(folder, e.withConstants(data))
	default:
		e.lose("statement", "there is none in Markdown, LaTeX or PDF, so the package's has only the title")
	}
	if form != ".tex" {
		// Judges print the title themselves.
		body, form = regexp.MustCompile(`\A\s*# .*\n+`).ReplaceAllString(body, ""), ".md"
		if e.legacy() {
			body, form = markup.ToLaTeX(body), ".tex"
		}
	} else if strings.Contains(body, `\begin{problem}`) {
		body = markup.FromOlymp(body)
	}
	if form == ".tex" && !strings.Contains(body, `\problemname`) {
		body = `\problemname{` + markup.EscapeLaTeX(e.Problem.Name) + "}\n\n" + body
	}
	e.addText(name+form, body)
	return nil
}

func (e *exporter) withConstants(statement []byte) string {
	body := string(program.Substitute(statement, e.Problem.Constants))
	for name, value := range e.Problem.Constants {
		body = strings.ReplaceAll(body, `\constant{`+name+"}", value)
	}
	return body
}

// withPictures copies the files that a statement shows, if they are in or below its folder, and points it at the copies.
func (e *exporter) withPictures(folder, body string) string {
	uses := regexp.MustCompile(`(!\[[^\]\n]*\]\(|\\includegraphics(?:\[[^\]]*\])?\{|\\illustration\{[^}]*\}\{|\\input\{)([^)}\s]+)`)
	copied := map[string]bool{}
	return uses.ReplaceAllStringFunc(body, func(use string) string {
		m := uses.FindStringSubmatch(use)
		for _, extension := range []string{"", ".tex", ".pdf", ".png", ".jpg", ".jpeg"} {
			data, err := readBelow(filepath.Dir(e.Problem.Statement), m[2]+extension)
			if err != nil {
				continue
			}
			name := plainName(filepath.Clean(m[2] + extension))
			if !copied[name] {
				copied[name] = true
				e.add(folder+"/"+name, store.Bytes(data))
			}
			return m[1] + name
		}
		e.lose("statement", "%s is not a file beside the statement, and is not copied", m[2])
		return use
	})
}

// readBelow follows no link out of dir, or a stranger's statement could put any of the user's files in a package.
func readBelow(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, os.ErrNotExist
	}
	return root.ReadFile(name)
}
