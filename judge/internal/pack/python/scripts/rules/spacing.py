BLANKS = re.compile(r"[ \t\r]*")
BLANKS_AND_NEWLINES = re.compile(r"[ \t\r\n]*")
MAX_ABSENT_SPACES = 1 << 26


class LooseReader(Reader):
    """Allows any blanks around values, and blank lines.

    After each line it moves on to the next character that is not blank. It counts the blank lines on the way,
    because the format may yet read them as lines that are empty.
    """

    def __init__(self, data):
        super().__init__(data)
        self.absent_lines, self.absent_spaces, self.is_empty_string = 0, 0, False
        self.skip_to_text()

    def skip_to_text(self):
        skipped = BLANKS_AND_NEWLINES.match(self.text, self.at).group()
        self.blank_lines = skipped.count("\n")
        self.indent = len(skipped) - skipped.rfind("\n") - 1
        self.at = self.text_start = self.gap_end = self.at + len(skipped)

    def after_blanks(self, at):
        return BLANKS.match(self.text, at).end()

    def ends_line(self, at):
        return self.text[at:at + 1] in ("", "\n")

    def match(self, text):
        """Returns where a text ends if it comes next, or None. A space in it stands for any run of blanks."""
        at, after_gap = self.at, self.at == self.gap_end
        for char in text:
            if char == " ":
                end = self.after_blanks(at)
                if end == at and not after_gap and not self.ends_line(end):
                    return None
            elif self.text.startswith(char, at):
                end = at + 1
            else:
                return None
            at, after_gap = end, char == " "
        return at

    def skip(self, text):
        end = self.match(text)
        if end is None:
            return False
        self.at = end
        if text.endswith(" "):
            self.gap_end = end
        return True

    def space(self):
        if self.started and not self.skip(" "):
            raise self.expected("a space and another value")
        self.started = True

    def end_line(self):
        self.started = False
        if self.at > self.text_start:
            self.at = self.after_blanks(self.at)
            if not self.ends_line(self.at):
                raise self.expected("the end of the line")
            self.at += not self.at_end()
            self.skip_to_text()
        elif self.blank_lines:
            self.blank_lines -= 1
        else:
            self.absent_lines += 1
            need(self.absent_lines <= MAX_EMPTY_REPEATS, "too many empty lines are left out")

    def at_blank_line(self):
        return self.blank_lines > 0 or self.at_end()

    def at_line(self, line):
        if not line.strip(" "):
            return self.at_blank_line()
        end = self.match(line)
        return end is not None and self.ends_line(self.after_blanks(end))

    def closing_line(self, line):
        if not self.at_line(line):
            raise self.expected("the closing line " + ascii(line))
        self.skip(line)
        self.end_line()

    def literal(self, text):
        self.space()
        text = text.strip(" ")
        if text and (not self.skip(text) or self.text[self.at:self.at + 1] > " "):
            raise self.expected(ascii(text))

    def run(self, alphabet):
        """Leaves out the blanks at the end of the line."""
        chars = super().run(alphabet)
        if self.ends_line(self.after_blanks(self.at)):
            return chars.rstrip(" ")
        return chars

    def allow_blank_line(self, least_length):
        """Lets the next string, which has a line of its own, take a blank line if it may be empty."""
        self.is_empty_string = least_length <= 0 and self.at_blank_line()

    def string(self, alphabet):
        if self.is_empty_string:
            self.is_empty_string = False
            return ""
        chars = super().string(alphabet)
        if self.at == self.text_start and not self.at_end():
            raise self.expected("a string")
        return chars

    def row(self, cols, alphabet):
        """Where a cell may be a space, those at the start of the line count, and those at its end may be missing."""
        if cols == 0:
            return ""
        if not re.fullmatch(alphabet, " "):
            return self.run(alphabet)
        if self.at_end() and not self.blank_lines:
            return ""
        cells = "" if self.blank_lines else " " * self.indent + self.run(alphabet)
        self.absent_spaces += max(cols - len(cells), 0)
        need(self.absent_spaces <= MAX_ABSENT_SPACES, "too many spaces are left out")
        return cells.ljust(cols)

    def place(self):
        return self.at - self.blank_lines


Reader = LooseReader
