package markup

import (
	"strings"
	"testing"
)

func TestLatex(t *testing.T) {
	for source, want := range map[string]string{
		"## Input\nn ≤ 10⁹ & 5% of a_i":       "\\section*{Input}\n\nn $\\le${} 10$^{9}${} \\& 5\\% of a\\_i",
		"**b** *i* `x_{1}` $a_i^2$ 2 * 3 * 4": `\textbf{b} \emph{i} \texttt{x\_\{1\}} $a_i^2$ 2 * 3 * 4`,
		`$5 or $6, \* and \input{x}`:          `\$5 or \$6, * and \textbackslash{}input\{x\}`,
		"```\n#.\n\n.#\n```":                  "\\begin{verbatim}\n#.\n\n.#\n\\end{verbatim}",
		"- a\n  1. b\n- c":                    "\\begin{itemize}\n\\item{} a\n\\begin{enumerate}\n\\item{} b\n\\end{enumerate}\n\\item{} c\n\\end{itemize}",
		"| a | b |\n|---|---|\n| 1 | 2 |":     "\\begin{tabular}{|l|l|}\n\\hline\na & b \\\\ \\hline\n1 & 2 \\\\ \\hline\n\\end{tabular}",
	} {
		if got := ToLaTeX(source); got != want+"\n" {
			t.Errorf("%q became %q, not %q", source, got, want)
		}
	}
}

func TestPolygonStatement(t *testing.T) {
	got := FromOlymp("\\begin{problem}{A {b}}{stdin}{stdout}{1 second}{256 megabytes}\n\\includegraphics[bb=0 0 9 9,scale=2]{a}\n\\InputFile\nn\n\\Examples\n\\begin{example}\n\\exmp{1}{2}\n\\end{example}\n\\end{problem}")
	if want := "\\includegraphics[scale=2]{a}\n\\section*{Input}\nn"; strings.TrimSpace(got) != want {
		t.Errorf("got %q, not %q", got, want)
	}
}

func FuzzLatex(f *testing.F) {
	f.Add("# a\n- b\n   - c\n\n| d |\n|-|\n**e** [f](g) ![h](i.png) `j` {")
	f.Fuzz(func(t *testing.T, source string) {
		got := ToLaTeX(source)
		if strings.Contains(source, "$") || strings.Contains(source, "```") {
			return // these pass text through
		}
		got = strings.NewReplacer(`\\`, "", `\{`, "", `\}`, "").Replace(got)
		if strings.Count(got, "{") != strings.Count(got, "}") {
			t.Errorf("%q has unbalanced braces", got)
		}
	})
}

func TestMarkdownLeavesFormulasAlone(t *testing.T) {
	got := ToMarkdown("\\problemname{X}\n% note\n\\textbf{Add $a~b$}~--- \\t{YES}\n\\section*{Input}\n\\begin{itemize}\n  \\item $\\textbf{v}$\n\\end{itemize}", "p/")
	if want := "\n**Add $a~b$** — `YES`\n## Input\n\n- $\\textbf{v}$\n"; got != want {
		t.Errorf("got %q", got)
	}
}
