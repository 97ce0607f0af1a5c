package spec

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

const maxExitStatus = 255

func exitCodeSchema() *schema.Schema {
	status := &schema.Schema{Type: schema.Integer, Minimum: new(0.0), Maximum: new(float64(maxExitStatus))}
	return schema.AnyOf(status, schema.Enum(problem.AnyExit, problem.ReferenceExit))
}

// readExitCode reads the value of "exit_code:", in a spec or in a case.
func readExitCode(n yamlnode.Node, judging problem.Judging) problem.ExitCode {
	if !n.Present() {
		return problem.ExitCode{}
	}
	parse := func(written string) (problem.ExitCode, error) { return parseExitCode(written, judging) }
	return yamlnode.As(n, exitCodeChoices, parse)
}

const exitCodeChoices = `a number from 0 to 255, "any" or "reference"`

func parseExitCode(written string, judging problem.Judging) (problem.ExitCode, error) {
	rule := problem.ExitRule(strings.ToLower(written))
	if rule == problem.ReferenceExit && !judging.RunsAlone() {
		return problem.ExitCode{}, errors.New(`with an interactor or several passes, "exit_code" is a number or "any"`)
	}
	if rule == problem.AnyExit || rule == problem.ReferenceExit {
		return problem.ExitCode{Rule: rule}, nil
	}
	status, err := strconv.Atoi(written)
	if err == nil && status >= 0 && status <= maxExitStatus {
		return problem.ExitCode{Rule: problem.GivenExit, Status: status}, nil
	}
	message := fmt.Sprintf(`"exit_code" is %s, not %.60q`, exitCodeChoices, written)
	if err == nil && status < 0 && status >= -maxExitStatus {
		message += fmt.Sprintf("; a program that returns %d exits with %d", status, status+maxExitStatus+1)
	} else if hint := diag.DidYouMean(written, []string{string(problem.AnyExit), string(problem.ReferenceExit)}); hint != "" {
		message += "; " + hint
	}
	return problem.ExitCode{}, errors.New(message)
}
