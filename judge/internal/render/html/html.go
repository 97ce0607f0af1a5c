package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/render"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

//go:embed pages
var pageFiles embed.FS

// page puts a report in the frame that all pages share. Its template, pages/NAME.html, defines "body",
// and may use what pages/shared.html defines. Its own rules are in pages/NAME.css. It may have a
// script, pages/NAME.js, but must be readable without it.
//
// The policy admits that stylesheet and that script, and nothing else: no request, no style attribute.
func page[Body any](name, title string, body Body) ([]byte, error) {
	style, styleErr := embedded("shared.css", name+".css")
	script, scriptErr := embedded(name + ".js")
	if errors.Is(scriptErr, fs.ErrNotExist) {
		scriptErr = nil
	}
	parsed, err := template.New("shared.html").Funcs(template.FuncMap{
		"count": text.Count, "visible": text.Visible, "duration": units.Duration, "points": render.Points, "splitAfter": strings.SplitAfter,
	}).ParseFS(pageFiles, "pages/shared.html", "pages/"+name+".html")
	if err := errors.Join(styleErr, scriptErr, err); err != nil {
		return nil, fmt.Errorf("making the page: %w", err)
	}
	var written visibleWriter
	err = parsed.Execute(&written, struct {
		Title, StyleDigest, ScriptDigest string
		Style                            template.CSS
		Script                           template.JS
		Body                             Body
	}{title, policyDigest(style), policyDigest(script), template.CSS(style), template.JS(script), body}) //nolint:gosec // both are embedded
	if err != nil {
		return nil, fmt.Errorf("making the page: %w", err)
	}
	return slices.Concat(written.chunks...), nil
}

// embedded joins files as they will stand in the page.
func embedded(files ...string) (joined string, err error) {
	for _, file := range files {
		content, err := pageFiles.ReadFile("pages/" + file)
		if err != nil {
			return "", err
		}
		joined += text.VisibleLines(string(content)) // a browser hashes CRLF as LF
	}
	return joined, nil
}

func policyDigest(content string) string {
	digest := sha256.Sum256([]byte(content))
	return base64.StdEncoding.EncodeToString(digest[:])
}

// visibleWriter shows the controls, and the characters that hide or reorder text, which
// templates let through. A template writes each value whole, so no character is split.
type visibleWriter struct {
	chunks [][]byte // one growing buffer would take several times the size of a large page
}

func (w *visibleWriter) Write(piece []byte) (int, error) {
	const chunkSize = 256 << 10
	shown, last := text.VisibleLines(string(piece)), len(w.chunks)-1
	if last < 0 || len(w.chunks[last])+len(shown) > cap(w.chunks[last]) {
		w.chunks, last = append(w.chunks, make([]byte, 0, chunkSize)), last+1
	}
	w.chunks[last] = append(w.chunks[last], shown...)
	return len(piece), nil
}
