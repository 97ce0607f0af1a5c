package classroom

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// source is a file of code, read and repaired.
type source struct {
	file
	plain    string // the name that it was meant to have
	version  int
	language *program.Language // nil for a header
	data     []byte
	repairs  []string
	outline
	starts, used bool
}

// desk is a student's files, sorted.
type desk struct {
	*inventory
	sources []*source
	foreign []string // code in a language that is not set up
	others  []string
}

// foreignExtensions are those of languages that gavel lacks until it is told of them.
func foreignExtensions() []string {
	return strings.Fields(".cs .rb .hs .ml .pas .php .pl .swift .scala .ts .lua .jl .r .m .d .dart .f90 .zig .nim .lisp .rkt .scm .ex .erl .vb .fs .ipynb")
}

func (in *inventory) sort(languages program.Languages, from origin, ids []string) (*desk, error) {
	d, room := &desk{inventory: in}, int64(maxSourcesSize)
	for _, f := range in.files {
		s := &source{file: f, plain: f.name}
		if inner, ok := strings.CutSuffix(strings.ToLower(f.name), ".txt"); ok && languages.ForFile(inner) != nil {
			s.plain, s.repairs = stem(f.name), []string{"named .txt"}
		}
		s.language = languages.ForFile(s.plain)
		s.uncopy(from, ids)
		size := store.File(f.path).Size()
		switch {
		case s.language == nil && slices.Contains(foreignExtensions(), strings.ToLower(path.Ext(f.name))):
			d.foreign = append(d.foreign, f.name)
		case !languages.IsCode(s.plain) && s.language == nil:
			d.others = append(d.others, f.name)
		case size > int64(maxSourceSize):
			in.note("%s%s was ignored: it is over %s", unclearMark, f.name, maxSourceSize)
		case size > room || len(d.sources) == maxSources:
			in.sealed = true
			in.note("%sonly the first %d sources, or %s of them, were read", unclearMark, maxSources, maxSourcesSize)
		default:
			room -= size
			if err := s.read(languages); err != nil {
				return nil, err
			}
			d.add(s)
		}
	}
	d.findStarts()
	return d, nil
}

// uncopy takes off the number that a browser or Canvas gave to a file's name, unless it tells the problem.
func (s *source) uncopy(from origin, ids []string) {
	// No Java class has a hyphen in its name.
	plain, version := copyNumber(s.plain, from == canvas || strings.EqualFold(path.Ext(s.plain), ".java"))
	if version > 0 && !slices.ContainsFunc(ids, func(id string) bool { return namedAfter(s.plain, id) > namedAfter(plain, id) }) {
		s.plain, s.version, s.repairs = plain, version, append(s.repairs, "a numbered copy of "+path.Base(plain))
	}
}

func isPart(l *program.Language, name string) bool {
	return (&program.Bundle{Language: l}).IsPart(program.File{Name: name})
}

// declaresEncoding reports whether Python will decode a source itself.
func (s *source) declaresEncoding() bool {
	m := syntax().coding.FindSubmatch(s.data)
	return m != nil && s.language != nil && strings.HasPrefix(s.language.ID, "py") && !strings.HasPrefix(fold(string(m[1])), "utf8")
}

var cppSigns = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#\s*include\s*<(\w+|bits/.*)>|::|\bnamespace\b`) })

