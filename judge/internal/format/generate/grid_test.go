package generate_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/formattest"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// picture is the rows of a grid.
type picture []string

type spot struct{ row, col int }

func pictureOf(input []byte) picture {
	return strings.Fields(string(input[bytes.IndexByte(input, '\n'):]))
}

func (p picture) at(s spot) byte {
	if s.row < 0 || s.row >= len(p) || s.col < 0 || s.col >= len(p[0]) {
		return 0
	}
	return p[s.row][s.col]
}

func (p picture) spots(chars string) (found []spot) {
	for row, line := range p {
		for col := range line {
			if strings.Contains(chars, line[col:col+1]) {
				found = append(found, spot{row, col})
			}
		}
	}
	return found
}

func (p picture) last() spot { return spot{len(p) - 1, len(p[0]) - 1} }

func (p picture) onBorder(s spot) bool {
	return s.row == 0 || s.col == 0 || s.row == p.last().row || s.col == p.last().col
}

func stepsFrom(s spot, moves int) []spot {
	r, c := s.row, s.col
	return []spot{{r + 1, c}, {r, c + 1}, {r - 1, c}, {r, c - 1}, {r + 1, c + 1}, {r + 1, c - 1}, {r - 1, c + 1}, {r - 1, c - 1}}[:moves]
}

// distances returns the number of steps to each cell that can be reached, plus one.
func (p picture) distances(from spot, through string, moves int) map[spot]int {
	found := map[spot]int{}
	if strings.IndexByte(through, p.at(from)) < 0 {
		return found
	}
	found[from] = 1
	for queue := []spot{from}; len(queue) > 0; queue = queue[1:] {
		for _, s := range stepsFrom(queue[0], moves) {
			if found[s] == 0 && strings.IndexByte(through, p.at(s)) >= 0 {
				found[s] = found[queue[0]] + 1
				queue = append(queue, s)
			}
		}
	}
	return found
}

func (p picture) joined(from, to []spot, through string, moves int) bool {
	return !slices.ContainsFunc(from, func(a spot) bool {
		reached := p.distances(a, through, moves)
		return slices.ContainsFunc(to, func(b spot) bool { return reached[b] == 0 })
	})
}

func (p picture) touching(chars string, moves int) bool {
	marks := p.spots(chars)
	return slices.ContainsFunc(marks, func(a spot) bool {
		return slices.ContainsFunc(stepsFrom(a, moves), func(b spot) bool { return slices.Contains(marks, b) })
	})
}

func (p picture) tiled() bool {
	return !slices.ContainsFunc(p.spots("LRUD"), func(s spot) bool {
		side := strings.IndexByte("ULDR", p.at(s))
		return p.at(stepsFrom(s, 4)[side]) != "DRUL"[side]
	})
}

// gridDefinition is a grid in which the character # occurs k times, with a plain definition of its other rules.
type gridDefinition struct {
	chars, counts, keys, assert string
	holds                       func(p picture) bool
}

func gridDefinitions() []gridDefinition {
	once := func(p picture, chars ...string) bool {
		return !slices.ContainsFunc(chars, func(char string) bool { return len(p.spots(char)) != 1 })
	}
	corners := func(through string, moves int) func(p picture) bool {
		return func(p picture) bool { return p.joined([]spot{{}}, []spot{p.last()}, through, moves) }
	}
	return []gridDefinition{
		{".#", "", `reachable: {from: [1, 1], to: [n, m], through: .}`, "", corners(".", 4)},
		{".#", "", `reachable: {from: [1, 1], to: [n, m], walls: "#", moves: 8}`, "", corners(".", 8)},
		{".#", "", `reachable: {from: [1, 1], to: [n, m], through: ., moves: right-down}`, "", corners(".", 2)},
		{".#", "", `reachable: {from: ., to: .}`, `g[1][1] == "." and g[n][m] != "#"`, func(p picture) bool {
			return corners(".", 4)(p) && p.joined(p.spots("."), p.spots("."), ".", 4)
		}},
		{".#", "", `reachable: [{from: ., to: .}, {from: "#", to: "#"}]`, "", func(p picture) bool {
			return p.joined(p.spots("."), p.spots("."), ".", 4) && p.joined(p.spots("#"), p.spots("#"), "#", 4)
		}},
		{".#SD", "S: 1, D: 1", `reachable: {from: S, to: D, through: .}`, "", func(p picture) bool {
			return once(p, "S", "D") && p.joined(p.spots("S"), p.spots("D"), ".SD", 4)
		}},
		{".#SD", "S: 1, D: 1", `border: "#", only_on_border: D, reachable: {from: S, to: D, through: .}`, "", func(p picture) bool {
			sealed := !slices.ContainsFunc(p.spots(".S"), p.onBorder)
			return once(p, "S", "D") && sealed && p.onBorder(p.spots("D")[0]) && p.joined(p.spots("S"), p.spots("D"), ".SD", 4)
		}},
		{".#*", "", `reachable: {from: [1, m], to: "*", through: .}`, "", func(p picture) bool {
			start := spot{0, p.last().col}
			return p.at(start) != '#' && p.joined([]spot{start}, p.spots("*"), ".*", 4)
		}},
		{".#", "", `apart: "#"`, "", func(p picture) bool { return !p.touching("#", 4) }},
		{".#", "", `isolated: "#"`, "", func(p picture) bool { return !p.touching("#", 8) }},
		{".#", "", `apart: "#"`, `g[1][1] == "."`, func(p picture) bool { return p[0][0] == '.' && !p.touching("#", 4) }},
		{"LRUD#", "", `dominoes: LRUD`, "", picture.tiled},
		{".#", "", `shape: checkerboard`, "", func(p picture) bool { return p[0][0] == '.' && !p.touching("#", 4) && !p.touching(".", 4) }},
	}
}

