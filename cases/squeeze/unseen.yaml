# yaml-language-server: $schema=../../docs/schema/cases.schema.json
cases:
  - {name: empty, input: "\n"}
  - {name: one_run, input: zzzzzzzz}
  - {name: blanks, input: "  too   far  "}
  - {name: longest, generate: {seed: 1, set: {len(text): max}}}
