package problem

import (
	"slices"
	"testing"
)

func TestAGroupThatAddsMemcheckIsOpenWithTheGeneralGroup(t *testing.T) {
	for _, test := range []struct {
		checked []string
		want    []string
	}{
		{[]string{"a", "b"}, []string{"correct", "memory"}},
		{[]string{"a"}, []string{"correct"}},
	} {
		correct := &Group{Name: "correct", Points: 80, Members: []Member{{Case: "a"}, {Case: "b"}}}
		memory := &Group{Name: "memory", Points: 20, Memcheck: true, Requires: []*Group{correct}}
		for _, name := range test.checked {
			memory.Members = append(memory.Members, Member{Case: name})
		}
		p := &Problem{RootGroup: &Group{Members: []Member{{Group: correct}, {Group: memory}}}}
		p.Cases = InGroups([]Case{{Name: "a"}, {Name: "b"}}, p.RootGroup)
		if got := GroupNames(p.OpenGroups()); !slices.Equal(got, test.want) {
			t.Errorf("with %v checked, the open groups are %v, want %v", test.checked, got, test.want)
		}
	}
}
