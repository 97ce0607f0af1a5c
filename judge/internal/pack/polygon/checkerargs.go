package polygon

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

const testlibHeader = "testlib.h"

// checkerArgsReader tells the checker the testset and the group of each test, if its source asks
// for them. They cannot go to every checker: testlib before 0.9.38 takes further arguments for the
// name of a report, or fails on them, and a checker without testlib may expect exactly three.
type checkerArgsReader struct {
	problem *problem.Problem
	report  *findings
}

// read runs after the problem's helpers and cases have been read.
func (r checkerArgsReader) read(set *testset) {
	// After an error the problem may have no cases.
	if r.report.err() != nil {
		return
	}
	if r.problem.Interactor != nil {
		r.warnIfInteractorAsks()
	}
	if r.problem.Checker.Program != nil {
		r.giveCheckerArgs(set)
	}
}

func (r checkerArgsReader) warnIfInteractorAsks() {
	code := readHelperCode(r.problem.Interactor)
	if code.asksFor("group") || code.asksFor("testset") {
		r.report.warn("the interactor seems to ask for its group or testset, and is told neither: " +
			"testlib's interactors fail on those arguments")
	}
}

func (r checkerArgsReader) giveCheckerArgs(set *testset) {
	p := r.problem
	checker := p.Checker.Program
	code := readHelperCode(checker)
	wantsGroup, wantsTestset := code.asksFor("group"), code.asksFor("testset")
	if (wantsGroup || wantsTestset) && code.hasOldTestlib() {
		r.report.warn("the checker seems to ask for its group or testset, and is told neither: " +
			"its testlib.h, older than 0.9.38, fails on those arguments")
		return
	}
	if wantsTestset && set.Name != "" {
		checker.Args = []string{"--testset", set.Name}
	}
	if !wantsGroup {
		return
	}
	for i, t := range set.Tests {
		if t.Group != "" {
			p.Cases[i].CheckerArgs = groupArgs(t.Group)
			p.Defaults.CheckerArgs = groupArgs(t.Group)
		}
	}
}

// helperCode is the text of a checker or an interactor.
type helperCode struct {
	// own is its source, with the resources other than testlib that it names.
	own []byte
	// testlib is the header, if it is named.
	testlib []byte
}

// readHelperCode reads a helper's source, the resources that it names, and those that they name in turn.
func readHelperCode(helper *problem.Helper) helperCode {
	code := helperCode{own: readCode(helper.Source.Path)}
	unread := slices.Clone(helper.Source.Resources)
	isNamed := func(path string) bool {
		name := strings.TrimSuffix(filepath.Base(path), ".py")
		return path != helper.Source.Path && bytes.Contains(code.own, []byte(name))
	}
	for {
		i := slices.IndexFunc(unread, isNamed)
		if i < 0 {
			return code
		}
		if filepath.Base(unread[i]) == testlibHeader {
			code.testlib = readCode(unread[i])
		} else {
			code.own = append(code.own, readCode(unread[i])...)
		}
		unread = slices.Delete(unread, i, i+1)
	}
}

func readCode(path string) []byte {
	code, _ := store.TextFile(path).Head(int64(maxTextSize)) // An unreadable source is reported when it is built.
	return code
}

// asksFor reports whether the code looks for an option, "group" or "testset", among its arguments or through testlib.
func (c helperCode) asksFor(option string) bool {
	pattern := `["']--` + option + `["']`
	if bytes.Contains(c.own, []byte(testlibHeader)) {
		pattern += `|\bchecker\s*\.\s*` + option + `\s*\(|\b(?i:get` + option + `)\s*\(\s*\)`
	}
	return regexp.MustCompile(pattern).Match(c.own)
}

// hasOldTestlib reports whether the code uses a testlib from before 0.9.38. The usage message of
// every testlib has "<report-file>", and only the later ones set the checker's group.
func (c helperCode) hasOldTestlib() bool {
	all := slices.Concat(c.own, c.testlib)
	return bytes.Contains(all, []byte("<report-file>")) && !bytes.Contains(all, []byte("checker.setGroup"))
}
