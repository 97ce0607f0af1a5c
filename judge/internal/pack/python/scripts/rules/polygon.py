def check_polygon(points, convex, direction, collinear):
    """The direction is 1 for counterclockwise, -1 for clockwise and 0 for either."""
    n = len(points)
    need(n >= 3, "a polygon needs at least 3 vertices")
    need(len(set(points)) == n, "the vertices must be distinct")
    turns = []
    for i, p in enumerate(points):
        before, after = points[i - 1], points[i + 1 - n]
        turns.append(turn(before, p, after))
        if turns[i] == 0:
            need((before < p) == (p < after), "two edges of the polygon overlap")
            need(collinear, "three consecutive vertices are collinear")
    check_edges_apart(points)
    actual = turns[points.index(min(points))]
    need(not convex or -actual not in turns, "the polygon is not convex")
    need(actual != -direction, "the vertices go round the polygon the wrong way")


def turn(a, b, c):
    """Returns 1 for a left turn, -1 for a right turn, and 0 if the points are on a line."""
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def check_edges_apart(points):
    """Sweeps a line over the vertices in the order of x and then y, by the algorithm of Shamos and Hoey.

    An edge is its two ends, in that order. The edges that the line cuts are kept from the bottom up, in blocks
    so that an insertion moves few of them. A block is empty only if there is no other.
    """
    max_block = 256
    n = len(points)
    blocks = [[]]
    for index in sorted(range(n), key=points.__getitem__):
        p = points[index]
        b = count_below(p, len(blocks) - 1, lambda k: blocks[k][-1])
        block = blocks[b]
        start = end = count_below(p, len(block), block.__getitem__)
        while start + 3 > len(block) and b + 1 < len(blocks):
            block += blocks.pop(b + 1)
        while end < len(block) and turn(*block[end], p) == 0:
            need(block[end][1] == p, "a vertex of the polygon lies on an edge")
            end += 1
        starting = [(p, q) for q in (points[index - 1], points[index + 1 - n]) if p < q]
        if len(starting) == 2 and turn(*starting[0], starting[1][1]) < 0:
            starting.reverse()
        block[start:end] = starting
        for i in {start, start + len(starting)}:
            if i < len(block) and (i or b):
                lower = block[i - 1] if i else blocks[b - 1][-1]
                need(not edges_cross(*lower, *block[i]), "two edges of the polygon cross")
        if len(block) > max_block:
            half = len(block) // 2
            blocks[b:b + 1] = block[:half], block[half:]
        elif not block and len(blocks) > 1:
            del blocks[b]


def count_below(p, count, edge_at):
    """Returns how many of some edges, which are in order from the bottom up, pass below a point."""
    x, y = p
    low, high = 0, count
    while low < high:
        middle = (low + high) // 2
        (ax, ay), (bx, by) = edge_at(middle)
        if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
            low = middle + 1
        else:
            high = middle
    return low


def edges_cross(a, b, c, d):
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
