// Package markup converts the text of statements between Markdown and LaTeX. It knows the markup that statements
// commonly use, and leaves anything else as it is.
package markup

import (
	"regexp"
	"strings"
	"sync"
)

// markdownPatterns match the Markdown that ToLaTeX knows.
type markdownPatterns struct {
	heading, item          *regexp.Regexp
	ruler                  *regexp.Regexp // the line below a table's header
	span                   *regexp.Regexp // any inline markup; the constants below number its groups
	superscript, subscript *regexp.Regexp
	safeFile               *regexp.Regexp // a file name that needs no escaping in TeX
}

// These are the groups of the pattern span.
const (
	spanEscaped = iota + 1
	spanCode
	spanFormula
	spanPicture
	spanLinkText
	spanLinkAddress
	spanBold
	spanStarred
	spanUnderscored
)

var patterns = sync.OnceValue(func() markdownPatterns {
	return markdownPatterns{
		heading: regexp.MustCompile(`^(#{1,6}) +(.*?)[ #]*$`),
		item:    regexp.MustCompile(`^( *)([-*+]|\d+[.)]) +(.*)$`),
		ruler:   regexp.MustCompile(`^[ |:]*-[-| :]*$`),
		span: regexp.MustCompile(`(?s)\\([[:punct:]])` + "|`([^`]+)`" + `|(\$\$.+?\$\$|\$[^\s$](?:[^$]*[^\s$])?\$)` +
			`|!\[[^\]]*\]\(([^)\s]+)[^)]*\)|\[([^\]]+)\]\(([^)\s]+)\)` +
			`|\*\*(\S.*?)\*\*|\*([^\s*](?:[^*]*[^\s*])?)\*|\b_([^\s_][^_]*)_\b`),
		superscript: regexp.MustCompile(`[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ]+`),
		subscript:   regexp.MustCompile(`[₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ]+`),
		safeFile:    regexp.MustCompile(`^\w[\w.-]{0,99}$`),
	}
})

