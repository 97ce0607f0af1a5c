def check_graph(edges, vertices, directed, connected, acyclic, ordered, loops, parallel):
    need(loops or all(u != v for u, v in edges), "an edge is a loop")
    need(not ordered or all(u <= v for u, v in edges), "an edge must have its smaller vertex first")
    if not parallel:
        keys = {(u, v) if directed or u < v else (v, u) for u, v in edges}
        need(len(keys) == len(edges), "an edge is repeated")
    if connected or acyclic and not directed:
        joins = count_joins(edges)
        need(not connected or joins >= vertices - 1, "the graph is not connected")
        need(directed or not acyclic or joins == len(edges), "the graph has a cycle")
    need(not (acyclic and directed and has_cycle(edges)), "the graph has a directed cycle")


def count_joins(edges):
    parent = {}

    def find(v):
        while parent.setdefault(v, v) != v:
            parent[v] = parent[parent[v]]
            v = parent[v]
        return v

    joins = 0
    for u, v in edges:
        u, v = find(u), find(v)
        parent[u] = v
        joins += u != v
    return joins


def has_cycle(edges):
    successors, entering = defaultdict(list), defaultdict(int)
    for u, v in edges:
        successors[u].append(v)
        entering[v] += 1
    free = [u for u in successors if not entering[u]]
    while free:
        for v in successors[free.pop()]:
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    return any(entering.values())
