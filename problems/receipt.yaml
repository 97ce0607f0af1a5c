# yaml-language-server: $schema=../docs/schema/problem.schema.json
name: Receipt
aliases: [ex1]
limits: {time: 1s, memory: 256MiB}
checker: lines
