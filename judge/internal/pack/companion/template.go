package companion

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const maxTemplate = units.MiB

// Template is the user's own source, of which each problem gets a copy with the placeholders filled in.
type Template struct {
	Path    string
	content []byte
	// needsClassName says that the language's own tools want a file to be named after its public class.
	needsClassName bool
}

// FindTemplates lists the files named template.EXT, for any language, in the first of some folders that has one.
func FindTemplates(languages program.Languages, folders ...string) (paths []string) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // A folder that cannot be read offers nothing.
		for _, entry := range entries {
			name := entry.Name()
			isTemplate := strings.EqualFold(strings.TrimSuffix(name, filepath.Ext(name)), "template")
			if isTemplate && !entry.IsDir() && languages.ForFile(name) != nil {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
		if len(paths) > 0 {
			break
		}
	}
	return paths
}

// ReadTemplate reads a template, whose extension gives its language.
func ReadTemplate(languages program.Languages, path string) (*Template, error) {
	fault := func(message string, args ...any) *diag.Error {
		return diag.Errorf(diag.Pos{File: path}, message, args...).WithHint("a template is one source file, such as template.cpp")
	}
	info, err := os.Stat(path)
	language := languages.ForFile(path)
	switch {
	case err != nil:
		return nil, diag.FileError(path, err)
	case !info.Mode().IsRegular():
		return nil, fault("the template is not a regular file")
	case language == nil:
		return nil, fault("the extension of the template is not that of any language")
	case units.Size(info.Size()) > maxTemplate:
		return nil, fault("the template is larger than %s", maxTemplate)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, diag.FileError(path, err)
	}
	if text.Inspect(content).UTF16 {
		content = text.Clean(content)
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return nil, fault("the template is not text")
	}
	return &Template{Path: path, content: content, needsClassName: language.ID == "java"}, nil
}

// placeholder matches text that looks like a placeholder. It needs three characters, since code such as {{x}} is common in C++.
var placeholder = text.LazyRegexp(`\{\{ ?([A-Za-z_]{3,}) ?\}\}`)

// Warnings point at what looks like a misspelt placeholder. Such text is copied as it is, since it may be code.
func (t *Template) Warnings() (warnings []diag.Finding) {
	names := slices.Sorted(maps.Keys(placeholders(post{}, "", problem.Limits{})))
	known := lists.Map(names, func(name string) string { return "{{" + name + "}}" })
	for _, at := range placeholder().FindAllSubmatchIndex(t.content, -1) {
		written := string(t.content[at[0]:at[1]])
		writtenName := string(t.content[at[2]:at[3]])
		meant := slices.IndexFunc(names, func(name string) bool { return diag.DidYouMean(writtenName, []string{name}) != "" })
		if meant >= 0 && !slices.Contains(known, written) {
			warning := diag.Warningf(text.PositionAfter(t.Path, t.content[:at[0]]), "%s is no placeholder, and is copied as it is", written)
			warning.Hint = "did you mean " + known[meant] + "?"
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// placeholders returns the value of each placeholder.
func placeholders(p post, id string, limits problem.Limits) map[string]string {
	return map[string]string{
		"id":           plainText(id),
		"class":        className(id),
		"name":         plainText(p.Name),
		"contest":      plainText(p.Group),
		"url":          plainURL(p.URL),
		"time_limit":   units.Duration(limits.Time),
		"memory_limit": limits.Memory.String(),
	}
}

// publicClass matches the declaration of a Java file's own class.
var publicClass = text.LazyRegexp(`(?m)^public\s+(?:final\s+)?class\s+(\w+)`)

// fileName returns the name of a problem's source, from which "gavel run" finds the problem. A Java class that has the
// same name in every problem gets a folder for each.
func (t *Template) fileName(id string) string {
	extension := filepath.Ext(t.Path)
	switch {
	case !t.needsClassName:
		return id + extension
	case bytes.Contains(t.content, []byte("{{class}}")):
		return className(id) + extension
	}
	class := "Main"
	if declared := publicClass().FindSubmatch(t.content); declared != nil {
		class = string(declared[1])
	}
	return filepath.Join(id, class+extension)
}

// createSource writes the source of a problem into a folder, unless it is there already, and fills in result.
func (t *Template) createSource(dir string, p post, result *Problem) {
	limits := problem.DefaultLimits()
	loaded, err := spec.Load(result.Spec, dir)
	if err == nil {
		limits = loaded.Limits
	}
	path := filepath.Join(dir, t.fileName(result.ID))
	err = store.CreateFile(path, program.Substitute(t.content, placeholders(p, result.ID, limits)))
	_, statErr := os.Lstat(path)
	if err != nil && (!errors.Is(err, fs.ErrExist) || statErr != nil) {
		warning := diag.Warningf(diag.Pos{File: path}, "the source was not created: %s", diag.FileError(path, err).Message)
		result.Findings = append(result.Findings, warning)
		return
	}
	result.Source = path
	result.SourceIsNew = err == nil
}

// className makes an identifier of an id, as ATheatreSquare of a-theatre-square.
func className(id string) string {
	var name strings.Builder
	for _, word := range text.Words(slug(id)) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	class := cmp.Or(name.String(), "Main")
	if unicode.IsDigit(rune(class[0])) {
		return "_" + class
	}
	return class
}

// encodingDeclaration matches what Python takes, in a comment, for the name of the file's encoding.
var encodingDeclaration = text.LazyRegexp(`coding[:=]`)

// plainText keeps of a sender's text what cannot end a comment or a string in double quotes, in any language.
func plainText(s string) string {
	isWordChar := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
	runes := []rune(s)
	var plain strings.Builder
	for i, r := range runes {
		inWord := i > 0 && i+1 < len(runes) && isWordChar(runes[i-1]) && isWordChar(runes[i+1])
		if isWordChar(r) || strings.ContainsRune(".,:;!?+-_=&#%()", r) || inWord && strings.ContainsRune("'/", r) {
			plain.WriteRune(r)
		} else {
			plain.WriteByte(' ')
		}
	}
	words := strings.Join(strings.Fields(plain.String()), " ")
	return encodingDeclaration().ReplaceAllString(words, "coding -")
}

// plainURL is plainText for an address, in which the other characters can be escaped.
func plainURL(address string) string {
	var plain []byte
	for i, c := range []byte(address) {
		isSafe := unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) || strings.IndexByte("-._~:/?#&=+%,", c) >= 0
		startsTrigraph := c == '?' && strings.HasSuffix(address[:i], "?")
		declaresEncoding := (c == ':' || c == '=') && strings.HasSuffix(address[:i], "coding")
		if isSafe && !startsTrigraph && !declaresEncoding {
			plain = append(plain, c)
		} else {
			plain = fmt.Appendf(plain, "%%%02X", c)
		}
	}
	return string(plain)
}
