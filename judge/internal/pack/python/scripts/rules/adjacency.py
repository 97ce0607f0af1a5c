def take_word(r, word):
    """Reads the next value if it is that word, and tells whether it was."""
    start = r.at
    if not r.skip(" " + word if r.started else word) or r.text[r.at:r.at + 1] > " ":
        r.at = start
        return False
    r.started = True
    return True


def read_parents(r, vertices, root, marker, edges, values):
    """Yields each parent and its child, and adds to edges and values. A marked root is yielded as its own parent."""
    for v in vertices:
        if v == root and marker is None:
            continue
        word = str(v) if marker == "self" else marker
        if marker is not None and take_word(r, word):
            need(root is None or v == root, "vertex %d is marked, but is not the root" % v)
            values.append(int(word))
            yield v, v
        else:
            parent = r.number("the parent", vertices.start, vertices.stop - 1)
            values.append(parent)
            edges.append((parent, v))
            yield parent, v


def weight_of(read_weight, directed, u, v):
    if read_weight is None:
        return 0
    return read_weight(u, v) if directed or u <= v else read_weight(v, u)


def read_lists(r, vertices, directed, read_weight):
    edges, unanswered = [], defaultdict(int)
    for u in vertices:
        for _ in range(r.number("the number of neighbours", 0, len(r.text))):
            v = r.number("a neighbour", vertices.start, vertices.stop - 1)
            weight = weight_of(read_weight, directed, u, v)
            if directed or u <= v:
                edges.append((u, v))
            if not directed and u < v:
                unanswered[u, v, weight] += 1
            elif not directed and u > v:
                unanswered[v, u, weight] -= 1
        r.end_line()
    need(not any(unanswered.values()), "an edge is in the list of only one of its ends")
    return edges


def read_matrix(r, vertices, directed, read_weight, absent, present, diagonal, packed):
    """With loops, diagonal is None."""
    def take(cell):
        if not packed:
            return take_word(r, cell)
        found = r.text.startswith(cell, r.at)
        r.at += found
        return found

    edges, upper = [], {}
    for u in vertices:
        for v in vertices:
            if u == v and diagonal is not None:
                need(take(diagonal), "a cell on the diagonal must be " + diagonal)
                continue
            weight = None
            if not take(absent):
                need(read_weight or take(present), "a cell must be %s or %s" % (absent, present))
                weight = weight_of(read_weight, directed, u, v)
            if not directed and v < u:
                need(upper.pop((v, u), None) == weight, "the matrix of an undirected graph must be symmetric")
            elif weight is not None:
                edges.append((u, v))
                if not directed:
                    upper[u, v] = weight
        r.end_line()
    return edges
