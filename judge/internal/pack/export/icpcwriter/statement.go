package icpcwriter

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/pack/markup"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const maxStatement = 4 * units.MiB

// statementLanguage returns the code of a statement's language. It is taken from a name such as problem.sv.tex,
// or from the name of the folder in a Polygon package. The default is English.
func statementLanguage(statement string) string {
	match := regexp.MustCompile(`^problem\.([a-z]{2,3}(-[A-Z]{2})?)\.\w+$`).FindStringSubmatch(filepath.Base(statement))
	if match != nil {
		return match[1]
	}
	codes := map[string]string{
		"russian": "ru", "chinese": "zh", "ukrainian": "uk", "spanish": "es", "portuguese": "pt", "french": "fr", "german": "de",
	}
	return cmp.Or(codes[filepath.Base(filepath.Dir(statement))], "en")
}

// addStatement writes the statement in the markup that it has, except that the legacy version needs LaTeX for Markdown.
func addStatement(d *draft) error {
	source := d.Problem.Statement
	folder := d.byVersion("statement", "problem_statement")
	stem := folder + "/problem." + statementLanguage(source)
	extension := strings.ToLower(filepath.Ext(source))

	var body string
	switch extension {
	case ".pdf":
		d.out.Add(stem+extension, store.File(source))
		return nil
	case ".md", ".tex":
		text, err := readStatement(source, d.Problem.Submissions.Constants)
		if err != nil {
			return err
		}
		body = addPictures(d, folder, text)
	default:
		d.out.Lose("statement", "there is none in Markdown, LaTeX or PDF, so the package's has only the title")
	}

	if extension != ".tex" {
		body = regexp.MustCompile(`\A\s*# .*\n+`).ReplaceAllString(body, "") // judges print the title themselves
		if !d.legacy() {
			d.out.AddText(stem+".md", body)
			return nil
		}
		body = markup.ToLaTeX(body)
	} else if strings.Contains(body, `\begin{problem}`) {
		body = markup.FromOlymp(body)
	}
	if !strings.Contains(body, `\problemname`) {
		body = `\problemname{` + markup.EscapeLaTeX(d.Problem.Name) + "}\n\n" + body
	}
	d.out.AddText(stem+".tex", body)
	return nil
}

// readStatement returns the text of a statement, with the values of the constants filled in.
func readStatement(source string, constants map[string]string) (string, error) {
	data, err := store.TextFile(source).Head(int64(maxStatement) + 1)
	if err != nil {
		return "", err
	}
	if units.Size(len(data)) > maxStatement {
		return "", export.Refuse(source, "", "a statement may have at most %s", maxStatement)
	}
	body := string(program.Substitute(data, constants))
	for name, value := range constants {
		body = strings.ReplaceAll(body, `\constant{`+name+"}", value)
	}
	return body, nil
}

// addPictures copies the files that a statement shows or includes, if they are in or below the statement's own folder.
// It returns the statement with the names of the copies.
func addPictures(d *draft, folder, body string) string {
	uses := regexp.MustCompile(`(!\[[^\]\n]*\]\(|\\includegraphics(?:\[[^\]]*\])?\{|\\illustration\{[^}]*\}\{|\\input\{)([^)}\s]+)`)
	copied := map[string]bool{}
	return uses.ReplaceAllStringFunc(body, func(use string) string {
		match := uses.FindStringSubmatch(use)
		command, file := match[1], match[2]
		for _, extension := range []string{"", ".tex", ".pdf", ".png", ".jpg", ".jpeg"} {
			data, err := readBelow(filepath.Dir(d.Problem.Statement), file+extension)
			if err != nil {
				continue
			}
			name := safeName(filepath.Clean(file + extension))
			if !copied[name] {
				copied[name] = true
				d.out.Add(folder+"/"+name, store.Bytes(data))
			}
			return command + name
		}
		d.out.Lose("statement", "%s is not a file beside the statement, and is not copied", file)
		return use
	})
}

// readBelow reads a regular file in or below dir. It follows no link out of dir, because a statement that someone else
// wrote could otherwise put any of the user's files into the package.
func readBelow(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, os.ErrNotExist
	}
	return root.ReadFile(name)
}
