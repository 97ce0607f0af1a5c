def grid_rows(cells, rows, cols):
    return [cells[row * cols:(row + 1) * cols] for row in range(rows)]


def check_grid_border(lines, border, only_on_border):
    """An empty border allows every character."""
    outer = "".join(lines[:1] + lines[-1:] + [line[:1] + line[-1:] for line in lines])
    inner = "".join(line[1:-1] for line in lines[1:-1])
    need(not border or set(outer) <= set(border), "the border holds a wrong character")
    need(not set(inner) & set(only_on_border), "a character may occur only on the border")


def check_grid_shape(lines, tile, marks, margin):
    """The tile is the first two cells of the first two rows. The margin is 1 if the border has a rule of its own."""
    for row in range(margin, len(lines) - margin):
        line = lines[row]
        for col in range(margin, len(line) - margin):
            need(line[col] == tile[row % 2 * 2 + col % 2] or line[col] in marks, "the grid does not have its shape")


def grid_cells_with(lines, chars):
    """Numbers cells as if each row had one more, so that no step to a neighbour can wrap around."""
    return {cell for cell, char in enumerate("\n".join(lines)) if char in chars}


def grid_steps(cols, moves):
    width = cols + 1
    return (1, width, -1, -width, width + 1, width - 1, -width + 1, -width - 1)[:moves]


def check_grid_apart(lines, cols, chars, moves):
    cells = grid_cells_with(lines, chars)
    for step in grid_steps(cols, moves):
        need(cells.isdisjoint(cell + step for cell in cells), "two cells touch that must stay apart")


def check_grid_dominoes(lines, cols, halves):
    left, right, top, bottom = (grid_cells_with(lines, half) for half in halves)
    need({cell + 1 for cell in left} == right and {cell + cols + 1 for cell in top} == bottom, "a domino lacks a half")


def check_grid_route(lines, cols, start, end, through, moves):
    """Each of start and end is some characters, or a row and a column."""
    def cells_of(place):
        if isinstance(place, str):
            return grid_cells_with(lines, place)
        row, col = place
        need(at(at(lines, row), col) in through, "a path starts or ends on a wall")
        return {(row - 1) * (cols + 1) + col - 1}

    starts, ends = cells_of(start), cells_of(end)
    if not starts or not ends:
        return
    unreached = grid_cells_with(lines, through)
    pending = [min(starts)]
    unreached.remove(pending[0])
    steps = grid_steps(cols, moves)
    while pending:
        cell = pending.pop()
        for step in steps:
            if cell + step in unreached:
                unreached.remove(cell + step)
                pending.append(cell + step)
    need(unreached.isdisjoint(starts) and unreached.isdisjoint(ends), "a cell cannot be reached")
