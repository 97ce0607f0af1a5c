package native

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/markup"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const maxStatement = int64(4 * units.MiB)

// polygonProperties is the file in which Polygon keeps the sections of a statement.
const polygonProperties = "problem-properties.json"

// writeStatement saves the page problems/ID.md. It has the title, the statement's text if that can be converted to
// Markdown, and a link to a copy of the original.
func writeStatement(d *draft) {
	page := titleOf(d.Problem)
	if source := d.Problem.Statement; source != "" {
		folder := path.Join(d.stage.id, "statement") // relative to the page
		copyStatement(d, "problems/"+folder)
		body := strings.TrimSpace(statementAsMarkdown(d, folder))
		if body != "" {
			page += "\n" + body + "\n"
		}
		page += fmt.Sprintf("\n[The original statement](<%s>)\n", path.Join(folder, filepath.Base(source)))
	}
	d.stage.save(d.stage.problemFolder()+".md", store.Bytes([]byte(page)))
}

// titleOf returns the first line of a problem's page.
func titleOf(p *problem.Problem) string {
	return "# " + strings.Join(strings.Fields(p.Name), " ") + "\n"
}

// copyStatement copies the statement into a folder. If it has a folder of its own in the package, the regular files
// beside it, such as pictures, are copied too.
func copyStatement(d *draft, folder string) {
	dir := filepath.Dir(d.Problem.Statement)
	entries, err := os.ReadDir(dir)
	d.stage.record(err)
	for _, entry := range entries {
		name := entry.Name()
		isAttachment := dir != d.Problem.Path && entry.Type().IsRegular() && name[0] != '.'
		if isAttachment || name == filepath.Base(d.Problem.Statement) {
			d.stage.save(path.Join(folder, name), store.File(filepath.Join(dir, name)))
		}
	}
}

// statementAsMarkdown returns the statement's text with its pictures in folder, or "" if it is neither Markdown nor LaTeX.
func statementAsMarkdown(d *draft, folder string) string {
	source := d.Problem.Statement
	data, err := store.TextFile(source).Head(maxStatement)
	d.stage.record(err)
	switch strings.ToLower(filepath.Ext(source)) {
	case ".md":
		localPicture := regexp.MustCompile(`(!\[[^\]]*\]\()([^):/]+[ )])`)
		return localPicture.ReplaceAllString(string(data), "${1}"+folder+"/$2")
	case ".tex":
		d.lose("the statement's layout: the Markdown page has its text, and the LaTeX is kept beside the spec")
		// The copy is read rather than the original, which could be a link to any of the user's files.
		sections := polygonSections(d.stage.path(path.Join("problems", folder, polygonProperties)))
		return markup.ToMarkdown(cmp.Or(sections, string(data)), folder+"/")
	}
	return ""
}

// polygonSections returns, as LaTeX, the sections that Polygon stores apart from its template. It returns "" if the
// file is missing or is not such a file.
func polygonSections(file string) string {
	data, err := store.TextFile(file).Head(maxStatement)
	if err != nil {
		return ""
	}
	var parts struct{ Legend, Input, Output, Interaction, Scoring, Notes string }
	if err := json.Unmarshal(data, &parts); err != nil {
		return ""
	}
	tex := parts.Legend
	for _, section := range []struct{ title, text string }{
		{"Input", parts.Input}, {"Output", parts.Output}, {"Interaction", parts.Interaction},
		{"Scoring", parts.Scoring}, {"Notes", parts.Notes},
	} {
		if section.text != "" {
			tex += "\n\n\\section*{" + section.title + "}\n" + section.text
		}
	}
	return strings.ReplaceAll(tex, "\r\n", "\n")
}
