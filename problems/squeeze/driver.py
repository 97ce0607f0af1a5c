# Prints what squeeze makes of each line, in brackets so that blanks can be seen.
import sys

from solution import squeeze

for line in sys.stdin:
    squeezed = squeeze(line.rstrip("\n"))
    print(f"[{squeezed}]")
