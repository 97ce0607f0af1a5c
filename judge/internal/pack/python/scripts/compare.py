#!/usr/bin/env python3
"""An output validator for a way of comparing that the default validator's flags cannot say.

Usage: compare.py INPUT ANSWER FEEDBACK/ < OUTPUT. The settings are at the end of this file.
"""
import collections
import math
import os
import re
import sys
import unicodedata
from fractions import Fraction

BLANKS = b" \t\r\v\f"
DECIMAL = re.compile(rb"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
INTEGER = re.compile(rb"[+-]?[0-9]+")
LONGEST_NUMBER = 4095
SLACK = 1 + 1e-9  # so that binary rounding cannot fail an error that is exactly on the bound


def pieces(text):
    """Splits a text into what must agree one by one."""
    if IGNORE_CASE:
        text = text.lower()
    if MODE in ("tokens", "numbers"):
        return text.split()
    if MODE == "unordered_tokens":
        return sorted(text.split())
    lines = text.split(b"\n")
    if MODE == "exact":
        return lines if RAW else [line.rstrip(b"\r") for line in lines[:-1]] + lines[-1:]
    lines = [line.rstrip(BLANKS) for line in lines]
    if MODE == "unordered_lines":
        return sorted(line for line in lines if line)
    while lines and not lines[-1]:
        lines.pop()
    return lines


def number(token):
    if len(token) <= LONGEST_NUMBER and DECIMAL.fullmatch(token) and math.isfinite(float(token)):
        return float(token)
    return None


def close(want, got, by_value):
    """Compares two tokens as numbers. With by_value, an integer that gets no tolerance may still be written in another way."""
    x, y = number(want), number(got)
    exact = EXACT_INTEGERS and INTEGER.fullmatch(want)
    if x is None or y is None or exact and not by_value:
        return False
    bound = 0 if exact else max(ABSOLUTE, RELATIVE * abs(x)) * SLACK
    if abs(abs(x - y) - bound) > max(abs(x), abs(y)) * 2.0 ** -50:
        return abs(x - y) <= bound
    # Too close to call in binary. Zero also stands for 1e-999999999, which must not be expanded.
    return abs((Fraction(want.decode()) if x else 0) - (Fraction(got.decode()) if y else 0)) <= bound


def agree(want, got):
    if want == got or not (ABSOLUTE or RELATIVE or IGNORE_NOTATION):
        return want == got
    want, got = re.split(rb"(\s+)", want), re.split(rb"(\s+)", got)
    return len(want) == len(got) and all(a == b or close(a, b, IGNORE_NOTATION) for a, b in zip(want, got))


def difference(answer, output):
    """Returns how the output differs from the answer, or None."""
    if MODE == "numbers" and numbers_of(answer):
        message = difference_of_numbers(numbers_of(answer), numbers_of(output))
        return message or difference_of_claims(claims_of(answer), claims_of(output))
    message = difference_of_pieces(answer, output)
    if message and IGNORE_SPACING:
        return difference_of_pieces(respaced(answer), respaced(output))
    return message


def difference_of_pieces(answer, output):
    want, got = pieces(answer), pieces(output)
    for a, b in zip(want, got):
        if not agree(a, b):
            return "expected %s, got %s" % (repr(a[:60])[1:], repr(b[:60])[1:])
    if len(want) != len(got):
        return "the output is too " + ("short" if len(got) < len(want) else "long")
    return None


def main():
    with open(sys.argv[2], "rb") as answer:
        message = difference(answer.read(), sys.stdin.buffer.read())
    if message:
        with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as feedback:
            print(message, file=feedback)
    sys.exit(43 if message else 42)
