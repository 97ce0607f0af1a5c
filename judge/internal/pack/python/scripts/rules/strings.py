AUTOMATA = {}


def read_automaton(table):
    """Returns the next state by state and character, and whether a match can end in each state.

    The table has a line for each state, of cells with tabs between them. The first cell is "+" if a match
    can end there. Each further pair of cells holds some characters and the state that they lead to.
    """
    rows = [line.split("\t") for line in table.split("\n")]
    moves = [{c: int(to) for chars, to in zip(row[1::2], row[2::2]) for c in chars} for row in rows]
    return moves, [row[0] == "+" for row in rows]


def check_pattern(name, text, table):
    """Follows an automaton, because the module re can take exponential time."""
    if table not in AUTOMATA:
        AUTOMATA[table] = read_automaton(table)
    moves, accepting = AUTOMATA[table]
    state = 0
    for c in text:
        state = moves[state].get(c)
        if state is None:
            break
    if state is None or not accepting[state]:
        raise Invalid("%s does not match its pattern" % name)


def check_balanced(name, text, brackets):
    closing = dict(zip(brackets[::2], brackets[1::2]))
    due = []
    for c in text:
        if c in closing:
            due.append(closing[c])
        elif c in brackets and (not due or due.pop() != c):
            raise Invalid("%s is not balanced" % name)
    need(not due, "%s is not balanced" % name)


def check_string_shape(name, text, shape):
    if shape == "palindrome":
        holds = text == text[::-1]
    elif shape == "one-letter":
        holds = len(set(text)) <= 1
    elif shape == "distinct":
        holds = len(set(text)) == len(text)
    else:
        holds = list(text) == sorted(text, reverse=shape == "descending")
    need(holds, "%s does not have the shape %s" % (name, shape))
