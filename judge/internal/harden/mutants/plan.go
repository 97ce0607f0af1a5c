package mutants

import (
	"cmp"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// maxBatchSize is how many tokens the mutants of one batch may add to the source. A compiler's time grows faster
// than the length of a function, and a Java method may have only 64 KiB of code.
const maxBatchSize = 12000

// plan says which mutants are built together.
type plan struct {
	// sites has those of each file with mutants, by its index in the bundle.
	sites map[int]*mutate.Sites
	// batchOf has the batch of each mutant in the list, or nil for one that is built alone.
	batchOf []*batch
}

// batch is mutants that share a build. Each is known by its index in the Builder's list.
type batch struct {
	members []int
	// built has no program for a member that must be built alone after all.
	built once[map[int]*program.Program]
}

func newPlan(bundle *program.Bundle, list []Mutant) plan {
	p := plan{sites: map[int]*mutate.Sites{}, batchOf: make([]*batch, len(list))}
	if !mutate.IsCompiled(bundle.Language.ID) {
		return p
	}
	sizes := make([]int, len(list))
	var switchable []int
	for i, m := range list {
		if p.sites[m.file] == nil {
			// This takes less time than listing the mutants did, and cannot fail unless it is cancelled.
			p.sites[m.file], _ = mutate.FindSites(context.Background(), bundle.Language.ID, bundle.Files[m.file].Data)
		}
		sizes[i] = p.sites[m.file].CopySize(m.edit)
		if sizes[i] > 0 {
			switchable = append(switchable, i)
		}
	}
	// The first batch gets the most mutants. The order of the list does not count, so the cache serves for any order.
	slices.SortFunc(switchable, func(i, j int) int {
		a, b := list[i], list[j]
		return cmp.Or(cmp.Compare(sizes[i], sizes[j]), cmp.Compare(a.file, b.file), mutate.Compare(a.edit, b.edit))
	})
	current, size := &batch{}, 0
	for _, i := range switchable {
		if size+sizes[i] > maxBatchSize {
			current, size = &batch{}, 0
		}
		current.members = append(current.members, i)
		size += sizes[i]
		p.batchOf[i] = current
	}
	return p
}
