package icpc

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

type verdicts = []problem.Verdict

// verdictsNamed gives the verdicts of gavel's that a name in the format or its dialects stands for.
// The format itself has no verdict for too much memory or output.
func verdictsNamed(name string) verdicts {
	switch strings.ToUpper(strings.ReplaceAll(name, "-", "_")) {
	case "AC", "ACCEPTED", "CORRECT":
		return verdicts{problem.Accepted}
	case "WA", "WRONG_ANSWER", "NO_OUTPUT", "PRESENTATION_ERROR":
		return verdicts{problem.WrongAnswer, problem.OutputLimit}
	case "TLE", "TIME_LIMIT_EXCEEDED", "TIMELIMIT":
		return verdicts{problem.TimeLimit}
	case "RTE", "RUN_TIME_ERROR", "RUN_ERROR", "RUNTIME_ERROR":
		return verdicts{problem.RuntimeError, problem.MemoryLimit, problem.OutputLimit}
	case "MLE", "MEMORY_LIMIT", "MEMORY_LIMIT_EXCEEDED":
		return verdicts{problem.MemoryLimit}
	case "OLE", "OUTPUT_LIMIT", "OUTPUT_LIMIT_EXCEEDED":
		return verdicts{problem.OutputLimit}
	case "CE", "COMPILER_ERROR", "COMPILE_ERROR":
		return verdicts{problem.CompileError}
	case "REJECTED":
		return problem.Failures()
	case "BRUTE_FORCE":
		return verdicts{problem.TimeLimit, problem.RuntimeError, problem.MemoryLimit}
	case "CHECK_MANUALLY":
		return append(problem.Failures(), problem.Accepted, problem.CompileError)
	}
	return nil
}

// folderExpectation is what a folder's name says, and whether it says anything.
func (l *loader) folderExpectation(folder string) (e problem.Expectation, known bool) {
	named, accepted := verdictsNamed(folder), verdicts{problem.Accepted}
	switch graded := l.Grading() != nil; {
	case folder == "partially_accepted" && graded:
		return problem.Expectation{Verdicts: accepted, Share: problem.PartialScore, Lenient: true, Untimed: true}, true
	case folder == "partially_accepted":
		return problem.Expectation{Share: problem.PartialScore}, true
	case named == nil:
		return e, false
	case folder == "accepted" && graded:
		return problem.Expectation{Verdicts: accepted, Share: problem.FullScore, Lenient: true}, true
	case l.legacy || graded || slices.Contains(named, problem.CompileError):
		return problem.Expectation{Verdicts: named}, true
	case slices.Equal(named, accepted):
		return problem.Expectation{Permitted: accepted}, true
	}
	return problem.Expectation{Permitted: append(accepted, named...), Required: named}, true
}

func (l *loader) readSubmissions() {
	rules, entries := l.readRules(), l.entryPoints()
	folders := slices.DeleteFunc(l.list(l.path("submissions")), func(e entry) bool {
		if !e.isDir && l.languages.ForFile(e.name) != nil {
			l.skip(e.path, "it is in no folder that says what verdict it gets")
		}
		return !e.isDir
	})
	var models []int
	for _, folder := range folders {
		for _, e := range l.programsIn(folder.path) {
			s := problem.Solution{Name: folder.name + "/" + e.name, Folder: folder.name, Source: l.source(e)}
			s.Source.Entry = cmp.Or(entries["submissions/"+s.Name], entries[s.Name])
			expected, known := l.folderExpectation(folder.name)
			s.Expect = []problem.Expectation{expected}
			known = l.readMarks(&s, e) || known
			matched, model := l.applyRules(&s, rules)
			if !known && !matched && l.legacy {
				l.skip(e.path, "nothing says what verdict it gets")
				continue
			}
			if model {
				models = append(models, len(l.Solutions))
			}
			l.Solutions = append(l.Solutions, s)
		}
	}
	for _, r := range rules {
		if !r.used && verdictsNamed(strings.TrimSuffix(r.glob, "/*")) == nil {
			l.warn(r.pos, "", "no submission matches %q", r.glob)
		}
	}
	l.chooseReference(models)
}

