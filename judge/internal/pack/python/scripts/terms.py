

# What follows finds the numbers in a text that is written for people.

# A sign right after a digit is none, and a number cannot start with a point that follows text.
NUMBER = (r"(?:(?<![0-9])(?:[-+]|%s)[$\u20ac\xa3]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)|[0-9]+(?:\.[0-9]+)?|(?<![0-9A-Za-z.])(?<![^\x00-\x7f])\.[0-9]+)"
          r"(?:[eE][-+]?[0-9]+)?") % "\u2212"
# Digits are a part of a name in "x1" and in "root2 = 5". Each Chinese or Japanese character is a word.
WORD = (r"[\u3040-\u30ff\u3400-\u9fff]|(?<![0-9])[A-Za-z][0-9]+"
        r"|[A-Za-z\xe9](?:[A-Za-z\xe9]|'(?=[A-Za-z]))*(?:[0-9]+(?= *(?:=|:(?![0-9]))))?")
TERM = re.compile(r"(?P<number>%s)|(?P<word>%s)|(?P<mark>[^ \t\r\v\f])(?:(?!%s)(?P=mark))*" % (NUMBER, WORD, NUMBER))

Term = collections.namedtuple("Term", "kind key")
Number = collections.namedtuple("Number", "text label negated line_negates")
Claims = collections.namedtuple("Claims", "words negated verdicts")
LINE_END = Term("mark", "\n")


def decoded(text):
    return text.decode("utf-8", "surrogateescape")


def respaced(text):
    """Leaves white space only around numbers and, unless tokens are compared, between lines that are not empty."""
    lines = []
    for line in decoded(text).split("\n"):
        parts = re.split("(%s)" % NUMBER, line)
        parts[::2] = [re.sub(r"[ \t\r\v\f]", "", part) for part in parts[::2]]
        parts[1::2] = [" %s " % part for part in parts[1::2]]
        lines.append("".join(parts))
    joined = ("" if MODE == "tokens" else "\n").join(line for line in lines if line)
    return re.sub(r"(?m)^ | $", "", re.sub(" +", " ", joined)).encode("utf-8", "surrogateescape")


def is_foreign_letter(c):
    return unicodedata.category(c)[0] in "LM" and not ("\u3040" <= c <= "\u30ff" or "\u3400" <= c <= "\u9fff")


def terms_of(line):
    # Every letter outside ASCII becomes the same one, so that a pattern can name them.
    plain = re.sub(r"[^\x00-\x7f]", lambda found: "\xe9" if is_foreign_letter(found.group()) else found.group(), line)
    return [Term(found.lastgroup, found.group("mark") or line[found.start():found.end()].lower()) for found in TERM.finditer(plain)]


def term_at(terms, i):
    return terms[i] if 0 <= i < len(terms) else LINE_END


def negates(terms, i):
    after = term_at(terms, i + 1).key
    short_for_number = term_at(terms, i).key == "no" and (after == "of" or after == "." and i + 2 < len(terms))
    return term_at(terms, i).key in NEGATIONS and not short_for_number


def is_negated(terms, i):
    before = term_at(terms, i - 1)
    if before.kind == "mark":
        return before.key not in ".,;\n" and negates(terms, i - 2) and term_at(terms, i - 3).key not in CHOICES | {"/"}
    for j in range(i - 1, i - 4, -1):
        if term_at(terms, j).kind != "word":
            return False
        portuguese = terms[j].key == "no" and j < i - 1 and terms[j + 1].key not in LINKS
        if negates(terms, j) and not portuguese:
            return True
    return False


def label_of(terms, i):
    """Returns the words that name a number, as in "sum: 5" and "the sum is 5"."""
    end = start = i - 1
    if term_at(terms, end).key not in LINKS | {":", "="}:
        return ""
    while term_at(terms, start - 1).kind == "word":
        start -= 1
    return " ".join(term.key for term in terms[start:end])


def numbers_of(text):
    numbers = []
    for line in decoded(text).split("\n"):
        terms = terms_of(line)
        line_negates = any(negates(terms, i) for i in range(len(terms)))
        numbers += [Number(re.sub("[$\u20ac\xa3]", "", term.key).replace("\u2212", "-").encode(), label_of(terms, i), is_negated(terms, i), line_negates)
                    for i, term in enumerate(terms) if term.kind == "number"]
    return numbers


def difference_of_numbers(want, got):
    labels = {number.label for number in want[:1000]}
    for a, b in zip(want, got):
        if a.text != b.text and not close(a.text, b.text, True):
            return "expected %s, got %s" % (a.text[:60].decode(), b.text[:60].decode())
        if b.negated and not a.line_negates:
            return "%s comes after a negation" % b.text[:60].decode()
        if a.label and b.label and a.label != b.label and b.label in labels:
            return "%s has the label of another number" % b.text[:60].decode()
    if len(want) != len(got):
        return "expected %d numbers, got %d" % (len(want), len(got))
    return None


def claims_of(text):
    """Returns the words at the start of a text, those that are negated, and those that end a clause or follow "is"."""
    words, negated, verdicts = set(), set(), set()
    for line in decoded(text[:16384]).split("\n"):
        terms = terms_of(line)
        for i, term in enumerate(terms):
            if term.kind != "word":
                continue
            words.add(term.key)
            before = i - 1
            previous = term_at(terms, before).key
            if previous in QUALIFIERS or previous in LINKS and negates(terms, before - 1):
                before -= 1
            if term.key in QUALIFIERS or term.key in LINKS:
                continue
            if negates(terms, before):
                negated.add(term.key)
            elif term_at(terms, before).key in LINKS or term_at(terms, i + 1).kind != "word":
                verdicts.add(term.key)
    return Claims(words, negated, verdicts)


def difference_of_claims(want, got):
    if got.negated & want.verdicts and not want.negated or want.negated & got.verdicts and not got.negated:
        return "only one of the output and the answer has a negation"
    for group in OPPOSITES:
        if group & (got.verdicts - want.words) and group & (want.verdicts - got.words):
            return "the output says the opposite of the answer"
    return None
