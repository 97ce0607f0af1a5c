package native

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/pack/markup"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

var (
	// markdownComment matches an HTML comment. It matches code too, so that a comment within code is passed over.
	markdownComment = text.LazyRegexp("(?s)```.*?```|`[^`\n]*`|<!--.*?-->")
	// latexComment matches a comment after some text. Its group is the character before the comment.
	latexComment = text.LazyRegexp(`(?m)([^\\\s]|[^\s][ \t]+)%.*$`)
	// pictureLink matches a picture in Markdown or HTML. Its groups are what comes before the path, and the path.
	pictureLink = text.LazyRegexp(`(!\[[^\]]*\]\(<?|<img [^>]*src=")([^\s()<>":]+)`)
)

// writeStudentStatement saves the page problems/ID.md, with the text that a reader of the statement sees and the pictures
// that it shows. It copies no comment and no other file, because a tutorial may lie beside a statement.
func writeStudentStatement(d *draft) {
	source := d.Problem.Statement
	if source == "" {
		return
	}
	name := d.stage.problemFolder() + ".md"
	d.copies[name] = source
	extension := strings.ToLower(filepath.Ext(source))
	if extension != ".md" && extension != ".tex" {
		link := copyBesideStatement(d, filepath.Base(source))
		d.stage.save(name, store.Bytes(fmt.Appendf(nil, "%s\n[The statement](<%s>)\n", titleOf(d.Problem), link)))
		return
	}

	data, err := store.TextFile(source).Head(maxStatement)
	d.stage.record(err)
	page := string(data)
	if extension == ".tex" {
		page = cmp.Or(polygonSectionsBeside(source), page)
		page = markup.ToMarkdown(latexComment().ReplaceAllString(page, "$1"), "")
		d.lose("the statement's layout: the Markdown page has its text")
	}
	page = strings.TrimSpace(withPicturesCopied(d, withoutComments(page))) + "\n"
	if !strings.HasPrefix(page, "# ") {
		page = titleOf(d.Problem) + "\n" + page
	}
	d.stage.save(name, store.Bytes([]byte(page)))
}

// polygonSectionsBeside is polygonSections for the file beside a statement, unless that is a link.
func polygonSectionsBeside(statement string) string {
	file := filepath.Join(filepath.Dir(statement), polygonProperties)
	if !isPlainFile(file) {
		return ""
	}
	return polygonSections(file)
}

func withoutComments(page string) string {
	return markdownComment().ReplaceAllStringFunc(page, func(match string) string {
		if strings.HasPrefix(match, "<!--") {
			return ""
		}
		return match
	})
}

// withPicturesCopied copies the pictures that a page shows from its own folder, and returns the page with their new paths.
func withPicturesCopied(d *draft, page string) string {
	extensions := []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf", ".eps"}
	return pictureLink().ReplaceAllStringFunc(page, func(match string) string {
		parts := pictureLink().FindStringSubmatch(match)
		before, picture := parts[1], path.Clean(parts[2])
		isPicture := slices.Contains(extensions, strings.ToLower(path.Ext(picture)))
		if !isPicture || !filepath.IsLocal(picture) || !isPlainFile(filepath.Join(filepath.Dir(d.Problem.Statement), picture)) {
			if path.Ext(picture) != "" { // The match of a web address ends before its colon, and so has no extension.
				d.lose("the picture %s: it is not an image file in or below the statement's folder", picture)
			}
			return match
		}
		return before + copyBesideStatement(d, picture)
	})
}

// copyBesideStatement copies a file of the statement's folder, and returns the path of the copy from the page.
func copyBesideStatement(d *draft, file string) string {
	link := path.Join(d.stage.id, "statement", file)
	name := "problems/" + link
	if _, copied := d.copies[name]; !copied {
		d.copies[name] = filepath.Join(filepath.Dir(d.Problem.Statement), file)
		d.stage.save(name, store.File(d.copies[name]))
	}
	return link
}

// isPlainFile reports whether a path is a regular file, and no link to one.
func isPlainFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}
