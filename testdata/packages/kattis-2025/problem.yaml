problem_format_version: 2025-09
name:
  en: Sum
type: [scoring]
limits:
  time_limit: 2.5
constants:
  easy: 20
