package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

type pointsKeys struct{ hints }

type polygonKeys struct{ hints }

func (p *parser) points(yamlnode.Node, pointsKeys) format.Item { panic("TODO") }

func (p *parser) polygon(yamlnode.Node, polygonKeys) format.Item { panic("TODO") }
