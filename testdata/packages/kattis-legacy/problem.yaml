name: Sum
type: scoring
validation: custom
validator_flags: 1
limits:
  memory: 512