func (d gridDefinition) parse(t *testing.T) *format.Format {
	grid := fmt.Sprintf(`grid: {name: g, rows: n, cols: m, chars: %q, count: {"#": k, %s}, %s}`, d.chars, d.counts, d.keys)
	items := []string{"line: [n m in 1..500, k in 0..n*m]", grid}
	if d.assert != "" {
		items = append(items, "assert: "+d.assert)
	}
	return formattest.Parse(t, formattest.Lines(items...))
}

func (p picture) input() []byte {
	return fmt.Appendf(nil, "%d %d %d\n%s\n", len(p), len(p[0]), len(p.spots("#")), strings.Join(p, "\n"))
}

func TestGridRulesAgreeWithTheirDefinitions(t *testing.T) {
	for _, d := range gridDefinitions() {
		f := d.parse(t)
		r := rand.New(rand.NewPCG(1, 2))
		refused := 0
		for seed := range uint64(40) {
			valid := pictureOf(formattest.Generate(t, f, generate.Options{Seed: seed, Scale: 6}, "n=1..6", "m=1..6"))
			if !d.holds(valid) {
				t.Fatalf("%s: generated %q", d.keys, valid)
			}
			for range 8 {
				p := slices.Clone(valid)
				row, col := r.IntN(len(p)), r.IntN(len(p[0]))
				p[row] = p[row][:col] + string(d.chars[r.IntN(len(d.chars))]) + p[row][col+1:]
				holds := d.holds(p)
				if formattest.Valid(f, p.input()) != holds {
					t.Fatalf("%s: the definition says %v of %q", d.keys, holds, p)
				}
				if !holds {
					refused++
				}
			}
		}
		if refused < 10 {
			t.Errorf("%s: only %d corruptions broke a rule", d.keys, refused)
		}
	}
}

func TestGridIsFoundForEveryCountThatIsPossible(t *testing.T) {
	for _, d := range gridDefinitions() {
		f := d.parse(t)
		sizes := map[int][]spot{2: {{1, 1}, {1, 4}, {2, 2}, {3, 3}, {4, 3}}, 3: {{1, 3}, {2, 3}}, 4: {{2, 1}, {2, 3}}, 5: {{1, 3}, {2, 3}}}
		for _, size := range sizes[len(d.chars)] {
			possible := make([]bool, size.row*size.col+1)
			eachPicture(size, d.chars, func(p picture) {
				walls := len(p.spots("#"))
				possible[walls] = possible[walls] || d.holds(p)
			})
			for k, exists := range possible {
				if exists {
					formattest.Generate(t, f, generate.Options{Seed: uint64(k)}, fmt.Sprint("n=", size.row), fmt.Sprint("m=", size.col), fmt.Sprint("k=", k))
				}
			}
		}
	}
}

func eachPicture(size spot, chars string, visit func(picture)) {
	var extend func(cells string)
	extend = func(cells string) {
		if len(cells) < size.row*size.col {
			for _, char := range chars {
				extend(cells + string(char))
			}
			return
		}
		var p picture
		for row := range size.row {
			p = append(p, cells[row*size.col:(row+1)*size.col])
		}
		visit(p)
	}
	extend("")
}

