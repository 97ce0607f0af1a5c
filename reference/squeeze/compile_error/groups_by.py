# The results are right, but the problem forbids itertools.
from itertools import groupby


def squeeze(text):
    return "".join(c for c, _ in groupby(text))