// ToLaTeX converts Markdown: headings, lists, tables, code, emphasis, links, pictures and $formulas$.
// Anything else becomes plain text.
func ToLaTeX(source string) string {
	var blocks []string
	lines := strings.Split(source, "\n")
	for len(lines) > 0 {
		block, used := latexBlock(lines)
		lines = lines[used:]
		if block != "" {
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// blockLength counts the first line and those after it, up to the first for which stops is true.
func blockLength(lines []string, stops func(line string) bool) int {
	n := 1
	for n < len(lines) && !stops(lines[n]) {
		n++
	}
	return n
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
func isFence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") }

// latexBlock converts the block that starts at the first line, and returns how many lines it took.
func latexBlock(lines []string) (block string, used int) {
	md := patterns()
	first := lines[0]
	ends := func(line string) bool { return isBlank(line) || isFence(line) || md.heading.MatchString(line) }
	switch {
	case isBlank(first):
		return "", 1
	case isFence(first):
		n := blockLength(lines, isFence)
		code := strings.ReplaceAll(strings.Join(lines[1:n], "\n"), `\end{verbatim}`, `\end {verbatim}`)
		return environment("verbatim", "", code), min(n+1, len(lines))
	case md.heading.MatchString(first):
		m := md.heading.FindStringSubmatch(first)
		if len(m[1]) > 2 {
			return `\subsection*{` + inline(m[2]) + "}", 1
		}
		return `\section*{` + inline(m[2]) + "}", 1
	case len(lines) > 1 && strings.Contains(first, "|") && md.ruler.MatchString(lines[1]):
		n := max(blockLength(lines, ends), 2)
		return latexTable(append([]string{first}, lines[2:n]...)), n
	case md.item.MatchString(first):
		n := blockLength(lines, ends)
		return latexList(lines[:n], 1), n
	}
	n := blockLength(lines, func(line string) bool { return ends(line) || md.item.MatchString(line) })
	return inline(strings.Join(lines[:n], "\n")), n
}

func environment(name, argument, body string) string {
	return `\begin{` + name + "}" + argument + "\n" + body + "\n" + `\end{` + name + "}"
}

func latexList(lines []string, depth int) string {
	const deepest = 4 // LaTeX nests lists no deeper
	item := patterns().item
	top := item.FindStringSubmatch(lines[0]) // its groups are the indentation, the marker and the text
	kind := "itemize"
	if len(top[2]) > 1 {
		kind = "enumerate"
	}
	var items []string
	for len(lines) > 0 {
		n := blockLength(lines, func(line string) bool {
			m := item.FindStringSubmatch(line)
			return m != nil && (len(m[1]) <= len(top[1]) || depth == deepest)
		})
		own := blockLength(lines[:n], item.MatchString)
		words := append([]string{item.FindStringSubmatch(lines[0])[3]}, lines[1:own]...)
		items = append(items, `\item{} `+inline(strings.Join(words, "\n")))
		if own < n {
			items = append(items, latexList(lines[own:n], depth+1))
		}
		lines = lines[n:]
	}
	return environment(kind, "", strings.Join(items, "\n"))
}

func latexTable(rows []string) string {
	body := `\hline`
	columns := 0
	for _, row := range rows {
		row = strings.ReplaceAll(row, `\|`, "\x00") // an escaped bar does not end a cell
		cells := strings.Split(strings.Trim(strings.TrimSpace(row), "|"), "|")
		for i, cell := range cells {
			cells[i] = inline(strings.ReplaceAll(strings.TrimSpace(cell), "\x00", "|"))
		}
		body += "\n" + strings.Join(cells, " & ") + ` \\ \hline`
		columns = max(columns, len(cells))
	}
	return environment("tabular", "{|"+strings.Repeat("l|", columns)+"}", body)
}

// inline converts the text within a block.
func inline(s string) string {
	var b strings.Builder
	done := 0
	for _, at := range patterns().span.FindAllStringSubmatchIndex(s, -1) {
		group := func(i int) string { return s[max(at[2*i], 0):max(at[2*i+1], 0)] }
		b.WriteString(EscapeLaTeX(s[done:at[0]]))
		done = at[1]
		switch {
		case group(spanEscaped) != "":
			b.WriteString(EscapeLaTeX(group(spanEscaped)))
		case group(spanCode) != "":
			b.WriteString(`\texttt{` + strings.ReplaceAll(EscapeLaTeX(group(spanCode)), "--", "-{}-") + "}")
		case group(spanFormula) != "":
			b.WriteString(group(spanFormula))
		case patterns().safeFile.MatchString(group(spanPicture)):
			b.WriteString(`\includegraphics[width=0.6\textwidth]{` + group(spanPicture) + "}")
		case group(spanLinkText) != "":
			b.WriteString(inline(group(spanLinkText)) + ` (\texttt{` + EscapeLaTeX(group(spanLinkAddress)) + "})")
		case group(spanBold) != "":
			b.WriteString(`\textbf{` + inline(group(spanBold)) + "}")
		case group(spanStarred)+group(spanUnderscored) != "":
			b.WriteString(`\emph{` + inline(group(spanStarred)+group(spanUnderscored)) + "}")
		default:
			b.WriteString(EscapeLaTeX(group(0)))
		}
	}
	return b.String() + EscapeLaTeX(s[done:])
}

// symbols replaces the characters that are special to TeX, and those that its usual text fonts lack.
var symbols = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", "$<${}", ">", "$>${}", "|", "$|${}",
		"≤", `$\le${}`, "≥", `$\ge${}`, "≠", `$\ne${}`, "×", `$\times${}`, "·", `$\cdot${}`, "−", "$-${}",
		"→", `$\to${}`, "∞", `$\infty${}`, "∈", `$\in${}`, "π", `$\pi${}`, "…", `\ldots{}`,
	)
})

// plainDigits replaces superscript and subscript characters with ordinary ones.
var plainDigits = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for i, r := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ") {
		pairs = append(pairs, string(r), "0123456789-n0123456789ijn"[i:i+1])
	}
	return strings.NewReplacer(pairs...)
})

// EscapeLaTeX returns the LaTeX that prints s as it is.
func EscapeLaTeX(s string) string {
	s = symbols().Replace(s)
	s = patterns().superscript.ReplaceAllStringFunc(s, func(run string) string {
		return "$^{" + plainDigits().Replace(run) + "}${}"
	})
	return patterns().subscript.ReplaceAllStringFunc(s, func(run string) string {
		return "$_{" + plainDigits().Replace(run) + "}${}"
	})
}
