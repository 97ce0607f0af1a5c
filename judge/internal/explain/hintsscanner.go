package explain

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

var (
	javaNonCode = text.LazyRegexp(`//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	newScanner  = text.LazyRegexp(`\bnew\s+(?:java\.util\.)?Scanner\s*\(\s*System\s*\.\s*in\b`)
	// These match the end of the code before an opening brace.
	loopHeader   = text.LazyRegexp(`\b(?:do|for\s*\((?:[^;]*;[^;]*;)?[^;]*\)|while\s*\([^;]*\))\s*$`)
	methodHeader = text.LazyRegexp(`(\w+)\s*\([^()]*\)\s*(?:throws[\w\s.,]*)?$`)
)

// javaCode joins the Java sources of a bundle, which may be nil, without their comments and literals.
func javaCode(bundle *program.Bundle) string {
	if bundle == nil {
		return ""
	}
	var code []byte
	for _, file := range bundle.Files {
		if path.Ext(file.Name) == ".java" {
			code = append(code, javaNonCode().ReplaceAll(file.Data, []byte(" "))...)
		}
	}
	return string(code)
}

// makesSeveralScanners reports whether Java code makes a Scanner on System.in in several places,
// or in one that it seems to reach several times.
func makesSeveralScanners(code string) bool {
	places := newScanner().FindAllStringIndex(code, 2)
	if len(places) != 1 {
		return len(places) > 1
	}
	headers := blockHeaders(code[:places[0][0]])
	if slices.ContainsFunc(headers, loopHeader().MatchString) {
		return true
	}
	if len(headers) < 2 {
		return false // It is the value of a field.
	}
	method := methodHeader().FindStringSubmatch(headers[1]) // The outermost block is the class.
	return method != nil && method[1] != "main" && isCalledRepeatedly(code, method[1])
}

// isCalledRepeatedly reports whether a method is called in several places, or in a loop.
func isCalledRepeatedly(code, method string) bool {
	const definitionAndTwoCalls = 3
	mentions := regexp.MustCompile(`(?:^|\W)`+method+`\s*\(`).FindAllStringIndex(code, definitionAndTwoCalls)
	isInLoop := func(mention []int) bool {
		return slices.ContainsFunc(blockHeaders(code[:mention[1]]), loopHeader().MatchString)
	}
	return len(mentions) == definitionAndTwoCalls || slices.ContainsFunc(mentions, isInLoop)
}

// blockHeaders lists the blocks that are open at the end of some code, the outermost first.
// Each is given by the code between its opening brace and the brace before that.
func blockHeaders(code string) []string {
	var headers []string
	for {
		brace := strings.IndexAny(code, "{}")
		switch {
		case brace < 0:
			return headers
		case code[brace] == '{':
			headers = append(headers, code[:brace])
		case len(headers) > 0:
			headers = headers[:len(headers)-1]
		}
		code = code[brace+1:]
	}
}
