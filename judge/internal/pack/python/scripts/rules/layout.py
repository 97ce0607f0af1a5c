WHOLE_DIGITS = re.compile(r"(-?)([0-9]+)()")
DECIMAL_DIGITS = re.compile(r"(-?)([0-9]+)(?:\.([0-9]+))?")


def read_text(r, text):
    """Reads fixed text that may touch what follows it."""
    if not r.skip(text):
        raise r.expected(ascii(text))


def read_longest_word(r, name, options):
    fitting = [word for word in options if r.text.startswith(word, r.at)]
    if not fitting:
        raise r.expected("%s, one of %s" % (name, "|".join(options)))
    word = max(fitting, key=len)
    r.at += len(word)
    return options.index(word)


def read_padded_number(r, name, low, high, least_places, places, digits, fixed_width):
    """Reads a number that ends where its digits do, or after exactly so many if its width is fixed."""
    end = r.at + r.text.startswith("-", r.at) + digits if fixed_width else len(r.text)
    match = (DECIMAL_DIGITS if places else WHOLE_DIGITS).match(r.text, r.at, end)
    if not match or len(match.group(2)) < digits or len(match.group(2)) > digits and match.group(2)[0] == "0":
        raise r.expected("%s, a number padded to %d digits" % (name, digits))
    return r.matched_number(match, name, low, high, least_places, places)