// chooseReference picks the accepted solution that answers new inputs: a model one if it can be run, and a fast one.
func (l *loader) chooseReference(models []int) {
	best := 0
	for i, s := range l.Solutions {
		e := s.Expect[0]
		if !s.Accepted() || len(e.Verdicts)+len(e.Permitted) != 1 {
			continue
		}
		bundle, _ := l.languages.Read(s.Source, nil) // one that cannot be read is no candidate
		if bundle == nil || !bundle.Language.Installed() || l.Submissions.Languages != nil && !slices.Contains(l.Submissions.Languages, bundle.Language.ID) {
			continue
		}
		rank := 2 + slices.Index([]string{"shell", "python", "javascript", "kotlin", "java", "go", "rust", "c", "cpp"}, bundle.Language.ID)
		if slices.Contains(models, i) {
			rank += 100
		}
		if rank > best {
			best, l.Reference = rank, new(s.Source)
		}
	}
}

// entryPoints reads the file in which DOMjudge keeps them.
func (l *loader) entryPoints() map[string]string {
	entries := map[string]string{}
	for _, file := range []string{l.path("submissions.json"), l.path("submissions", "submissions.json")} {
		var listed map[string]struct {
			Entry string `json:"entry_point"`
		}
		if data := l.read(file); data != nil {
			if err := json.Unmarshal(data, &listed); err != nil {
				l.skip(file, "%v", err)
			}
		}
		for name, details := range listed {
			entries[path.Clean(name)] = details.Entry
		}
	}
	return entries
}

var mark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)@EXPECTED_(RESULTS|SCORE)@: *([\w ,.\t-]*)`) })

// readMarks reads @EXPECTED_RESULTS@ and @EXPECTED_SCORE@, and reports whether there is one.
func (l *loader) readMarks(s *problem.Solution, e entry) (found bool) {
	for _, file := range l.files(e) {
		code := string(l.read(file.path))
		for _, at := range mark().FindAllStringSubmatchIndex(code, 2) {
			pos := diag.Pos{File: file.path, Line: 1 + strings.Count(code[:at[0]], "\n")}
			value := strings.Trim(code[at[4]:at[5]], " \t-")
			if strings.EqualFold(code[at[2]:at[3]], "score") {
				if score, err := strconv.ParseFloat(value, 64); err != nil {
					l.warn(pos, "", "the expected score %q is not a number, and has no effect", value)
				} else {
					s.Expect, found = append(s.Expect, problem.Expectation{Score: &problem.Range{Low: score, High: score}, Pos: pos}), true
				}
			} else if listed := l.markedVerdicts(pos, value); listed != nil {
				found = true
				l.expectMarked(s, problem.Expectation{Verdicts: listed, Pos: pos})
			}
		}
	}
	return found
}

// expectMarked lets a mark take the place of the folder, unless the two have nothing in common.
func (l *loader) expectMarked(s *problem.Solution, marked problem.Expectation) {
	standard := slices.Contains([]string{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}, s.Folder)
	switch {
	case standard && !slices.Contains(marked.Verdicts, verdictsNamed(s.Folder)[0]):
		l.warn(marked.Pos, "", "the expected results have no effect, since they contradict the folder %s", s.Folder)
	case !standard || !slices.Equal(marked.Verdicts, verdictsNamed(s.Folder)):
		s.Expect[0] = marked
	}
}

func (l *loader) markedVerdicts(pos diag.Pos, list string) (all verdicts) {
	for name := range strings.SplitSeq(list, ",") {
		named := verdictsNamed(strings.Join(strings.Fields(name), "_"))
		if named == nil {
			l.warn(pos, "", "the unknown verdict %q has no effect", strings.TrimSpace(name))
		}
		all = union(all, named)
	}
	return all
}

func union(all, more verdicts) verdicts {
	for _, v := range more {
		if !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return all
}
