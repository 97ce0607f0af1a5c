# yaml-language-server: $schema=../../docs/schema/cases.schema.json
cases:
  - {name: one, groups: [few, slow], generate: {seed: 1, set: {n: min, speed: min}}}
  - {name: equal, generate: {seed: 2, set: {n: 50, speed: max}}}
  - {name: largest_1, generate: {seed: 2, set: {n: max}}}
  - {name: largest_2, generate: {seed: 7, set: {n: max}}}
