import heapq


class Members:
    """A set or a multiset of the running state."""

    def __init__(self, multi):
        self.multi = multi
        self.copies = {}
        self.total = 0
        # By sign, a heap of the elements times that sign. An element that leaves stays until it comes to the top.
        self.heaps = {}

    def has(self, x):
        return x in self.copies

    def count(self, x):
        return self.copies.get(x, 0)

    def size(self):
        return self.total

    def add(self, x):
        copies = self.count(x)
        if copies and not self.multi:
            return
        self.copies[x] = copies + 1
        self.total += 1
        for sign, heap in self.heaps.items():
            heapq.heappush(heap, sign * x)

    def add_all(self, values):
        for x in values:
            self.add(x)

    def add_range(self, first, last, most):
        need(len(self.copies) + last - first < most, "a range adds too many numbers to a set")
        self.add_all(range(first, last + 1))

    def remove(self, x, every_copy):
        copies = self.copies.pop(x, 0)
        left = 0 if every_copy else max(copies - 1, 0)
        self.total -= copies - left
        if left:
            self.copies[x] = left

    def least(self):
        return self.first(1)

    def greatest(self):
        return self.first(-1)

    def first(self, sign):
        need(self.copies, "a set is empty")
        if sign not in self.heaps:
            self.heaps[sign] = sorted(sign * x for x in self.copies)
        heap = self.heaps[sign]
        while sign * heap[0] not in self.copies:
            heapq.heappop(heap)
        return sign * heap[0]
