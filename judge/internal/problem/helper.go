package problem

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Helper is one of a problem's own programs, such as a checker or a generator.
type Helper struct {
	Source   *program.Source
	Protocol Protocol
	// ProtocolAssumed means that the author named no protocol, so the helper may be written for another.
	ProtocolAssumed bool
	Args            []string
	// Scale says what the helper's scores mean. If it is "", the Protocol says so.
	Scale Scale
	// Awards is what the problem states about the helper's awarding points.
	Awards Awards
	// Builtin, if set, is a validator that gavel runs itself. Source then names its script, which is not built.
	Builtin InputChecker
	// Optional lets a validator be skipped, with a warning, on a host that lacks its toolchain.
	Optional bool
}

// Name is the name of the helper's file, without its extension.
func (h Helper) Name() string {
	name := filepath.Base(h.Source.Path)
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Protocol is the convention by which a helper is called and replies.
type Protocol string

// The protocols.
const (
	Testlib Protocol = "testlib" // Exit status 0 accepts.
	ICPC    Protocol = "icpc"    // Exit status 42 accepts.
	CMS     Protocol = "cms"     // A checker prints its score, and always exits with 0.
)

// Scale is the meaning of the number that a checker or an interactor awards.
type Scale string

// The scales. A fraction or a percentage is of what the case is worth.
const (
	Fraction Scale = "fraction"
	Percent  Scale = "percent"
	Points   Scale = "points"
)

// Awards says whether a checker or an interactor gives part of the points. Judging does not need
// to know, but an export has to declare it.
type Awards int

// What a problem can state about it.
const (
	AwardsUnknown Awards = iota
	AwardsPoints
	AwardsNothing
)

// InputChecker is a validator that needs no process.
type InputChecker interface {
	// Check returns a *diag.Error for an invalid input.
	Check(ctx context.Context, input io.Reader) error
	// CacheKey changes whenever Check might decide otherwise.
	CacheKey() (store.Digest, error)
}

// Role is the job of one of a problem's own programs, as messages name it.
type Role string

// The roles.
const (
	ReferenceRole  Role = "reference"
	CheckerRole    Role = "checker"
	InteractorRole Role = "interactor"
	ValidatorRole  Role = "validator"
	GeneratorRole  Role = "generator"
	GraderRole     Role = "grader"
)

// OwnProgram is the source of the reference or of a helper, with its role.
type OwnProgram struct {
	Role   Role
	Source *program.Source
}

// OwnPrograms lists the reference and those helpers that have to be built.
func (p *Problem) OwnPrograms() []OwnProgram {
	var all []OwnProgram
	add := func(role Role, helpers ...Helper) {
		for _, helper := range helpers {
			if helper.Source != nil && helper.Builtin == nil {
				all = append(all, OwnProgram{Role: role, Source: helper.Source})
			}
		}
	}
	add(ReferenceRole, Helper{Source: p.Reference})
	add(CheckerRole, p.Checker.Programs()...)
	if p.Interactor != nil {
		add(InteractorRole, *p.Interactor)
	}
	add(ValidatorRole, p.Validators...)
	add(GeneratorRole, p.Generators...)
	if grader := p.RootGroup.grader(); grader != nil {
		add(GraderRole, *grader)
	}
	return all
}
