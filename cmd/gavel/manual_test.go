package main

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// page is a Markdown file of the manual.
type page struct {
	path   string
	prose  string // all but the blocks
	blocks []block
}

// block is fenced text.
type block struct{ kind, body string }

func manual(t *testing.T) []page {
	paths := []string{"../../README.md"}
	err := filepath.WalkDir("../../docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var pages []page
	for _, path := range paths {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	fence := regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	p := page{path: path, prose: fence.ReplaceAllString(string(content), "")}
	for _, match := range fence.FindAllStringSubmatch(string(content), -1) {
		p.blocks = append(p.blocks, block{kind: match[1], body: match[2]})
	}
	return p
}

func TestManualLinks(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`), regexp.MustCompile("`[^`\n]*`")
	for _, p := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(p.prose, ""), -1) {
			name, err := url.PathUnescape(match[1])
			if err == nil && strings.Contains(name, "://") {
				continue
			}
			target := p.path
			if name != "" {
				target = filepath.Join(filepath.Dir(p.path), name)
			}
			if _, missing := os.Stat(target); err != nil || missing != nil {
				t.Errorf("%s: there is no file %s", p.path, match[1])
			} else if match[2] != "" && !slices.Contains(readPage(t, target).anchors(), match[2]) {
				t.Errorf("%s: %s has no heading #%s", p.path, target, match[2])
			}
		}
	}
}

// anchors names the headings as GitHub does.
func (p page) anchors() []string {
	var names []string
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, match := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(p.prose, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

// manualScripts writes a script for each page, and returns the folder of scripts.
// A page starts in a workspace of its own, which testdata/manual.txtar sets up.
//
//   - In a sh block, cd and each line with gavel run. They must exit with 0, or as "# exits with N" says.
//   - A block that starts with a path in a comment is written to that file.
//   - Any other gavel line, as in a console block or a sentence, must have a known command and known flags.
func manualScripts(t *testing.T) string {
	fixture, err := os.ReadFile("testdata/manual.txtar")
	if err != nil {
		t.Fatal(err)
	}
	setUp, files, _ := strings.Cut(string(fixture), "\n-- ")
	dir := t.TempDir()
	for _, p := range manual(t) {
		script := pageScript{setUp: setUp + "\n", files: "-- " + files}
		for _, span := range regexp.MustCompile("`[^`]*`").FindAllString(p.prose, -1) {
			script.parse(strings.Trim(span, "`"))
		}
		for _, b := range p.blocks {
			script.add(b)
		}
		if script.steps == "" {
			script.setUp = ""
		}
		name := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(p.path, "../../"), ".md"), "/", "-")
		content := script.parses + script.setUp + script.steps + script.files
		if err := os.WriteFile(filepath.Join(dir, name+".txtar"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// pageScript is the parts of a page's script, in their order.
type pageScript struct{ parses, setUp, steps, files string }

func (s *pageScript) add(b block) {
	if match := regexp.MustCompile(`^(?:#|//) ([\w./-]+\.\w+)\n`).FindStringSubmatch(b.body); match != nil {
		stored := fmt.Sprintf("blocks/%d", len(s.files))
		s.files += fmt.Sprintf("-- %s --\n%s", stored, b.body)
		s.steps += fmt.Sprintf("mkdir %s\ncp $WORK/%s %s\n", filepath.Dir(match[1]), stored, match[1])
		return
	}
	runs := b.kind == "sh" && !strings.HasPrefix(b.body, "#!")
	for line := range strings.Lines(strings.ReplaceAll(b.body, "\\\n", "")) {
		line = strings.Replace(strings.TrimSpace(line), "go run ./cmd/gavel ", "gavel ", 1)
		switch {
		case runs && strings.HasPrefix(line, "cd "):
			s.steps += line + "\n"
		case runs && gavelWords(line) != "":
			s.run(line)
		case b.kind == "sh" || b.kind == "console":
			s.parse(line)
		}
	}
}

// gavelWords is what follows gavel in a line of shell, from its command on.
func gavelWords(line string) string {
	if match := regexp.MustCompile(`(?:^|\$ |\| |<\(|=\S+ )(?:\./)?gavel ([a-z][^|<>#;&)\\]*)`).FindStringSubmatch(line); match != nil {
		return strings.Join(strings.Fields(match[1]), " ")
	}
	return ""
}

// parse relies on gavel refusing an unknown command or flag even when it is asked for help.
func (s *pageScript) parse(line string) {
	if words := gavelWords(line); words != "" {
		s.parses += shellStep("0", "gavel --help "+words)
	}
}

func (s *pageScript) run(line string) {
	line, comment, _ := strings.Cut(line, " # ")
	code := "0"
	if match := regexp.MustCompile(`exits with (\d+)`).FindStringSubmatch(comment); match != nil {
		code = match[1]
	}
	// The last of a repeated flag counts.
	switch command, _, _ := strings.Cut(gavelWords(line), " "); {
	case command == "grade":
		s.steps += "needs isolation\n"
	case command == "harden":
		s.steps += searchStep("4s", code, line+" --seed 1 --mutants 1")
		return
	case command == "stress" && code == "0":
		s.steps += searchStep("500ms", code, line)
		return
	case command == "stress":
		line += " --seed 1 --duration 1m" // it ends at the failure, however busy the machine
	}
	s.steps += shellStep(code, line)
}

func shellStep(code, line string) string {
	return fmt.Sprintf("exits %s sh -c %s\n", code, scriptQuote(line))
}

// searchStep is like shellStep, for the command "searches". The last "sh" is the shell's $0, so the added flag is in "$@".
func searchStep(duration, code, line string) string {
	return fmt.Sprintf("searches %s %s sh -c %s sh\n", duration, code, scriptQuote(line+` "$@"`))
}

// scriptQuote makes a text one word of a script.
func scriptQuote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
