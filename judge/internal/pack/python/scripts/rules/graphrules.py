class Graph:
    """Checks routes, degrees and shapes. Its memory follows the edges, however many vertices are claimed."""

    def __init__(self, edges, vertices, first, directed):
        self.edges, self.vertices, self.first, self.directed = edges, vertices, first, directed

    def vertex(self, v):
        need(self.first <= v < self.first + self.vertices, "the graph has no vertex %d" % v)
        return v

    def first_unentered(self):
        entered = {v for _, v in self.edges}
        return next(v for v in range(self.first, self.first + len(entered) + 1) if v not in entered)

    def neighbours(self, forward, backward):
        lists = defaultdict(list)
        for u, v in self.edges:
            if forward:
                lists[u].append(v)
            if backward:
                lists[v].append(u)
        return lists

    def reached(self, start, forward):
        lists = self.neighbours(forward or not self.directed, not forward or not self.directed)
        seen, pending = {start}, [start]
        while pending:
            for v in lists[pending.pop()]:
                if v not in seen:
                    seen.add(v)
                    pending.append(v)
        return seen

    def check_reach(self, source, target):
        """An end that is None stands for every vertex."""
        if source is None:
            need(len(self.reached(target, False)) == self.vertices, "some vertex has no route to vertex %d" % target)
        elif target is None:
            need(len(self.reached(source, True)) == self.vertices, "some vertex has no route from vertex %d" % source)
        else:
            need(target in self.reached(source, True), "vertex %d cannot be reached from vertex %d" % (target, source))

    def check_strong(self):
        if self.vertices:
            self.check_reach(self.first, None)
            self.check_reach(None, self.first)

    def check_bipartite(self):
        lists, sides = self.neighbours(True, True), {}
        for start in lists:
            pending = [] if start in sides else [start]
            sides.setdefault(start, False)
            while pending:
                u = pending.pop()
                for v in lists[u]:
                    if v not in sides:
                        sides[v] = not sides[u]
                        pending.append(v)
        need(all(sides[u] != sides[v] for u, v in self.edges), "the graph is not bipartite")

    def degrees(self, kind="degree"):
        counts = defaultdict(int)
        for u, v in self.edges:
            if kind != "in_degree":
                counts[u] += 1
            if kind != "out_degree":
                counts[v] += 1
        return counts

    def check_degree(self, kind, low, high):
        found = list(self.degrees(kind).values())
        if len(found) < self.vertices:
            found.append(0)
        need(all(low <= degree <= high for degree in found), "the %s of a vertex is out of its bounds" % kind)

    def check_shape(self, shape, root, two_way, bipartite):
        """The graph is known to be connected, and to have no loops or parallel edges."""
        n, edges, degrees = self.vertices, self.edges, self.degrees()
        wanted = max(n - 1, 0)
        if shape == "cycle":
            wanted = n
        elif shape == "complete":
            wanted = (n * n // 4 if bipartite else n * (n - 1) // 2) * (2 if two_way else 1)
        holds = len(edges) == wanted
        highest = max(degrees.values(), default=0)
        if shape in ("path", "cycle", "binary"):
            most = 3 if shape == "binary" else 2
            holds = holds and highest <= most and degrees.get(root, 0) < most
        elif shape == "star":
            holds = holds and (highest if root is None else degrees.get(root, 0)) == wanted
        elif shape == "caterpillar":
            spine = Graph([(u, v) for u, v in edges if degrees[u] > 1 and degrees[v] > 1], n, self.first, False)
            holds = holds and max(spine.degrees().values(), default=0) <= 2
        elif shape == "ordered-path":
            holds = holds and all(edge == (u, u + 1) for u, edge in enumerate(edges, self.first))
        need(holds, "the shape must be " + shape)
