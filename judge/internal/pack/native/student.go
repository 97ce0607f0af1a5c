package native

import (
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// WriteForStudents is Write for the part of a problem that students may see. The Cases of the input must be the visible
// ones, each with its input and with all that the reference supplies. Its Awards are those on these cases.
//
// A new field of a Problem or a Case stays out until it is added here. The rules of judging and of submissions are copied whole.
func WriteForStudents(ctx context.Context, in *Input, root, id string) (*Result, error) {
	stage, err := newStage(ctx, root, id)
	if err != nil {
		return nil, err
	}
	defer stage.close()
	stage.forStudents = true

	p := studentProblem(in)
	d := newDraft(&Input{Problem: p, Cases: p.Cases, Read: in.Read, Languages: in.Languages}, stage)
	loseHiddenRules(d, in)
	return writeDraft(ctx, d, root)
}

// studentProblem returns the part of the problem that students may see. It leaves out the format, because a format and
// a seed, which is easy to guess, give a hidden input.
func studentProblem(in *Input) *problem.Problem {
	full := in.Problem
	p := problem.New(full.Path, full.ID)
	p.Name = full.Name
	p.Aliases = full.Aliases
	p.Statement = full.Statement
	p.Limits = full.Limits
	p.Timing.Multipliers = full.Timing.Multipliers
	p.Submissions = full.Submissions
	p.Raw = full.Raw
	p.Memcheck = full.Memcheck
	p.Judging = full.Judging
	if p.ExitCode.AsksReference() {
		p.ExitCode = problem.ExitCode{} // Each case now has its own.
	}

	names := namesWithoutSeeds(in.Cases)
	for i, c := range in.Cases {
		p.Cases = append(p.Cases, studentCase(full, c, names[i]))
	}
	last := p.Cases[len(p.Cases)-1]
	p.Checker.Options = p.Checker.ComparerFor(last)
	p.Checker.Options.Rivals = "" // They are lines of hidden answers.
	p.Defaults.CheckerArgs = last.CheckerArgs
	p.RootGroup = studentGroups(p, studentWorths(in))
	p.Cases = problem.InGroups(p.Cases, p.RootGroup)
	return p
}

func studentCase(full *problem.Problem, c problem.Case, name string) problem.Case {
	shown := problem.Case{Name: name, Input: c.Input, Answer: c.Answer, Public: c.Public, Visible: new(true), Pos: c.Pos}
	shown.Settings = problem.Settings{
		Args: c.Args, Files: c.Files, OutputFiles: c.OutputFiles, ExitCode: c.ExitCode,
		CheckerArgs: c.CheckerArgs, Comparer: c.Comparer, Memcheck: c.Memcheck,
	}
	if full.Raw {
		return shown
	}
	// What a generator or the reference printed will be read from a file, which cleans it.
	shown.Input = c.Input.Cleaned()
	if c.Answer != nil {
		shown.Answer = new(c.Answer.Cleaned())
	}
	return shown
}

// namesWithoutSeeds returns the names of the cases. Where one ends in the seed that made it, it gets a count in its place.
func namesWithoutSeeds(cases []problem.Case) []string {
	names := make([]string, len(cases))
	taken := map[string]bool{}
	for i, c := range cases {
		if !endsInSeed(c) {
			names[i] = c.Name
			taken[c.Name] = true
		}
	}
	counts := map[string]int{}
	for i, c := range cases {
		stem := c.Name[:strings.LastIndexByte(c.Name, '_')+1]
		for names[i] == "" {
			counts[stem]++
			if name := stem + strconv.Itoa(counts[stem]); !taken[name] {
				names[i] = name
			}
		}
	}
	return names
}

func endsInSeed(c problem.Case) bool {
	name := path.Base(c.Name)
	underscore := strings.LastIndexByte(name, '_')
	if c.Recipe == nil || underscore < 0 {
		return false
	}
	end := name[underscore+1:]
	seed, err := strconv.ParseUint(end, 10, 64)
	if err != nil {
		return false
	}
	if c.Recipe.Generator == nil {
		return seed == c.Recipe.Seed
	}
	return slices.ContainsFunc(c.Recipe.Generator.Args, func(arg string) bool { return strings.Contains(arg, end) })
}

// studentWorths returns what each visible case is worth. They share 100 points, unless a checker or an interactor awards
// points of its own. Each then keeps its worth, because an award above that is a judge error.
func studentWorths(in *Input) []float64 {
	share := 100 / float64(len(in.Cases))
	worths := lists.Map(in.Cases, func(c problem.Case) float64 { return max(highestWorth(c), math.Ceil(in.Awards[c.Name])) })
	if len(in.Awards) == 0 && (!MayAwardPoints(in.Problem) || slices.Max(worths) <= share) {
		return slices.Repeat([]float64{share}, len(worths))
	}
	return lists.Map(worths, func(worth float64) float64 {
		if worth == 0 {
			return 1
		}
		return worth
	})
}

// highestWorth is the most that a case is worth in any of its groups.
func highestWorth(c problem.Case) float64 {
	highest := 0.0
	for _, g := range c.Groups {
		for _, m := range g.Members {
			if m.Case == c.Name {
				highest = max(highest, m.Worth)
			}
		}
	}
	return highest
}

// MayAwardPoints reports whether a program judges the outputs, and may award points rather than a share of a case's worth.
func MayAwardPoints(p *problem.Problem) bool {
	judge := p.Checker.Program
	if p.Interactor != nil && !p.ChecksResult {
		judge = p.Interactor
	}
	if judge == nil || judge.Awards == problem.AwardsNothing {
		return false
	}
	return judge.Scale == problem.Points || judge.Scale == "" && judge.Protocol == problem.ICPC
}

// studentGroups returns groups whose names tell students that the score is not their mark. Cases share a group if they
// are checked alike and have the same worth.
func studentGroups(p *problem.Problem, worths []float64) *problem.Group {
	type scoredCase struct {
		problem.Case
		worth float64
	}
	cases := make([]scoredCase, len(p.Cases))
	for i, c := range p.Cases {
		cases[i] = scoredCase{c, worths[i]}
	}
	rulesOf := func(c scoredCase) string { return fmt.Sprintf("%t %v %q", c.Memcheck, c.worth, c.CheckerArgs) }
	root := &problem.Group{Scoring: problem.Sum}
	for _, alike := range lists.GroupBy(cases, rulesOf) {
		g := &problem.Group{Name: "visible cases only", Scoring: problem.Sum, Memcheck: alike[0].Memcheck && !p.Memcheck}
		if g.Memcheck {
			g.Name += ", with memcheck"
		}
		for _, c := range alike {
			g.Members = append(g.Members, problem.Member{Case: c.Name, Worth: c.worth})
			g.Points += c.worth
		}
		root.Members = append(root.Members, problem.Member{Group: g})
		root.Points += g.Points
	}
	return root
}

// loseHiddenRules records the rules of the whole problem that the visible cases alone cannot show.
func loseHiddenRules(d *draft, full *Input) {
	isChecked := func(c problem.Case) bool { return c.Memcheck }
	if slices.ContainsFunc(full.Problem.Cases, isChecked) && !slices.ContainsFunc(full.Cases, isChecked) {
		d.lose(`memcheck: no group that asks for it has a visible case; to let students try it, give one "visible: true"`)
	}
	if d.Problem.Checker.Program == nil && d.Problem.Checker.Options.Mode == compare.Contains && len(full.Cases) < len(full.Problem.Cases) {
		d.loseJudging(`the hidden answers, by which "contains" knows a second answer: a program that also prints one of them passes here`)
	}
	if len(full.Awards) > 0 && NeedsAwards(full.Problem) {
		d.loseJudging("that the checker's points have no bound: more than the accepted solutions earn is a judge error")
	}
}
