package program

import (
	"path/filepath"
	"regexp"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// addResources puts beside a source the resources that it includes or imports, and those that these do in turn.
func (r *reader) addResources() error {
	for i := 0; i < len(r.Files); i++ {
		for _, path := range r.source.Resources {
			if err := r.addResource(i, path); err != nil {
				return err
			}
		}
	}
	return nil
}

// addResource adds the resource at path, if the file with the index user asks for it.
func (r *reader) addResource(user int, path string) error {
	use := r.usePattern(filepath.Base(path))
	data := text.Clean(r.Files[user].Data)
	if use == nil || !use.Match(data) {
		return nil
	}
	if r.Language.isHeader(path) {
		// Only the form of #include with quotes looks beside the source.
		r.Files[user].Data = use.ReplaceAll(data, []byte(`$1"$2"`))
	} else if r.Entry == "" {
		r.Entry = r.Files[0].Name
	}
	name := filepath.Join(filepath.Dir(r.Files[user].Name), filepath.Base(path))
	if hasFile(r.Files, name) {
		return nil
	}
	return r.add(name, path)
}

// usePattern matches a line that asks for a file. It is nil if the language has no such line.
func (r *reader) usePattern(name string) *regexp.Regexp {
	switch {
	case r.Language.isHeader(name):
		return regexp.MustCompile(`(?m)^([ \t]*#[ \t]*include[ \t]*)["<](` + regexp.QuoteMeta(name) + `)[">]`)
	case filepath.Ext(name) == ".py" && r.Language.isSource(name):
		return regexp.MustCompile(`(?m)^[ \t]*(from[ \t]+|import[ \t]+([\w. ]+,[ \t]*)*)` + regexp.QuoteMeta(stem(name)) + `\b`)
	}
	return nil
}
