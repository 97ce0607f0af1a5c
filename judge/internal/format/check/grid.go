package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

func (c *checker) grid(g *format.Grid, into *format.Node) error {
	rows, err := c.size(g.Rows)
	if err != nil {
		return err
	}
	cols, err := c.size(g.Cols)
	if err != nil {
		return err
	}
	start := c.pos()
	r := c.newCharReader(&g.Alphabet, into != nil || g.Table != nil)
	for row := range rows {
		subject := func() string { return fmt.Sprintf("row %d of %s", row+1, g.Name) }
		length, ok := r.consume()
		switch {
		case length == 0 && ok && (cols > 0 || c.peek() == endOfFile):
			return c.expected(subject())
		case !ok || length < cols && c.peek() == ' ':
			return r.unexpectedChar(subject())
		case length != cols:
			pos := c.posBefore(max(length-cols, 0))
			return diag.Errorf(pos, "the length of %s is %d, but must be %s", subject(), length, c.showSize(g.Cols))
		}
		if err := c.endLine(); err != nil {
			return err
		}
	}
	if g.Table != nil {
		var lines []byte
		for row := range rows {
			lines = append(append(lines, r.kept[row*cols:(row+1)*cols]...), '\n')
		}
		c.SetGrid(g.Table, string(lines), cols)
	}
	into.SetText(string(r.kept), cols)
	return r.checkCounts(start, g.Name)
}
