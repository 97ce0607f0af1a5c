package markup

import (
	"regexp"
	"strings"
)

// ToMarkdown converts the common markup of LaTeX, and puts the prefix pictures before the name of each picture.
// Formulas and unknown commands stay as they are.
func ToMarkdown(tex, pictures string) string {
	dropped := regexp.MustCompile(`(?m)^[ \t]*%.*\n|\\problemname\{.*\}|\\(begin|end)\{(itemize|enumerate|center)\}|\\noindent\b`)
	tex = dropped.ReplaceAllString(tex, "")

	// While the rules are applied, a placeholder keeps each formula out of their reach.
	const placeholder = "\x00"
	tex = strings.ReplaceAll(tex, placeholder, "")
	formula := regexp.MustCompile(`(?s)\\\$|\$\$.*?\$\$|\$[^$]*\$`)
	formulas := formula.FindAllString(tex, -1)
	tex = formula.ReplaceAllString(tex, placeholder)

	for _, rule := range []struct{ pattern, replacement string }{
		{`\\section\*?\{([^{}]*)\}\s*`, "## $1\n\n"},
		{`\\subsection\*?\{([^{}]*)\}\s*`, "### $1\n\n"},
		{`\\begin\{(Input|Output|Interaction)\}\s*`, "## $1\n\n"},
		{`\\end\{(Input|Output|Interaction)\}`, ""},
		{`\\(?:textbf|bf)\{([^{}]*)\}`, "**$1**"},
		{`\\(?:emph|textit|it)\{([^{}]*)\}`, "*$1*"},
		{`\\(?:texttt|tt|t)\{([^{}]*)\}`, "`$1`"},
		{`\\includegraphics(?:\[[^\]\x00]*\])?\{([^{}]*)\}`, "![](<" + pictures + "$1>)"},
		{`[ \t]*\\item\b\s*`, "- "},
		{`---`, "—"},
		{`~`, " "},
		{`\n[ \t]+`, "\n"},
		{`\n{3,}`, "\n\n"},
	} {
		tex = regexp.MustCompile(rule.pattern).ReplaceAllString(tex, rule.replacement)
	}

	return regexp.MustCompile(placeholder).ReplaceAllStringFunc(tex, func(string) string {
		next := formulas[0]
		formulas = formulas[1:]
		return next
	})
}
