# yaml-language-server: $schema=../../docs/schema/cases.schema.json
cases:
  - {name: word, input: bookkeeper, output: "[bokeper]"}
  - {name: no_runs, input: banana, output: "[banana]"}
