# yaml-language-server: $schema=../docs/schema/problem.schema.json
name: Squeeze
aliases: [ex2]
limits: {time: 1s, memory: 256MiB}
checker: lines
input:
  lines:
    - string: {name: text, length: 0..1000, chars: "a-z "}
include:
  c: [squeeze/driver.c, squeeze/squeeze.h]
  python: {files: squeeze/driver.py, entry: driver.py, submission: solution.py}
build:
  flags: {c: -std=c99 -Wall -Wextra}
forbid:
  c: [strlen, strdup]
  python: [itertools, re]
groups:
  - {name: correct, points: 80, cases: [samples, unseen], scoring: sum}
  - {name: memory, points: 20, cases: [samples, unseen], memcheck: true}
solutions:
  leaks.c: {score: 80}
