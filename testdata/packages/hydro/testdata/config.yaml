time: 2s
memory: 128m
subtasks:
  - id: 1
    type: sum
    score: '25'
    cases:
      - {input: 1.in, output: 1.out}
      - {input: 2.in, output: 2.out, time: 3000ms}
  - id: 2
    if: [1]
    cases:
      - {input: 3.in, output: 3.out}
  - id: 3
    cases:
      - {input: 4.in, output: 4.out}
