package native

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/markup"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const longestStatement = int64(4 * units.MiB)

// writeStatement copies the statement with what lies beside it, such as pictures, and gives it a page in Markdown.
func (w *writer) writeStatement(context.Context) error {
	source, page := w.from.Statement, "# "+strings.Join(strings.Fields(w.from.Name), " ")+"\n"
	if source != "" {
		dir := filepath.Dir(source)
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if name := entry.Name(); name == filepath.Base(source) || entry.Type().IsRegular() && name[0] != '.' && dir != w.from.Path {
				w.save(path.Join(w.ownFolder(), "statement", name), store.File(filepath.Join(dir, name)))
			}
		}
		if body := strings.TrimSpace(w.statementText(source)); body != "" {
			page += "\n" + body + "\n"
		}
		page += fmt.Sprintf("\n[The original statement](<%s>)\n", path.Join(w.ID, "statement", filepath.Base(source)))
	}
	w.save(w.ownFolder()+".md", store.Bytes([]byte(page)))
	return nil
}

func (w *writer) statementText(source string) string {
	data, err := store.TextFile(source).Head(longestStatement)
	w.note(err)
	pictures := path.Join(w.ID, "statement") + "/"
	switch strings.ToLower(filepath.Ext(source)) {
	case ".md":
		return regexp.MustCompile(`(!\[[^\]]*\]\()([^):/]+[ )])`).ReplaceAllString(string(data), "${1}"+pictures+"$2")
	case ".tex":
		w.lose("the statement's layout: the Markdown page has its text, and the LaTeX is kept beside the spec")
		// The copy is read, since it holds no links.
		if sections := polygonSections(filepath.Join(w.stage, w.ownFolder(), "statement", "problem-properties.json")); sections != "" {
			return markup.ToMarkdown(sections, pictures)
		}
		return markup.ToMarkdown(string(data), pictures)
	}
	return ""
}

// polygonSections joins the parts of a statement that Polygon keeps apart from its template, or returns "".
func polygonSections(file string) string {
	var parts struct{ Legend, Input, Output, Interaction, Scoring, Notes string }
	data, err := store.TextFile(file).Head(longestStatement)
	if err != nil || json.Unmarshal(data, &parts) != nil {
		return ""
	}
	tex := parts.Legend
	for _, section := range [][2]string{
		{"Input", parts.Input}, {"Output", parts.Output}, {"Interaction", parts.Interaction}, {"Scoring", parts.Scoring}, {"Notes", parts.Notes},
	} {
		if section[1] != "" {
			tex += "\n\n\\section*{" + section[0] + "}\n" + section[1]
		}
	}
	return strings.ReplaceAll(tex, "\r\n", "\n")
}
