package score

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// results reads verdicts such as "AC WA AC:0.5 AC=30", which are those of the cases "0", "1" and so on.
// A number after ":" is a fraction, and one after "=" is points.
func results(written string) []Case {
	var cases []Case
	for i, word := range strings.Fields(written) {
		c := Case{Name: strconv.Itoa(i), Verdict: problem.Verdict(word)}
		for mark, scale := range map[string]problem.Scale{":": problem.Fraction, "=": problem.Points} {
			if verdict, number, ok := strings.Cut(word, mark); ok {
				value, _ := strconv.ParseFloat(number, 64)
				c.Verdict, c.Credit = problem.Verdict(verdict), Credit{Scale: scale, Value: value}
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// numbered returns the cases whose names are the numbers from first up to, and not including, end.
func numbered(first, end int) []problem.Case {
	var cases []problem.Case
	for i := first; i < end; i++ {
		cases = append(cases, problem.Case{Name: strconv.Itoa(i)})
	}
	return cases
}

func group(name string, scoring problem.Scoring, points float64, cases []problem.Case) *problem.Group {
	g := &problem.Group{Name: name, Scoring: scoring, Points: points}
	g.Members = g.Shares(cases)
	return g
}

func rootOf(groups ...*problem.Group) *problem.Group {
	root := &problem.Group{Scoring: problem.Sum}
	for _, g := range groups {
		root.Points += g.Points
		root.Members = append(root.Members, problem.Member{Group: g})
	}
	return root
}

func summary(total Total) string {
	text := fmt.Sprintf("%s %v/%v", total.Verdict, total.Score, total.MaxScore)
	for _, g := range total.Groups {
		text += fmt.Sprintf(", %s %s %v", g.Name, g.Verdict, g.Score)
		if g.Blocked != "" {
			text += " needs " + g.Blocked
		}
	}
	return text
}

func checkTotals(t *testing.T, root *problem.Group, wanted map[string]string) {
	t.Helper()
	for written, want := range wanted {
		cases := results(written)
		total, err := New(root, numbered(0, len(cases))).Total(cases, nil)
		if got := summary(total); got != want || err != nil {
			t.Errorf("%q gives %q and %v, want %q", written, got, err, want)
		}
	}
}

func TestWithoutGroupsTheFirstFailureDecidesUnlessTheJudgeFailed(t *testing.T) {
	checkTotals(t, nil, map[string]string{
		"AC AC":     "AC 100/100",
		"AC TLE WA": "TLE 33.33/100",
		"AC AC WA":  "WA 66.66/100",
		"WA SKIP":   "WA 0/100",
		"AC SKIP":   "AC 50/100",
		"AC:0.5 AC": "AC 75/100",
		"WA JE":     "JE 0/100",
		"SKIP SKIP": "JE 0/100",
		"":          "JE 0/100",
	})
}

func TestSharesOfPointsAddUpToTheFullScore(t *testing.T) {
	for n := 1; n <= 200; n++ {
		checkTotals(t, nil, map[string]string{strings.Repeat("AC ", n): "AC 100/100"})
		nearly, _ := New(nil, numbered(0, n)).Total(results("AC:0.9999 "+strings.Repeat("AC ", n-1)), nil)
		if nearly.Score >= 100 {
			t.Errorf("%d cases, one not quite passed, score %v", n, nearly.Score)
		}
	}
}

func TestGroupsCombineTheirCases(t *testing.T) {
	all := group("all", problem.AllOrNothing, 20, numbered(0, 2))
	least := group("min", problem.Min, 30, numbered(2, 4))
	sum := group("sum", problem.Sum, 50, numbered(4, 6))
	sum.Requires = []*problem.Group{all}
	checkTotals(t, rootOf(all, least, sum), map[string]string{
		"AC AC AC AC AC AC":         "AC 100/100, all AC 20, min AC 30, sum AC 50",
		"AC AC AC:0.5 AC:0.8 AC WA": "WA 60/100, all AC 20, min AC 15, sum WA 25",
		"AC AC:0.9 AC RE AC AC":     "RE 50/100, all AC 0, min RE 0, sum AC 50",
		"AC WA AC AC AC AC":         "WA 30/100, all WA 0, min AC 30, sum AC 0 needs all",
		"AC AC AC":                  "AC 20/100, all AC 20, min SKIP 0, sum SKIP 0",
	})
}

// graded returns a root over the groups "sample", with the case 0, and "secret", with the cases 1 to 3.
func graded(scoring problem.Scoring, rootRules, secretRules problem.Grading) *problem.Group {
	sample := group("sample", problem.Min, 0, numbered(0, 1))
	secret := group("secret", problem.Min, 10, numbered(1, 4))
	secret.Scoring = scoring
	root := rootOf(sample, secret)
	for g, rules := range map[*problem.Group]problem.Grading{root: rootRules, sample: {}, secret: secretRules} {
		rules.Range = cmp.Or(rules.Range, problem.Range{Low: math.Inf(-1), High: math.Inf(1)})
		g.Grading = &rules
		g.Unbounded = true
	}
	return root
}

func TestAGradingChoosesTheVerdictAndTheScore(t *testing.T) {
	type rules = problem.Grading
	for _, c := range []struct {
		scoring      problem.Scoring
		root, secret rules
		cases, want  string
	}{
		{problem.Sum, rules{}, rules{Rule: problem.WorstError}, "AC WA RE AC", "RE 10/10, sample AC 0, secret RE 10"},
		{problem.Sum, rules{}, rules{Rule: problem.FirstError}, "AC WA RE AC", "WA 10/10, sample AC 0, secret WA 10"},
		{problem.Sum, rules{}, rules{Rule: problem.WorstError, Break: true}, "AC WA RE AC", "WA 0/10, sample AC 0, secret WA 0"},
		{problem.Max, rules{}, rules{AnyAccepted: true}, "AC WA AC=4 AC=7", "AC 7/10, sample AC 0, secret AC 7"},
		{problem.Average, rules{}, rules{Rule: problem.AlwaysAccept, RejectScore: 1}, "AC WA WA AC=2", "AC 1.333333/10, sample AC 0, secret AC 1.333333"},
		{problem.Min, rules{Ignored: "sample"}, rules{}, "WA AC AC AC", "AC 10/10, sample WA 0, secret AC 10"},
		{problem.Min, rules{Ignored: "sample", Break: true}, rules{}, "WA AC AC AC", "WA 0/10, sample WA 0, secret AC 10"},
		{problem.Min, rules{PassFail: true}, rules{Rule: problem.WorstError}, "AC WA TLE AC", "TLE 50/100"},
		{problem.Sum, rules{}, rules{}, "AC AC SKIP SKIP", "AC 10/10, sample AC 0, secret SKIP 10"},
		{problem.Sum, rules{}, rules{RejectScore: 5}, "AC AC JE SKIP", "JE 0/10, sample AC 0, secret JE 0"},
	} {
		checkTotals(t, graded(c.scoring, c.root, c.secret), map[string]string{c.cases: c.want})
	}
}

func TestAProgramThatWasNotBuiltEarnsNothing(t *testing.T) {
	root := graded(problem.Sum, problem.Grading{}, problem.Grading{RejectScore: 5})
	if got, want := summary(New(root, nil).NotBuilt()), "CE 0/10, sample SKIP 0, secret SKIP 0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGraderDecidesItsGroup(t *testing.T) {
	secret := problem.Grading{Grader: &problem.Helper{}, Range: problem.Range{High: 5}}
	rules := New(graded(problem.Sum, problem.Grading{}, secret), nil)
	total, err := rules.Total(results("AC WA AC AC"), func(_ *problem.Helper, members []Group) (problem.Verdict, float64, error) {
		return problem.Accepted, 2 * float64(len(members)), nil
	})
	if got, want := summary(total), "AC 6/10, sample AC 0, secret AC 6"; got != want || err != nil || len(total.OutOfRange) != 1 {
		t.Errorf("got %q, %v and %v; want %q and one score out of range", got, err, total.OutOfRange, want)
	}

	broken := errors.New("broken")
	total, err = rules.Total(results("AC AC AC AC"), func(*problem.Helper, []Group) (problem.Verdict, float64, error) {
		return "", 0, broken
	})
	if !errors.Is(err, broken) || total.Verdict != problem.JudgeError || total.Score != 0 {
		t.Errorf("a broken grader gives %q and %v", summary(total), err)
	}
}

func TestCreditMustFitTheCase(t *testing.T) {
	bounded := group("bounded", problem.Sum, 20, numbered(0, 2))
	scored := group("scored", problem.Sum, 0, numbered(2, 3))
	scored.Unbounded, scored.NeedsScore = true, true
	rules := New(rootOf(bounded, scored), nil)
	for _, c := range []struct {
		name   string
		credit Credit
		want   string
	}{
		{"0", Credit{}, "<nil>"},
		{"0", Credit{problem.Points, 10}, "<nil>"},
		{"1", Credit{problem.Points, 10.5}, "10.5 points were awarded on a case that is worth 10"},
		{"2", Credit{problem.Points, 1e6}, "<nil>"},
		{"2", Credit{}, "the output was accepted without the score.txt that its group needs"},
		{"in no group", Credit{problem.Points, 1e6}, "<nil>"},
	} {
		if got := fmt.Sprint(rules.CheckCredit(c.name, c.credit)); got != c.want {
			t.Errorf("%v on %s: got %q, want %q", c.credit, c.name, got, c.want)
		}
	}
}

func TestAFailureDiscountsOnlyWhatCannotCountAnyMore(t *testing.T) {
	type rules = problem.Grading
	for _, c := range []struct {
		about         string
		root, secret  rules
		failed, later int
		want          bool
	}{
		{"nothing breaks", rules{}, rules{}, 1, 2, false},
		{"its group breaks", rules{}, rules{Break: true}, 1, 2, true},
		{"another group breaks", rules{}, rules{Break: true}, 0, 2, false},
		{"the root breaks", rules{Break: true}, rules{}, 0, 2, true},
		{"its group may absorb it", rules{Break: true}, rules{AnyAccepted: true}, 1, 2, false},
	} {
		p := &problem.Problem{RootGroup: graded(problem.Sum, c.root, c.secret)}
		cases := problem.InGroups(numbered(0, 4), p.RootGroup)
		if got := Discounts(p, cases[c.failed], cases[c.later]); got != c.want {
			t.Errorf("%s: got %v", c.about, got)
		}
	}
}
