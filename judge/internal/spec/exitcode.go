package spec

import (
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
func readExitCode(n yamlnode.Node) problem.ExitCode {
	if !n.Present() {
		return problem.ExitCode{}
	}
	rule := problem.ExitRule(n.Word())
	if rule == problem.AnyExit || rule == problem.ReferenceExit {
		return problem.ExitCode{Rule: rule}
	}
	status := n.Int()
	if status < 0 || status > maxExitStatus {
		n.Reject("", "an exit status is from 0 to %d", maxExitStatus)
	}
	return problem.ExitCode{Rule: problem.GivenExit, Status: status}
}
