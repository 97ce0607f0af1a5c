package markup

import (
	"regexp"
	"strings"
)

// FromOlymp replaces the commands of olymp.sty, in which Polygon's statements are written, with plain LaTeX.
// It drops the title, the limits and the samples, because judges print those themselves.
func FromOlymp(tex string) string {
	const argument = `\s*\{(?:[^{}]|\{[^{}]*\})*\}`
	dropped := regexp.MustCompile(`\\begin\{problem\}(?:` + argument + `){4,5}|\\end\{problem\}` +
		`|\\Examples?\b|(?s)\\begin\{example\}.*?\\end\{example\}`)
	tex = dropped.ReplaceAllString(tex, "")

	// Polygon's TeX needs a picture's natural size among its options, and problemtools' TeX rejects it.
	picture := regexp.MustCompile(`\\includegraphics\[[^\]]*\]`)
	size := regexp.MustCompile(`\b(bb|natwidth|natheight) *=[^,\]]*,?`)
	tex = picture.ReplaceAllStringFunc(tex, func(use string) string { return size.ReplaceAllString(use, "") })

	return strings.NewReplacer(
		`\InputFile`, `\section*{Input}`, `\OutputFile`, `\section*{Output}`, `\Interaction`, `\section*{Interaction}`,
		`\Scoring`, `\section*{Scoring}`, `\Notes`, `\section*{Notes}`, `\Note`, `\section*{Note}`,
	).Replace(tex)
}
