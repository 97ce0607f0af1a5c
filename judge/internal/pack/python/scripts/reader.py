#!/usr/bin/env python3
"""An input validator that gavel derived from the problem's input format.

It reads the input on standard input, and exits with 42 if that is valid or 43 if not.
An argument from FORMATS, at the end of this file, adds the tighter bounds of a group.
Decimals are held as integers, multiplied by ten for each decimal place.
"""
import math
import re
import sys
from collections import defaultdict

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)

TOKEN = re.compile(r"[^\x00-\x20]*")
NUMBER = re.compile(r"(-?)(0|[1-9][0-9]*)(?:\.([0-9]+))?(?![^\x00-\x20])")
MAX_BITS = 1 << 20
MAX_EMPTY_REPEATS = 1 << 22
SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)
SMALL_PRIMES_PRODUCT = 32589158477190044730
KNOWN_PRIMES = set(SMALL_PRIMES)


class Invalid(Exception):
    pass


def need(holds, message):
    if not holds:
        raise Invalid(message)


def within(name, x, low, high):
    if not low <= x <= high:
        raise Invalid("%s is out of its bounds" % name)
    return x


def size(n):
    need(n >= 0, "a size is negative")
    return n


def at(sequence, index):
    need(1 <= index <= len(sequence), "an index is out of its bounds")
    return sequence[index - 1]


def filled(values):
    need(values, "a list is empty")
    return values


def power(base, exponent):
    need(exponent >= 0, "an exponent is negative")
    need(exponent <= MAX_BITS and (base.bit_length() - 1) * exponent <= MAX_BITS, "a power is too large")
    return base ** exponent


def is_prime(n):
    """The Miller-Rabin test, with bases that are known to expose every composite number of n's size."""
    need(n < 1 << 64, "a prime must be below 2^64")
    if n in KNOWN_PRIMES:
        return True
    if n < 2 or math.gcd(n, SMALL_PRIMES_PRODUCT) > 1:
        return False
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    bases = (2, 7, 61) if n < 4759123141 else (2, 325, 9375, 28178, 450775, 9780504, 1795265022)
    for base in bases if n >= 59 * 59 else ():
        x = pow(base, (n - 1) >> twos, n)
        if x == 1:
            continue
        for _ in range(twos):
            if x == n - 1:
                break
            x = x * x % n
        else:
            return False
    KNOWN_PRIMES.add(n)
    return True


class Sequence:
    """Holds each value against the earlier ones. The order is the sign of a step."""

    def __init__(self, name, order, distinct):
        self.name, self.order, self.previous = name, order, None
        self.seen = set() if distinct else None

    def add(self, x):
        if self.order and self.previous is not None and (x < self.previous if self.order > 0 else x > self.previous):
            raise Invalid("%s is out of order" % self.name)
        self.previous = x
        if self.seen is not None:
            if x in self.seen:
                raise Invalid("%s must be distinct" % self.name)
            self.seen.add(x)


class Reader:
    """Reads strictly: one space between values, and a newline after every line."""

    def __init__(self, data):
        self.text, self.at = data.decode("latin-1"), 0
        self.started, self.empties = False, 0

    def line(self):
        return self.text.count("\n", 0, self.at) + 1

    def expected(self, wanted):
        found = self.text[self.at:self.at + 20]
        return Invalid("expected %s, but found %s" % (wanted, ascii(found) if found else "the end of the file"))

    def space(self):
        if self.started:
            if not self.text.startswith(" ", self.at):
                raise self.expected("a space and another value")
            self.at += 1
        self.started = True

    def end_line(self):
        if not self.text.startswith("\n", self.at):
            raise self.expected("the end of the line")
        self.at, self.started = self.at + 1, False

    def skip(self, text):
        """Reads a text if it comes next, and tells whether it did."""
        found = self.text.startswith(text, self.at)
        self.at += len(text) * found
        return found

    def at_end(self):
        return self.at == len(self.text)

    def at_line(self, line):
        return self.text.startswith(line + "\n", self.at)

    def closing_line(self, line):
        if not self.at_line(line):
            raise self.expected("the closing line " + ascii(line))
        self.at += len(line) + 1

    def literal(self, text):
        self.space()
        end = self.at + len(text)
        if not self.text.startswith(text, self.at) or self.text[end:end + 1] > " ":
            raise self.expected(ascii(text))
        self.at = end

    def peek_word(self, name, options):
        word = TOKEN.match(self.text, self.at).group()
        if word not in options:
            raise self.expected("%s, one of %s" % (name, "|".join(options)))
        return options.index(word)

    def word(self, name, options):
        self.space()
        place = self.peek_word(name, options)
        self.at += len(options[place])
        return place

    def number(self, name, low, high, least_places=0, places=0):
        self.space()
        match = NUMBER.match(self.text, self.at)
        if not match:
            raise self.expected(name + ", a plain number")
        return self.matched_number(match, name, low, high, least_places, places)

    def matched_number(self, match, name, low, high, least_places, places):
        sign, whole, fraction = match.groups("")
        if not least_places <= len(fraction) <= places:
            raise self.expected("%s with %d to %d decimal places" % (name, least_places, places))
        # Converting a very long token would take quadratic time.
        if len(whole) > 40 and len(whole.lstrip("0")) > max(abs(low), abs(high)).bit_length():
            raise Invalid("%s has far too many digits" % name)
        x = int(sign + whole + fraction.ljust(places, "0"))
        if sign and x == 0:
            raise Invalid("%s is a negative zero" % name)
        within(name, x, low, high)
        self.at = match.end()
        return x

    def run(self, alphabet):
        match = re.compile(alphabet).match(self.text, self.at)
        self.at = match.end()
        return match.group()

    def string(self, alphabet):
        self.space()
        return self.run(alphabet)

    def row(self, cols, alphabet):
        return self.run(alphabet)

    def grid(self, name, rows, cols, alphabet):
        cells = []
        for _ in range(rows):
            cells.append(self.row(cols, alphabet))
            if len(cells[-1]) != cols:
                raise Invalid("a row of %s must be %d of its characters" % (name, cols))
            self.end_line()
        return "".join(cells)

    def place(self):
        return self.at

    def progress(self, start, counted):
        if self.place() == start:
            self.empties += 1
            need(counted and self.empties <= MAX_EMPTY_REPEATS, "too many repetitions hold no line at all")


def fault(data, read):
    """Returns why the data is invalid, or None."""
    r = Reader(data)
    try:
        read(r)
        if not r.at_end():
            raise r.expected("the end of the file")
    except (Invalid, ZeroDivisionError) as error:
        return "line %d: %s" % (r.line(), error)
    return None


def main():
    data = sys.stdin.buffer.read()
    # The other arguments are meant for the package's other validators.
    for name in [""] + [word for word in sys.argv[1:] if word.startswith("constants:")]:
        if name not in FORMATS:
            sys.exit("no group has %s; the known ones are: %s" % (name, " ".join(FORMATS)))
        message = fault(data, FORMATS[name])
        if message:
            print(message, name, file=sys.stderr)
            sys.exit(43)
    sys.exit(42)
