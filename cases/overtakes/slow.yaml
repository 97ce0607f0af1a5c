# yaml-language-server: $schema=../../docs/schema/cases.schema.json
cases:
  - {name: small, groups: [few, slow], generate: {seed: 7, set: {n: 20}, format: {group: slow}}}
  - {name: largest_1, generate: {seed: 2, set: {n: max}}}
  - {name: largest_2, generate: {seed: 8, set: {n: max}}}
