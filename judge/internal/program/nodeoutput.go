package program

import (
	"context"
	_ "embed"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

//go:embed nodeoutput.cjs
var nodeOutputScript string

// keepNodeOutput has a program that Node runs load nodeoutput.cjs first, so that none of its output is lost when it exits.
func (b *Builder) keepNodeOutput(ctx context.Context, p *Program) error {
	if !p.runsOnNode() {
		return nil
	}
	const name = "nodeoutput.cjs"
	dir, err := b.cache.Folder(ctx, store.Key(name, nodeOutputScript), func(dir string) error {
		return store.Bytes([]byte(nodeOutputScript)).Save(filepath.Join(dir, name))
	})
	if err != nil {
		return err
	}
	p.nodePreload = filepath.Join(dir, name)
	p.show = append(p.show, dir)
	return nil
}

func (p *Program) runsOnNode() bool {
	if p.Language != nil {
		return slices.Contains(p.Language.run.placeholders(), "node")
	}
	return slices.Contains([]string{"node", "nodejs"}, filepath.Base(p.command[0]))
}

// withNodePreload adds a script to the NODE_OPTIONS of an environment. Child processes inherit that, unlike a flag.
func withNodePreload(env template, script string) []string {
	if script == "" {
		return env
	}
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(script)
	return env.withAppended("NODE_OPTIONS", " ", `--require "`+escaped+`"`)
}