func TestGridHasAsManyWallsAsItsRulesAllow(t *testing.T) {
	most := []int{600 - 49, 600 - 30, 600 - 49, 600 - 49, 600, 598, 598, 599, 300, 150, 300, 600, 300}
	for i, d := range gridDefinitions() {
		for seed := range uint64(3) {
			p := pictureOf(formattest.Generate(t, d.parse(t), generate.Options{Seed: seed}, "n=20", "m=30", "k=max"))
			if got := len(p.spots("#")); got != most[i] {
				t.Errorf("%s: %d walls, want %d", d.keys, got, most[i])
			}
		}
	}
}

func TestGridShapes(t *testing.T) {
	plain := formattest.Parse(t, formattest.Lines("line: [n m in 1..99]", `grid: {rows: n, cols: m, chars: ".#"}`))
	for shape, want := range map[string]string{
		"empty": "..... ..... ..... ..... .....", "full": "##### ##### ##### ##### #####",
		"checkerboard": ".#.#. #.#.# .#.#. #.#.# .#.#.", "stripes": "..... ##### ..... ##### .....", "spiral": "..... ####. ...#. .###. .....",
	} {
		got := strings.Join(pictureOf(formattest.Generate(t, plain, generate.Options{}, "n=5", "m=5", "shape(grid)="+shape)), " ")
		if got != want {
			t.Errorf("%s: got %s", shape, got)
		}
	}
	maze := formattest.Parse(t, formattest.Lines("line: [n m in 3..99]",
		`grid: {name: g, rows: n, cols: m, chars: "#.SD", count: {S: 1, D: 1}, border: "#", reachable: {from: S, to: D, through: .}}`))
	for _, shape := range format.GridShapes() {
		for seed := range uint64(12) {
			pin := "shape(g)=" + string(shape)
			formattest.Generate(t, maze, generate.Options{Seed: seed, Scale: 3}, pin)
			p := pictureOf(formattest.Generate(t, maze, generate.Options{Seed: seed}, "n=21", "m=21", pin))
			open := p.spots(".SD")
			reached := p.distances(p.spots("S")[0], ".SD", 4)
			length := reached[p.spots("D")[0]]
			if (shape == format.GridSnake || shape == format.GridSpiral) && (length != len(open) || length < 199) {
				t.Errorf("the path of a %s has %d of %d cells", shape, length, len(open))
			}
			// A perfect maze joins its 100 rooms by 99 openings.
			if shape == format.GridMaze && (len(open) != 199 || len(reached) != 199 || length < 60) {
				t.Errorf("a maze has %d open cells, %d reachable, and a path of %d", len(open), len(reached), length)
			}
		}
	}
}

func TestManyFixedCellsAreMetAtOnce(t *testing.T) {
	var cells, elements []string
	for i := 1; i <= 20; i++ {
		cells = append(cells, fmt.Sprintf(`g[%d][n] == "%c"`, i, 'a'+i))
		elements = append(elements, fmt.Sprintf("a[%d][1] == %d and a[2][%[1]d+1] > 999990", i+2, i))
	}
	f := formattest.Parse(t, formattest.Lines("line: n in 22..30",
		"grid: {name: g, rows: n, cols: n, chars: a-z, count: {a: 0..9}}", "assert: "+strings.Join(cells, " and "),
		"matrix: {name: a, rows: n, cols: n, values: 1..10^6, symmetric: true, diagonal: 0}", "assert: "+strings.Join(elements, " and ")))
	for seed := range uint64(5) {
		formattest.Generate(t, f, generate.Options{Seed: seed})
	}
}

func TestNameOfAGridChangesNoInput(t *testing.T) {
	withName := func(name string) *format.Format {
		return formattest.Parse(t, formattest.Lines("line: n in 2..9", "grid: {"+name+"rows: n, cols: n, chars: ab}",
			"array: {name: a, length: n, values: 1..i}", "tree: {vertices: n, weights: 1..99}", "assert: a[2] <= sum(w)"))
	}
	for _, name := range []string{"g", "n", "a", "i", "w", "the maze", "tests"} {
		for seed := range uint64(8) {
			o := generate.Options{Seed: seed}
			if !bytes.Equal(formattest.Generate(t, withName("name: "+name+", "), o), formattest.Generate(t, withName(""), o)) {
				t.Errorf("the name %q changes the input of seed %d", name, seed)
			}
		}
	}
}
