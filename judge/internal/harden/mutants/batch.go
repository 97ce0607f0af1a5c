package mutants

import (
	"context"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

const (
	// maxFailedBuilds is how often the builds of one batch may fail before its other mutants are left to be built alone.
	maxFailedBuilds = 16
	// minSplit is the fewest mutants that are worth a search for the one which breaks their build.
	minSplit = 4
)

// schemaFile is a source with some mutants in it.
type schemaFile struct {
	*mutate.Schema
	name string
	// members has the index in the Builder's list of each mutant in the schema.
	members []int
}

// programsOf is buildBatch for a batch that may have been built already.
func (b *Builder) programsOf(ctx context.Context, batch *batch) (map[int]*program.Program, error) {
	return batch.built.get(ctx, func() (map[int]*program.Program, error) { return b.buildBatch(ctx, batch.members) })
}

// buildBatch builds some mutants together, and returns their programs by their indexes. It has none for a mutant
// that must be built alone.
func (b *Builder) buildBatch(ctx context.Context, members []int) (map[int]*program.Program, error) {
	programs := map[int]*program.Program{}
	waiting := [][]int{members}
	for failures := 0; len(waiting) > 0 && failures < maxFailedBuilds; {
		members, waiting = waiting[0], waiting[1:]
		if len(members) == 0 {
			continue
		}
		built, files, err := b.compileTogether(ctx, members)
		if err != nil {
			return nil, err
		}
		if built.Failure == nil {
			for _, file := range files {
				for i, member := range file.members {
					programs[member] = switchedOn(built, file.Numbers[i])
				}
			}
			continue
		}

		failures++
		culprits := b.blame(built.Failure, files)
		for member, message := range culprits {
			if message != "" {
				programs[member] = failedWith(built, message)
			}
		}
		isInnocent := func(member int) bool {
			_, isCulprit := culprits[member]
			return !isCulprit
		}
		if len(culprits) > 0 {
			waiting = slices.Insert(waiting, 0, lists.Filter(members, isInnocent))
		} else if len(members) >= minSplit {
			waiting = append(waiting, members[:len(members)/2], members[len(members)/2:])
		}
	}
	return programs, nil
}

// compileTogether makes one attempt to build some mutants into one program.
func (b *Builder) compileTogether(ctx context.Context, members []int) (*program.Program, []schemaFile, error) {
	bundle, err := b.editableCopy(ctx)
	if err != nil {
		return nil, nil, err
	}
	var files []schemaFile
	nextNumber := 1
	for _, group := range lists.GroupBy(members, func(member int) int { return b.list[member].file }) {
		index := b.list[group[0]].file
		edits := lists.Map(group, func(member int) mutate.Mutant { return b.list[member].edit })
		schema := b.plan().sites[index].Combine(edits, nextNumber)
		nextNumber += len(group)
		bundle.Files[index].Data = schema.Source
		files = append(files, schemaFile{Schema: schema, name: bundle.Files[index].Name, members: group})
	}
	built, err := b.builder.Compile(ctx, bundle)
	return built, files, err
}

// switchedOn returns one mutant of a shared build.
func switchedOn(shared *program.Program, number int) *program.Program {
	mutant := shared.WithVariable(mutate.Variable, strconv.Itoa(number))
	if shared.LanguageID() == "java" {
		// The JVM would otherwise only interpret a method that the copies have made long.
		mutant = mutant.WithVariable("JDK_JAVA_OPTIONS", "-XX:-DontCompileHugeMethods")
	}
	return mutant
}

// failedWith returns a mutant that does not compile, given the shared build that it broke and its error there.
func failedWith(shared *program.Program, message string) *program.Program {
	failed := *shared
	failed.Failure = &program.Failure{Reason: shared.Failure.Reason, Log: message}
	return &failed
}
