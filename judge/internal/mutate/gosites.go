package mutate

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// goFinder collects the sites of a Go source.
type goFinder struct {
	file   *file
	poller *interrupt.Poller
	// base is the position of the source's first byte.
	base  gotoken.Pos
	sites []site
}

func findGoSites(poller *interrupt.Poller, f *file) []site {
	// The parser's resolution of names is enough to tell whether ":=" reuses one.
	parsed, err := parser.ParseFile(gotoken.NewFileSet(), "", f.source, 0)
	if err != nil {
		return nil
	}
	g := &goFinder{file: f, poller: poller, base: parsed.FileStart}
	ast.Inspect(parsed, func(node ast.Node) bool {
		poller.Step()
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body != nil {
				g.addStatements(node.Body.List, true)
			}
		case *ast.BlockStmt:
			g.block(node.List)
		case *ast.CaseClause:
			g.block(node.Body)
		case *ast.CommClause:
			g.block(node.Body)
		case *ast.IfStmt:
			g.addCondition(node.Cond)
		case *ast.ForStmt:
			g.addCondition(node.Cond)
		}
		return true
	})
	return g.sites
}

func (g *goFinder) block(list []ast.Stmt) {
	for i, s := range list {
		own := list[i : i+1]
		switch s := s.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
		case *ast.ForStmt, *ast.RangeStmt:
			g.addStatements(own, true)
		case *ast.DeclStmt:
			g.addStatements(list[i:], false)
		case *ast.AssignStmt:
			if s.Tok == gotoken.DEFINE {
				own = list[i:]
			}
			g.addStatements(own, false)
		default:
			g.addStatements(own, false)
		}
	}
}

// addStatements adds the site of some statements, if they mean the same in a block of their own.
func (g *goFinder) addStatements(list []ast.Stmt, repeats bool) {
	if len(list) == 0 {
		return
	}
	start, end := list[0].Pos(), list[len(list)-1].End()
	isBoundToBlock := func(s ast.Stmt) bool {
		jump, isJump := s.(*ast.BranchStmt)
		return (isJump && jump.Tok == gotoken.FALLTHROUGH) || reusesNameFrom(s, start) || g.hasLabel(s)
	}
	if g.isSmall(start, end) && !slices.ContainsFunc(list, isBoundToBlock) {
		g.sites = append(g.sites, site{start: int(start - g.base), end: int(end - g.base), repeats: repeats})
	}
}

func (g *goFinder) addCondition(e ast.Expr) {
	if e != nil && g.isSmall(e.Pos(), e.End()) {
		g.sites = append(g.sites, site{form: condition, start: int(e.Pos() - g.base), end: int(e.End() - g.base)})
	}
}

func (g *goFinder) isSmall(start, end gotoken.Pos) bool {
	return g.file.tokenFrom(int(end-g.base))-g.file.tokenFrom(int(start-g.base)) <= maxCopy
}

func (g *goFinder) hasLabel(s ast.Stmt) bool {
	for node := range ast.Preorder(s) {
		g.poller.Step()
		if _, ok := node.(*ast.LabeledStmt); ok {
			return true
		}
	}
	return false
}

// reusesNameFrom reports whether a statement is a ":=" that also assigns to a name declared before a position.
// In a new block, it would declare that name again.
func reusesNameFrom(s ast.Stmt, position gotoken.Pos) bool {
	assignment, ok := s.(*ast.AssignStmt)
	if !ok || assignment.Tok != gotoken.DEFINE {
		return false
	}
	return slices.ContainsFunc(assignment.Lhs, func(e ast.Expr) bool {
		name, ok := e.(*ast.Ident)
		return ok && name.Obj != nil && name.Obj.Pos() < position
	})
}
