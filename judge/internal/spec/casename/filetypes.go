package casename

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// plainExtensions say that a file is data, and nothing of its role.
var plainExtensions = []string{".txt", ".dat", ".data", ".text", ".tst", ".test"}

// nonDataExtensions are those of sources, documents, pictures, archives, checksums and what builds and judges leave.
var nonDataExtensions = strings.Fields(`
	.c .cc .cpp .cxx .c++ .h .hh .hpp .cs .java .kt .kts .scala .py .pyc .ipynb .rb .pl .php .js .mjs .cjs .ts .go .mod .sum .rs
	.pas .dpr .pp .hs .ml .lua .swift .d .zig .nim .jl .r .m .lisp .scm .rkt .clj .erl .ex .exs .fs .f90 .dart .asm .s .sql .bas .vb
	.sh .bash .bat .cmd .ps1 .mk .cmake .ctd .viva
	.md .markdown .rst .tex .typ .html .htm .css .pdf .ps .doc .docx .odt .rtf .xls .xlsx .ppt .pptx
	.png .jpg .jpeg .gif .svg .bmp .webp .eps .zip .gz .tgz .tar .7z .rar .xz .bz2 .zst .lz4
	.md5 .sha1 .sha256 .sha512 .sig .asc .gpg .dvc
	.exe .dll .so .obj .class .jar .log .lock .iml .toml .ini .cfg .conf .properties .desc .hint .interaction .statement .download`)

// compressedExtensions are those of one file that was compressed.
var compressedExtensions = strings.Fields(`.gz .xz .bz2 .zst .lz4 .zip .7z`)

// documentNames are never those of a case.
var documentNames = strings.Fields(`readme license licence copying changelog makefile dockerfile cmakelists`)

// sectionWords follow "input" or "output" in the name of a part of a statement.
var sectionWords = strings.Fields(`format description specification spec`)

// documentWords are in the name of a document, unless an answer shows it to be an input.
var documentWords = strings.Fields(`readme license authors requirements statement editorial tutorial analysis notes note todo
	description format specification instructions`)

// topicWords start the name of a document or a program, unless an answer shows it to be an input.
var topicWords = strings.Fields(`problem task solution sol solve main lab hw homework assignment exercise`)

// caseWords show that a file may be a case although its name has no number.
var caseWords = strings.Fields(`test tests case testcase sample samples example`)

func extension(name string) string { return lowerASCII(path.Ext(name)) }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// plainExtension returns the extension of a name if it is one of plainExtensions, or else "".
func plainExtension(name string) string {
	if slices.Contains(plainExtensions, extension(name)) {
		return extension(name)
	}
	return ""
}

func withoutPlainExtension(name string) string { return name[:len(name)-len(plainExtension(name))] }

// withoutExtension drops any extension that does not number the file, as those of a.1 and a.in1 do.
func withoutExtension(name string) string {
	if hasDigit(extension(name)) {
		return name
	}
	return stem(name)
}

func hasNonDataExtension(name string) bool {
	// An object file has the extension of an answer such as 1.o, and is far more common.
	return slices.Contains(nonDataExtensions, extension(name)) || extension(name) == ".o"
}

// isDocument reports whether a name is surely that of a document, as README.txt and input_format.txt are.
func isDocument(name string) bool {
	name = withoutExtension(name)
	m := wordMarker(name)
	rest := lowerASCII(strings.Trim(name[m.end:], separators))
	isSection := m.scope == anywhere && m.start == 0 && slices.Contains(sectionWords, rest)
	return isSection || slices.Contains(documentNames, lowerASCII(name))
}

func hasWordOf(name string, known []string) bool {
	return slices.ContainsFunc(text.Words(withoutExtension(name)), func(word string) bool { return slices.Contains(known, word) })
}

// originalName returns the name of the case file that another may have been made from: 1.in for 1.in.old
// and 1.in.sha256. It is "" if the ending may belong to a case's own name, as in 1.in.txt, 1.in.ans and sum.in.1a.
func originalName(name string) string {
	if nativeRole(stem(name)) == noRole || plainExtension(name) != "" {
		return ""
	}
	ending := extension(name)
	startsWithLetter := len(ending) > 1 && isLetter(ending[1])
	if !startsWithLetter || endsInExtensionMarker(name) {
		return ""
	}
	return stem(name)
}

// isPlain reports whether a name has an extension such as .txt, or none.
func isPlain(name string) bool { return plainExtension(name) != "" || withoutExtension(name) == name }

// looksLikeData reports whether a file that no word marks may be part of a case all the same, as 7
// and big.txt may. It is likelier to if it has the extension of an unmarked input beside it.
func looksLikeData(name string, hasExtensionOfInput bool) bool {
	switch {
	case hasNonDataExtension(name):
		return false
	case extension(name) == ".dat":
		return true
	case hasWordOf(name, documentWords):
		return false
	case hasWordOf(name, caseWords):
		return isPlain(name) || hasDigit(name)
	case hasWordOf(name, topicWords):
		return false
	}
	isNumbered := isNumber(stem(name)) || hasDigit(name) && isPlain(name)
	return hasExtensionOfInput || plainExtension(name) != "" || isNumbered
}