// read changes only how the text is encoded, never what it says.
func (s *source) read(languages program.Languages) (err error) {
	if s.data, err = store.File(s.path).ReadAll(); err != nil {
		return err
	}
	saved := text.Inspect(s.data)
	s.data = text.Clean(s.data)
	legacy := !utf8.Valid(s.data) && !s.declaresEncoding()
	if legacy {
		s.data, err = charmap.Windows1252.NewDecoder().Bytes(s.data)
	}
	extension := path.Ext(s.plain)
	// By custom .C is C++, but more often it is C from someone whose system ignores case.
	shouted := s.language != nil && (!slices.Contains(s.language.Extensions, extension) || extension == ".C" && !cppSigns().Match(s.data))
	if shouted {
		s.plain = stem(s.plain) + strings.ToLower(extension)
	}
	for _, repair := range []struct {
		made  bool
		about string
	}{
		{shouted, "extension in capitals"}, {saved.UTF16, "UTF-16"}, {saved.BOM && !saved.UTF16, "BOM"}, {saved.CRLF, "CRLF"},
		{legacy, "legacy encoding, read as Windows-1252"},
	} {
		if repair.made {
			s.repairs = append(s.repairs, repair.about)
		}
	}
	if s.language != nil {
		s.language = languages.ForFiles([]program.File{{Name: s.plain, Data: s.data}})
		s.survey()
	}
	return err
}

// add keeps the latest of the copies of a file.
func (d *desk) add(s *source) {
	i := slices.IndexFunc(d.sources, func(known *source) bool { return known.plain == s.plain })
	if i < 0 {
		d.sources = append(d.sources, s)
		return
	}
	older := d.sources[i]
	if s.version < older.version {
		s, older = older, s
	}
	if d.sources[i] = s; !bytes.Equal(s.data, older.data) {
		s.repairs = append(s.repairs, unclearMark+"judged as the later copy, in place of "+older.name)
	}
}

// unclearMark starts each note that asks the teacher to look.
const unclearMark = "unclear: "

// namedAfter scores how plainly a file is meant for a problem: by its own name, or else by a folder's.
func namedAfter(name, id string) int {
	wanted := strings.Join(text.Words(id), "")
	mentions := func(name string) bool {
		all := text.Words(name)
		for i := range all {
			for j := i; j < len(all); j++ {
				if strings.Join(all[i:j+1], "") == wanted {
					return true
				}
			}
		}
		return false
	}
	switch base := stem(path.Base(name)); {
	case strings.Join(text.Words(base), "") == wanted:
		return 3
	case mentions(base):
		return 2
	case mentions(path.Dir(name)):
		return 1
	}
	return 0
}

// likelihood ranks the programs that a student may have meant.
func likelihood(s *source, id string) int {
	score := 4 * namedAfter(s.plain, id)
	all := text.Words(stem(s.plain))
	if s.used {
		score -= 13
	}
	if s.isAside() && namedAfter(s.plain, id) < 3 || s.language.ID == "shell" {
		score -= 9
	} else if s.isAside() {
		score -= 2
	}
	if slices.ContainsFunc(all, func(w string) bool { return slices.Contains([]string{"main", "solution", "final"}, w) }) {
		score++
	}
	return score
}

// choose finds the source that the program for a problem starts from, and the others that it might have been.
func (d *desk) choose(id string, ids []string) (chosen *source, rivals []*source) {
	candidates := slices.DeleteFunc(slices.Clone(d.sources), func(s *source) bool {
		own := namedAfter(s.plain, id)
		return s.language == nil || len(ids) > 1 && (own == 0 || slices.ContainsFunc(ids, func(other string) bool {
			theirs := namedAfter(s.plain, other)
			return theirs > own || theirs == own && len(other) > len(id) && strings.Contains(fold(other), fold(id))
		}))
	})
	// Without a start, it is a function for a grader or will not compile; and a script beside it only builds it.
	if slices.ContainsFunc(candidates, func(s *source) bool { return s.starts && s.language.ID != "shell" }) {
		candidates = slices.DeleteFunc(candidates, func(s *source) bool { return !s.starts && (!s.used || !s.hasMain) })
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(candidates, func(a, b *source) int {
		return cmp.Or(likelihood(b, id)-likelihood(a, id), strings.Count(a.plain, "/")-strings.Count(b.plain, "/"), text.NaturalCompare(b.plain, a.plain))
	})
	chosen = candidates[0]
	return chosen, slices.DeleteFunc(candidates[1:], func(s *source) bool { return bytes.Equal(s.data, chosen.data) || !s.starts && !s.hasMain })
}
