import functools

SUMMARIES = {}


def summary(function, slot, values):
    """Returns the sum, min or max of a list. It is worked out once, since each of many later lines may ask for it."""
    known = SUMMARIES.get((function, slot))
    if known is None or known[0] is not values:
        known = values, function(values if function is sum else filled(values))
        SUMMARIES[function, slot] = known
    return known[1]


@functools.lru_cache(maxsize=256)
def occurrences(text, part):
    return text.count(part)


def factorial(n):
    need(0 <= n <= 10000, "factorial takes a number from 0 to 10000")
    return math.factorial(n)


def edge(u, v):
    return (u, v) if u <= v else (v, u)


def indices(first, last, most):
    need(last - first < most, "an index has too many values")
    return range(first, last + 1)
